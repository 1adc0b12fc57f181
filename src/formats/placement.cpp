#include "formats/placement.hpp"

#include <cmath>

#include <ogr_spatialref.h>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include "base/failure.hpp"

namespace talus {
namespace {

/// Over this many degrees of latitude or longitude, no single spacing describes a map.
constexpr double max_span_degrees = 30;
/// A projection that is true to this (UTM and national grids are) is taken at its word.
constexpr double trusted_scale_error = 0.01;

/// Metres per radian of longitude and of latitude on the reference's ellipsoid.
glm::dvec2 metres_per_radian(const OGRSpatialReference& reference, double latitude_radians) {
    const double eccentricity_squared = reference.GetSquaredEccentricity();
    const double w = std::sqrt(1 - eccentricity_squared * std::pow(std::sin(latitude_radians), 2));
    return reference.GetSemiMajor() *
           glm::dvec2(std::cos(latitude_radians) / w, (1 - eccentricity_squared) / (w * w * w));
}

/// The ground lengths of one step along each axis, or nothing if the projection cannot be inverted there.
std::optional<glm::dvec2> measure_on_ground(const OGRSpatialReference& projected, glm::dvec2 centre,
                                            glm::dvec2 step) {
    OGRSpatialReference geographic;
    geographic.CopyGeogCSFrom(&projected);
    geographic.SetAxisMappingStrategy(OAMS_TRADITIONAL_GIS_ORDER);
    const std::unique_ptr<OGRCoordinateTransformation> inverse(
        OGRCreateCoordinateTransformation(&projected, &geographic));
    std::array x{centre.x, centre.x + step.x, centre.x};
    std::array y{centre.y, centre.y, centre.y + step.y};
    if (!inverse || inverse->Transform(3, x.data(), y.data()) == 0) return std::nullopt;

    const double radians = geographic.GetAngularUnits();
    const auto length_m = [&](int end) {
        const glm::dvec2 angle(std::remainder((x[end] - x[0]) * radians, glm::radians(360.0)),
                               (y[end] - y[0]) * radians);
        return glm::length(angle * metres_per_radian(geographic, y[0] * radians));
    };
    // At a pole a step is no small angle, and the projection's own figure is the better one.
    if (std::abs(y[0] * radians) > glm::radians(89.0)) return std::nullopt;
    return glm::dvec2(length_m(1), length_m(2));
}

}  // namespace

Placement::Placement(const Raster& raster)
    : raster_(raster), placed_(GDALGetGeoTransform(raster.dataset(), transform_.data()) == CE_None) {}

std::optional<glm::dvec2> Placement::spacing_m() const {
    if (!placed_) return std::nullopt;
    if (transform_[2] != 0 || transform_[4] != 0)
        fail("'{}' is rotated; turn it north-up with 'gdalwarp -r bilinear IN OUT.tif'", raster_.name());
    const glm::dvec2 step(transform_[1], transform_[5]);
    const glm::dvec2 span = step * glm::dvec2(raster_.width(), raster_.height());
    const glm::dvec2 centre = glm::dvec2(transform_[0], transform_[3]) + span / 2.0;
    const auto* reference = OGRSpatialReference::FromHandle(GDALGetSpatialRef(raster_.dataset()));
    if (!reference) return glm::abs(step);

    if (reference->IsGeographic() != 0) {
        const double radians = reference->GetAngularUnits();
        const double widest_degrees = glm::degrees(std::max(std::abs(span.x), std::abs(span.y)) * radians);
        if (widest_degrees > max_span_degrees)
            fail(
                "'{}' spans {:.0f} degrees, too wide to lay flat; crop or project it with gdalwarp (-te, "
                "-t_srs)",
                raster_.name(), widest_degrees);
        return glm::abs(step) * radians * metres_per_radian(*reference, centre.y * radians);
    }

    const glm::dvec2 stated_m = glm::abs(step) * reference->GetLinearUnits();
    const auto ground_m =
        reference->IsProjected() != 0 ? measure_on_ground(*reference, centre, step) : std::nullopt;
    return ground_m && glm::length(*ground_m / stated_m - 1.0) > trusted_scale_error ? *ground_m : stated_m;
}

std::optional<double> Placement::unit_m() const {
    const auto* reference = OGRSpatialReference::FromHandle(GDALGetSpatialRef(raster_.dataset()));
    if (!reference) return std::nullopt;
    return reference->IsGeographic() != 0 ? 1 : reference->GetLinearUnits();
}

}  // namespace talus
