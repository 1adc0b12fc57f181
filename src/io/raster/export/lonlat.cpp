#include "talus/lonlat.hpp"

#include <cmath>
#include <mutex>
#include <numbers>

#include <cpl_error.h>
#include <ogr_spatialref.h>

#include "core/failure.hpp"

namespace talus {

struct LonLatConverter::State {
    using Transformation = std::unique_ptr<OGRCoordinateTransformation>;

    Georeference place;
    glm::dvec2 corner_m{0, 0};
    glm::dvec2 spacing_m{1, 1};
    double centre_easting = 0;
    double turn = 0;  // The easting that goes once round the Earth; 0 where that does not matter.
    Transformation lonlat_from_map;
    Transformation map_from_lonlat;
    std::mutex mutex;  // A transformation changes as it is used.

    std::optional<glm::dvec2> apply(const Transformation& transformation, glm::dvec2 point) {
        if (!std::isfinite(point.x + point.y)) return std::nullopt;
        const std::scoped_lock lock(mutex);
        const CPLErrorHandlerPusher silence(CPLQuietErrorHandler);
        int succeeded = 0;
        transformation->Transform(1, &point.x, &point.y, nullptr, &succeeded);
        return succeeded != 0 && std::isfinite(point.x + point.y) ? std::optional(point) : std::nullopt;
    }

    /// A Mercator map may run on past the antimeridian. Its far side then comes back a turn away.
    double turn_seen_at(glm::dvec2 coordinates, double width) {
        const std::optional<glm::dvec2> lonlat = apply(lonlat_from_map, coordinates);
        const std::optional<glm::dvec2> back = lonlat ? apply(map_from_lonlat, *lonlat) : std::nullopt;
        const double shift = back ? std::abs(back->x - coordinates.x) : 0;
        return shift > width ? shift : 0;
    }
};

Result<LonLatConverter> LonLatConverter::create(const WorldInfo& info) {
    return guarded([&] {
        if (!info.georeference || info.georeference->crs_wkt.empty())
            fail(
                "the map has no coordinate system, so its place on Earth is unknown; give its source one "
                "with 'gdal_translate -a_srs', and import it again");
        OSRSetPROJEnableNetwork(0);
        const CPLErrorHandlerPusher silence(CPLQuietErrorHandler);
        OGRSpatialReference own;
        // Only as WKT: it is never taken for a file's name or a URL.
        if (own.importFromWkt(info.georeference->crs_wkt.c_str()) != OGRERR_NONE)
            fail("GDAL cannot read the world's coordinate system; import it again");
        OGRSpatialReference wgs84(SRS_WKT_WGS84_LAT_LONG);
        for (OGRSpatialReference* system : {&own, &wgs84})
            system->SetAxisMappingStrategy(OAMS_TRADITIONAL_GIS_ORDER);

        auto state = std::make_shared<State>();
        state->place = *info.georeference;
        state->corner_m = {info.origin_m.x, info.origin_m.z};
        state->spacing_m = info.shape.spacing_m;
        state->lonlat_from_map.reset(OGRCreateCoordinateTransformation(&own, &wgs84));
        state->map_from_lonlat.reset(OGRCreateCoordinateTransformation(&wgs84, &own));
        if (!state->lonlat_from_map || !state->map_from_lonlat)
            fail(
                "the map's coordinate system is local, or not on Earth, so it gives no longitudes; use "
                "positions in metres");

        const glm::dvec2 west = state->place.first_sample;
        const double width = state->place.step.x * (info.shape.width - 1);
        state->centre_easting = west.x + width / 2;
        state->turn = own.IsGeographic() != 0
                          ? 2 * std::numbers::pi / own.GetAngularUnits()
                          : std::max(state->turn_seen_at(west, std::abs(width)),
                                     state->turn_seen_at({west.x + width, west.y}, std::abs(width)));
        return LonLatConverter(std::move(state));
    });
}

std::optional<LonLat> LonLatConverter::to_lonlat(glm::dvec2 position_m) const {
    const glm::dvec2 sample = (position_m - state_->corner_m) / state_->spacing_m;
    const auto lonlat =
        state_->apply(state_->lonlat_from_map, state_->place.first_sample + state_->place.step * sample);
    if (!lonlat || std::abs(lonlat->y) > 90) return std::nullopt;
    return LonLat{std::remainder(lonlat->x, 360), lonlat->y};
}

std::optional<glm::dvec2> LonLatConverter::to_position(LonLat place) const {
    if (std::abs(place.latitude_degrees) > 90) return std::nullopt;
    auto coordinates = state_->apply(state_->map_from_lonlat,
                                     {std::remainder(place.longitude_degrees, 360), place.latitude_degrees});
    if (!coordinates) return std::nullopt;
    if (const double turn = state_->turn; turn > 0)
        coordinates->x += turn * std::round((state_->centre_easting - coordinates->x) / turn);
    return state_->corner_m +
           (*coordinates - state_->place.first_sample) / state_->place.step * state_->spacing_m;
}

}  // namespace talus
