#include "lod/view_constants.hpp"

#include <glm/gtc/quaternion.hpp>

#include "terrain/material/climate.hpp"
#include "view/compass.hpp"

namespace talus {
namespace {

static_assert(sizeof(shader::ViewGeometry) % 16 == 0 && sizeof(shader::ViewShading) % 16 == 0);

/// Kept back from the pixel error for the rasteriser, which moves vertices to a grid of 1/256 px.
constexpr double snapping_px = 1.0 / 64;

shader::uint look_bits(const Look& look) {
    return (look.sky ? shader::look_sky : 0) | (look.haze ? shader::look_haze : 0) |
           (look.tone_map ? shader::look_tone_map : 0);
}

shader::ViewShading make_view_shading(const WorldInfo& world, const Camera& camera, const Look& look) {
    const glm::dvec3 origin = camera.ray({0, 0});
    const double metres_per_pixel = 1 / std::max(camera.focal_px.x, camera.focal_px.y);
    const double relief_m = world.max_m - world.min_m;
    // Real air on a large map; thicker on a small one, so that it shows depth too.
    const double visibility_m = std::clamp(5 * glm::length(world.shape.extent_m()), 5e3, 1.1e5);
    const Climate climate(world);
    const auto eye_in_pattern = [&](double cell_m) {
        return glm::mod(glm::dvec2(camera.eye_m.x, camera.eye_m.z), cell_m * shader::pattern_period);
    };
    return {
        .ray_at_origin = origin,
        .metres_per_pixel = static_cast<float>(metres_per_pixel),
        .ray_per_column = camera.ray({1, 0}) - origin,
        .slope_texels_per_m = static_cast<float>(
            metres_per_pixel / std::sqrt(world.shape.spacing_m.x * world.shape.spacing_m.y)),
        .ray_per_row = camera.ray({0, 1}) - origin,
        .eye_altitude_m = static_cast<float>(camera.eye_m.y),
        .to_sun = direction_at(look.sun_azimuth_degrees, look.sun_elevation_degrees),
        .look = look_bits(look),
        .size_px = camera.size_px,
        .top_level = world.level_count - 1,
        .snow_line_m = climate.snow_line_m,
        .haze_per_m = static_cast<float>(look.haze_scale / visibility_m),
        .haze_height_m = static_cast<float>(std::max(1.5 * relief_m, visibility_m / 40)),
        .lowest_ground_m = static_cast<float>(world.min_m),
        .dryness = climate.dryness,
        .eye_in_pattern_m = {eye_in_pattern(shader::fine_pattern_cell_m),
                             eye_in_pattern(shader::broad_pattern_cell_m)},
    };
}

}  // namespace

Camera on_map(const WorldInfo& world, Camera camera) {
    camera.eye_m -= world.origin_m;
    return camera;
}

shader::ViewGeometry make_view_geometry(const WorldInfo& world, const Camera& camera) {
    const glm::dvec2 spacing_m = world.shape.spacing_m;
    const glm::ivec2 last_sample(world.shape.width - 1, world.shape.height - 1);
    const glm::dvec2 eye_m(camera.eye_m.x, camera.eye_m.z);
    const glm::dvec2 extent_m = world.shape.extent_m();

    constexpr double fine_per_cell = 1 << shader::fine_bits;
    const glm::dvec2 anchor =
        glm::floor(glm::clamp(eye_m / spacing_m, glm::dvec2(0), glm::dvec2(last_sample)) * fine_per_cell) /
        fine_per_cell;
    const double anchor_code =
        std::round((std::clamp(camera.eye_m.y, world.min_m, world.max_m) - world.offset_m) / world.step_m);
    const glm::dvec3 anchor_m(anchor.x * spacing_m.x, world.offset_m + anchor_code * world.step_m,
                              anchor.y * spacing_m.y);

    const glm::dmat3 axes = glm::mat3_cast(glm::normalize(camera.world_from_view));
    const glm::dvec3 forward = -axes[2];
    const glm::dvec2 scale = 2.0 * camera.focal_px / glm::dvec2(camera.size_px);
    const glm::dvec2 shift = 2.0 * camera.centre_px / glm::dvec2(camera.size_px) - 1.0;
    const glm::dvec2 subpixels_per_ndc = camera.size_px * (shader::subpixels_per_pixel / 2);
    return {
        .eye_cell = glm::floor(anchor),
        .eye_fine = glm::fract(anchor) * fine_per_cell,
        .eye_rest_m = camera.eye_m - anchor_m,
        .eye_code = static_cast<int>(std::clamp<double>(anchor_code, -max_code, max_code)),
        .spacing_m = spacing_m,
        .step_m = static_cast<float>(world.step_m),
        .near_m = static_cast<float>(camera.ground_near_m()),
        .last_sample = last_sample,
        .rim_sides = (eye_m.x < 0 ? shader::side_west : 0) | (eye_m.y < 0 ? shader::side_north : 0) |
                     (eye_m.x > extent_m.x ? shader::side_east : 0) |
                     (eye_m.y > extent_m.y ? shader::side_south : 0),
        .clip_x = axes[0] * scale.x + forward * shift.x,
        .clip_y = axes[1] * scale.y - forward * shift.y,
        .clip_w = forward,
        .subpixels_per_ndc = subpixels_per_ndc,
        .ndc_per_subpixel = 1.0 / subpixels_per_ndc,
        .fade_end_m2 = std::numeric_limits<float>::max(),
        .fade_per_m2 = 1,
    };
}

void set_pixel_error(shader::ViewGeometry& geometry, const Camera& camera, double pixel_error) {
    const double focal_px = std::max(camera.focal_px.x, camera.focal_px.y);
    const double float_rounding_px = std::min(focal_px, max_promised_focal_px) * 0x1p-21;
    const double error_per_m = (pixel_error - snapping_px - float_rounding_px) / focal_px;
    // A rim's bottom may be twice the patch's error from the surface, and that much nearer to the eye. Only
    // exempt rays meet it there, so morphing, under which finer patches along the edge would pop in as the
    // eye left the map, does without them.
    const double rim_error_scale = geometry.lead > 0 ? 1 : 2 + error_per_m;
    geometry.rim_error_scale = static_cast<float>(rim_error_scale);
    geometry.split_distance_per_m = static_cast<float>(1 / error_per_m);
    geometry.rim_depth_per_m = static_cast<float>(error_per_m / rim_error_scale + snapping_px / 2 / focal_px);
}

shader::uint counted_budget(std::uint64_t max_triangles) {
    constexpr std::uint64_t most_counted = std::numeric_limits<shader::uint>::max();
    return static_cast<shader::uint>(
        std::min(max_triangles != 0 ? max_triangles : most_counted, most_counted));
}

glm::mat4 rows_from_eye(const glm::dmat4& clip_from_world, glm::dvec3 eye_m) {
    return glm::transpose(glm::translate(clip_from_world, eye_m));
}

shader::ViewConstants make_view_constants(const WorldData& world, const Camera& camera, const Look& look) {
    shader::ViewConstants constants{make_view_geometry(world.info(), camera),
                                    make_view_shading(world.first_info(), camera, look)};
    const AppearanceData& appearance = world.appearance();
    constants.geometry.rise_m = {appearance.info().lowest_rise_m, appearance.info().highest_rise_m};
    constants.geometry.displacement_level = appearance.displacement_level();
    constants.geometry.displacement_columns = appearance.displacement_tiles().x;
    constants.rasteriser.host_depth_scale = static_cast<float>(camera.near_m / camera.ground_near_m());
    constants.rasteriser.host_depth_slope = 1;
    for (int level = 0; level < world.layout().level_count(); ++level)
        constants.levels[level] = {world.layout().tiles(level), world.layout().index({level, {0, 0}}), 0};
    return constants;
}

}  // namespace talus
