#include "io/raster/import/place/placement.hpp"

#include <algorithm>
#include <cmath>

#include <cpl_vsi.h>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include "core/failure.hpp"

namespace talus {
namespace {

/// Over this many degrees of latitude or longitude, no single spacing describes a map.
constexpr double max_span_degrees = 30;
/// A projection that is true to this (UTM and national grids are) is taken at its word.
constexpr double trusted_scale_error = 0.01;

/// Nor does one where a projection's scale at an edge differs from that at the centre by this factor.
constexpr double max_scale_ratio = 1.3;
/// Without a coordinate system, a step up to this is likelier to be in degrees than in metres.
constexpr double max_bare_step_degrees = 0.02;
/// In samples, over the whole map. Some programs write rounding errors as a rotation.
constexpr double negligible_skew = 0.01;

/// Metres per radian of longitude and of latitude on the reference's ellipsoid.
glm::dvec2 metres_per_radian(const OGRSpatialReference& reference, double latitude_radians) {
    const double eccentricity_squared = reference.GetSquaredEccentricity();
    const double w = std::sqrt(1 - eccentricity_squared * std::pow(std::sin(latitude_radians), 2));
    return reference.GetSemiMajor() *
           glm::dvec2(std::cos(latitude_radians) / w, (1 - eccentricity_squared) / (w * w * w));
}

bool could_be_degrees(const GeoTransform& transform, glm::dvec2 size) {
    const glm::dvec2 corner(transform[0], transform[3]);
    const glm::dvec2 step(transform[1], transform[5]);
    const glm::dvec2 reach = glm::max(glm::abs(corner), glm::abs(corner + step * size));
    // A scan of a small surface starts at zero.
    return std::max(std::abs(step.x), std::abs(step.y)) <= max_bare_step_degrees && reach.x <= 361 &&
           reach.y <= 91 && std::abs(corner.x) > std::abs(step.x);
}

}  // namespace

std::string wkt_of(const OGRSpatialReference& reference) {
    char* text = nullptr;
    const OGRErr error = reference.exportToWkt(&text, std::array<const char*, 2>{"FORMAT=WKT2_2018"}.data());
    const std::unique_ptr<char, decltype(&VSIFree)> wkt(text, VSIFree);
    return error == OGRERR_NONE ? wkt.get() : "";
}

Placement::Placement(const RasterFacts& facts, const ImportSettings& settings)
    : size_(facts.size),
      transform_(facts.transform.value_or(GeoTransform{0, 1, 0, 0, 0, -1})),
      is_placed_(facts.transform.has_value()),
      flips_rows_(settings.flip_rows),
      crs_wkt_(facts.crs_wkt) {
    if (!is_placed_) return;
    const bool has_given_spacing = settings.spacing_m || settings.extent_m;
    assumes_degrees_ = crs_wkt_.empty() &&
                       (facts.is_in_degrees || (!has_given_spacing && could_be_degrees(transform_, size_)));
    if (assumes_degrees_) crs_wkt_ = SRS_WKT_WGS84_LAT_LONG;
    if (crs_wkt_.empty()) return;
    if (reference_.importFromWkt(crs_wkt_.c_str()) != OGRERR_NONE)
        fail("'{}' has a coordinate system that cannot be read; replace it with 'gdal_translate -a_srs'",
             facts.name);
    reference_.SetAxisMappingStrategy(OAMS_TRADITIONAL_GIS_ORDER);
    if (reference_.IsProjected() == 0) return;
    OGRSpatialReference geographic;
    geographic.CopyGeogCSFrom(&reference_);
    geographic.SetAxisMappingStrategy(OAMS_TRADITIONAL_GIS_ORDER);
    inverse_.reset(OGRCreateCoordinateTransformation(&reference_, &geographic));
}

SampleRect Placement::north_up(SampleRect rect) const {
    const SampleRect turned{glm::ivec2(size_) - rect.end, glm::ivec2(size_) - rect.first};
    const SampleRect& columns = starts_in_east() ? turned : rect;
    const SampleRect& rows = starts_in_south() ? turned : rect;
    return {{columns.first.x, rows.first.y}, {columns.end.x, rows.end.y}};
}

bool Placement::is_rotated() const {
    return std::abs(transform_[2]) * size_.y > negligible_skew * std::abs(transform_[1]) ||
           std::abs(transform_[4]) * size_.x > negligible_skew * std::abs(transform_[5]);
}

bool Placement::is_too_wide() const {
    if (reference_.IsGeographic() != 0) {
        const glm::dvec2 span = glm::abs(position(size_) - position({0, 0})) * reference_.GetAngularUnits();
        return glm::degrees(std::max(span.x, span.y)) > max_span_degrees;
    }
    const std::optional<glm::dvec2> centre_m = ground_step_m(size_ / 2.0);
    if (!centre_m) return false;
    return std::ranges::any_of(std::array<glm::dvec2, 4>{{{0, 0.5}, {1, 0.5}, {0.5, 0}, {0.5, 1}}},
                               [&](glm::dvec2 edge) {
                                   const glm::dvec2 edge_m = ground_step_m(edge * size_).value_or(*centre_m);
                                   const glm::dvec2 ratio = glm::max(edge_m / *centre_m, *centre_m / edge_m);
                                   return std::max(ratio.x, ratio.y) > max_scale_ratio;
                               });
}

glm::dvec2 Placement::spacing_m() const {
    const glm::dvec2 step = glm::abs(glm::dvec2(transform_[1], transform_[5]));
    if (reference_.IsGeographic() != 0) {
        const double radians = reference_.GetAngularUnits();
        return step * radians * metres_per_radian(reference_, position(size_ / 2.0).y * radians);
    }
    const glm::dvec2 stated_m = step * unit_m();
    const glm::dvec2 ground_m = ground_step_m(size_ / 2.0).value_or(stated_m);
    return glm::length(ground_m / stated_m - 1.0) > trusted_scale_error ? ground_m : stated_m;
}

double Placement::unit_m() const {
    return crs_wkt_.empty() || reference_.IsGeographic() != 0 ? 1 : reference_.GetLinearUnits();
}

std::optional<Georeference> Placement::georeference() const {
    if (!is_placed_ || is_rotated() || transform_[1] == 0 || transform_[5] == 0) return std::nullopt;
    const glm::dvec2 first = position({0.5, 0.5});
    const glm::dvec2 last = position(size_ - 0.5);
    // A local system names only a unit, and cannot be converted to any other.
    const bool keeps_crs = reference_.IsLocal() == 0 && crs_wkt_.size() <= max_crs_bytes;
    return Georeference{keeps_crs ? crs_wkt_ : "",
                        {std::min(first.x, last.x), std::max(first.y, last.y)},
                        {std::abs(transform_[1]), -std::abs(transform_[5])}};
}

std::optional<glm::dvec2> Placement::lonlat_radians(glm::dvec2 pixel) const {
    glm::dvec2 point = position(pixel);
    if (reference_.IsGeographic() == 0 && (!inverse_ || inverse_->Transform(1, &point.x, &point.y) == 0))
        return std::nullopt;
    return point * reference_.GetAngularUnits();
}

glm::dvec2 Placement::position(glm::dvec2 pixel) const {
    return {transform_[0] + transform_[1] * pixel.x + transform_[2] * pixel.y,
            transform_[3] + transform_[4] * pixel.x + transform_[5] * pixel.y};
}

std::optional<glm::dvec2> Placement::ground_step_m(glm::dvec2 pixel) const {
    const std::optional<glm::dvec2> here = lonlat_radians(pixel);
    // At a pole a step is no small angle, and the projection's own figure is the better one.
    if (!here || std::abs(here->y) > glm::radians(89.0)) return std::nullopt;
    glm::dvec2 lengths_m;
    for (const int axis : {0, 1}) {
        const std::optional<glm::dvec2> next = lonlat_radians(pixel + glm::dvec2(1 - axis, axis));
        if (!next) return std::nullopt;
        const glm::dvec2 angle(std::remainder(next->x - here->x, glm::radians(360.0)), next->y - here->y);
        lengths_m[axis] = glm::length(angle * metres_per_radian(reference_, here->y));
    }
    return lengths_m;
}

}  // namespace talus
