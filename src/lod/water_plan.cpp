#include "lod/water_plan.hpp"

#include "lod/tile_boxes.hpp"
#include "view/compass.hpp"

namespace talus {
namespace {

constexpr double anchor_step_m = 16;
/// An ocean ends this far below the horizon, at most.
constexpr double horizon_gap_px = 0.1;
constexpr int root_tile_m = shader::tile_cells << shader::coarsest_water_level;

/// In standard deviations of the swell's crests. Whitecaps start at about 5 m/s, and cover a tenth in a gale.
double breaking_deviations(double wind_m_per_s) {
    return 0.4 + 16 / (wind_m_per_s + 1);
}

shader::ViewWater describe_water(const Water& water, double time_s, glm::dvec3 eye_m, double near_m) {
    const WaterData& data = *water.data();
    const WaterSettings& settings = data.settings;
    const glm::dvec2 place_m(eye_m.x, eye_m.z);
    const WaterData::Column under_eye = data.column_at(place_m, time_s);
    const double above_m = eye_m.y - settings.level_m - under_eye.sum.offset_m.y;
    const bool is_in_region = glm::clamp(place_m, data.region.from_m, data.region.to_m) == place_m;
    const double crest_spread = std::sqrt(data.spectrum.swell_variance + data.spectrum.ripple_variance / 2);
    const glm::dvec2 drift_m =
        -compass_direction(settings.wind_from_degrees) * (0.3 * settings.wind_m_per_s * time_s);
    return {.bed = data.bed_around(place_m),
            .anchor_m = glm::round(place_m / anchor_step_m) * anchor_step_m - place_m,
            .level_m = static_cast<float>(settings.level_m - eye_m.y),
            .reach_m = static_cast<float>(data.spectrum.reach_m),
            .color = settings.color,
            .fading_per_m = static_cast<float>(1 / settings.clarity_m),
            .foam = static_cast<float>(settings.foam * glm::smoothstep(0.5, 4.0, settings.wind_m_per_s)),
            .breaking_crest = static_cast<float>(crest_spread * breaking_deviations(settings.wind_m_per_s)),
            .crest_spread = static_cast<float>(crest_spread),
            .surf_turns = static_cast<float>(glm::fract(time_s * data.spectrum.trains[0].turns_per_s)),
            .drift_m = glm::mod(drift_m, double{shader::broad_pattern_cell_m} * shader::pattern_period),
            .swell_variance = static_cast<float>(data.spectrum.swell_variance),
            .ripple_variance = static_cast<float>(data.spectrum.ripple_variance),
            .rest_under_eye_m = under_eye.rest_m,
            .least_stretch = static_cast<float>(data.spectrum.least_stretch),
            .clearance_m = static_cast<float>(std::max(
                above_m / std::hypot(1.0, data.spectrum.greatest_slope + shader::bed_slope), near_m)),
            .is_submerged = is_in_region && above_m < 0 ? 1 : 0,
            .is_ocean = settings.kind == WaterKind::ocean ? 1 : 0};
}

shader::WaterLevel describe_level(const WaterData& water, int index, double split_distance_per_m) {
    const double cell_m = std::ldexp(1.0, shader::finest_water_level + index);
    // A patch's centre is up to three widths from that of a neighbour's parent, along both axes together.
    // With more than that around it, and more again for rounding, it never has a greater error than such a
    // parent.
    const double around_m = 3.25 * shader::patch_cells * cell_m +
                            index * 0x1p-10 * std::max(water.bed->spacing_m.x, water.bed->spacing_m.y);
    const Spectrum::MeshError error = water.spectrum.mesh_error(cell_m);
    return {.deep_needed_m = static_cast<float>(error.deep_m * split_distance_per_m),
            .shallow_needed_m = static_cast<float>(error.shallow_m * split_distance_per_m),
            .depth_spread_m = static_cast<float>(around_m * shader::bed_slope)};
}

/// Whether the ground is over all of a box, as far as the tiles' summaries tell.
bool is_under_land(const WorldData& world, const shader::ViewGeometry& geometry, const shader::Box& box) {
    if (world.info().voids == Voids::hole) return false;
    const auto sample_at = [&](glm::vec3 from_eye_m) {
        const glm::vec3 from_anchor_m = from_eye_m + geometry.eye_rest_m;
        return glm::vec2(geometry.eye_cell) +
               glm::vec2(from_anchor_m.x, from_anchor_m.z) / geometry.spacing_m;
    };
    const glm::vec2 first = sample_at(box.low) - 1.0f;
    const glm::vec2 last = sample_at(box.high) + 2.0f;
    if (glm::any(glm::lessThan(first, glm::vec2(0))) ||
        glm::any(glm::greaterThan(last, glm::vec2(geometry.last_sample))))
        return false;
    return samples_box(world, geometry, first, last).low.y > box.high.y;
}

shader::ViewTile water_child(const shader::ViewTile& parent, glm::ivec2 quadrant) {
    const glm::dvec2 corner_m = glm::dvec2(parent.origin) + glm::dvec2(parent.first_fine) / 65536.0 +
                                glm::dvec2(quadrant) * std::ldexp(shader::tile_cells / 2, parent.level);
    return {.origin = glm::floor(corner_m),
            .first_fine = glm::fract(corner_m) * 65536.0,
            .level = parent.level - 1};
}

}  // namespace

void WaterPlan::make(const WorldData& world, const Water& water, double time_s, const Camera& camera,
                     const shader::ViewGeometry& geometry, double pixel_error, shader::ViewScenery& scenery) {
    const glm::dvec2 eye_m(camera.eye_m.x, camera.eye_m.z);
    scenery.water = describe_water(water, time_s, camera.eye_m, geometry.near_m);
    for (int index = 0; index < shader::wave_count; ++index)
        scenery.waves[index] = water.data()->wave_around(index, eye_m, time_s);
    shader::ViewGeometry detail = geometry;
    set_pixel_error(detail, camera, std::min(pixel_error, horizon_gap_px));
    scenery.water.horizon_m =
        (std::abs(scenery.water.level_m) + scenery.water.reach_m) * detail.split_distance_per_m;
    selected_error_px = pixel_error;
    tiles.reserve(shader::max_view_tiles + 4);
    tiles.clear();
    if (scenery.water.is_submerged != 0) return;

    const glm::ivec2 root_m(glm::floor(eye_m / double{root_tile_m}) * double{root_tile_m} -
                            glm::round(eye_m / anchor_step_m) * anchor_step_m);
    // The margins alone always fit, so this ends.
    for (;; selected_error_px *= 1.25) {
        set_pixel_error(detail, camera, selected_error_px);
        for (int index = 0; index < shader::water_levels; ++index)
            scenery.water_splits[index] = describe_level(*water.data(), index, detail.split_distance_per_m);
        if (try_select(world, geometry, root_m, scenery)) return;
    }
}

bool WaterPlan::try_select(const WorldData& world, const shader::ViewGeometry& geometry, glm::ivec2 root_m,
                           const shader::ViewScenery& scenery) {
    tiles.clear();
    GridRect{{-1, -1}, {2, 2}}.for_each([&](glm::ivec2 at) {
        tiles.push_back({.origin = root_m + at * root_tile_m, .level = shader::coarsest_water_level});
    });
    for (std::size_t next = 0; next < tiles.size(); ++next) {
        const shader::ViewTile tile = tiles[next];
        const float needed_m = scenery.water_splits[tile.level - shader::finest_water_level].shallow_needed_m;
        GridRect{{0, 0}, {2, 2}}.for_each([&](glm::ivec2 quadrant) {
            const shader::Box box =
                shader::water_box(scenery.water, shader::frame_of(tile), quadrant * half_tile, half_tile);
            // The GPU may round the other way.
            const float distance_m = shader::water_distance_m(scenery.water, box, tile.level);
            const float nearer_m = distance_m - 1e-3f * std::abs(distance_m) -
                                   0.01f * shader::water_cell_m(tile.level) - 1e-5f * scenery.water.reach_m;
            if (shader::water_split_ends(nearer_m, tile.level, needed_m) > 0 &&
                shader::in_frustum(geometry, box) && shader::holds_water(scenery.water, box) &&
                !is_under_land(world, geometry, box))
                tiles.push_back(water_child(tile, quadrant));
        });
        if (tiles.size() > shader::max_view_tiles) return false;
    }
    return true;
}

}  // namespace talus
