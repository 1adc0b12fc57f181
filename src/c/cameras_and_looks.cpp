#include "c/cameras_and_looks.hpp"

#include <algorithm>

#include <glm/gtc/type_ptr.hpp>

#include "c/world_handle.hpp"
#include "view/depth_mapping.hpp"

namespace talus::c {
namespace {

static_assert(static_cast<int>(Show::albedo) == TALUS_SHOW_ALBEDO);
static_assert(sizeof(PointLight) == sizeof(talus_light) &&
              offsetof(PointLight, color) == offsetof(talus_light, color) &&
              offsetof(PointLight, range_m) == offsetof(talus_light, range_m));

talus_camera camera_to_c(const Camera& own) {
    const glm::dquat& turn = own.world_from_view;
    return {.width_px = own.size_px.x,
            .height_px = own.size_px.y,
            .eye_m = to_c(own.eye_m),
            .world_from_view = {turn.x, turn.y, turn.z, turn.w},
            .focal_x_px = own.focal_px.x,
            .focal_y_px = own.focal_px.y,
            .centre_x_px = own.centre_px.x,
            .centre_y_px = own.centre_px.y,
            .near_m = own.near_m};
}

talus_look look_to_c(const Look& own) {
    return {.show = static_cast<talus_show>(own.show),
            .sun_azimuth_degrees = own.sun_azimuth_degrees,
            .sun_elevation_degrees = own.sun_elevation_degrees,
            .sky = to_c(own.sky),
            .haze = to_c(own.haze),
            .tone_map = to_c(own.tone_map),
            .shadows = to_c(own.shadows),
            .ambient_occlusion = to_c(own.ambient_occlusion),
            .light_count = static_cast<std::uint32_t>(own.lights.size()),
            .lights = own.lights.empty() ? nullptr : reinterpret_cast<const talus_light*>(own.lights.data()),
            .haze_scale = own.haze_scale,
            .exposure_stops = own.exposure_stops,
            .fog_density_per_m = own.fog.density_per_m,
            .valley_fog_density_per_m = own.fog.valley_density_per_m,
            .fog_base_m = own.fog.base_m,
            .fog_thickness_m = own.fog.thickness_m,
            .fog_color = to_c(own.fog.color)};
}

}  // namespace

Camera read_camera(const talus_camera* camera) {
    const talus_camera given = input(camera, "talus_camera", camera_to_c(Camera()));
    const talus_quat& turn = given.world_from_view;
    return {.eye_m = from_c(given.eye_m),
            .world_from_view = glm::dquat(turn.w, turn.x, turn.y, turn.z),
            .size_px = {given.width_px, given.height_px},
            .focal_px = {given.focal_x_px, given.focal_y_px},
            .centre_px = {given.centre_x_px, given.centre_y_px},
            .near_m = given.near_m};
}

DepthRange read_depth_range(const talus_depth_range& range) {
    return {.reversed = range.is_ordinary == 0, .far_m = range.far_m == 0 ? DepthRange().far_m : range.far_m};
}

Look look_of(const LiveWorld& world) {
    return world.now().appearance_info().look.value_or(Look());
}

void read_look(const talus_look* look, const Look& worlds_look, Look& own) {
    const talus_look given = optional_input(look, "talus_look", look_to_c(worlds_look));
    if (given.light_count > max_point_lights)
        fail("{} lights are too many; give up to {}", given.light_count, max_point_lights);
    own = worlds_look;
    own.show = enum_up_to(Show::albedo, given.show, "talus_show");
    own.sun_azimuth_degrees = given.sun_azimuth_degrees;
    own.sun_elevation_degrees = given.sun_elevation_degrees;
    own.sky = given.sky != 0;
    own.haze = given.haze != 0;
    own.tone_map = given.tone_map != 0;
    own.shadows = given.shadows != 0;
    own.ambient_occlusion = given.ambient_occlusion != 0;
    own.haze_scale = given.haze_scale;
    own.exposure_stops = given.exposure_stops;
    own.fog = {given.fog_density_per_m, given.valley_fog_density_per_m, given.fog_base_m,
               given.fog_thickness_m, from_c(given.fog_color)};
    own.lights.resize(given.light_count);
    for (std::size_t i = 0; i < own.lights.size(); ++i) {
        const talus_light& light = not_null(given.lights, "the array of lights")[i];
        own.lights[i] = {from_c(light.position_m), from_c(light.color), light.intensity, light.range_m};
    }
}

}  // namespace talus::c

using namespace talus;
using namespace talus::c;

talus_status talus_camera_look_at(const talus_look_at* look_at, talus_camera* camera) {
    return with_status([&] {
        const talus_look_at given = input(look_at, "talus_look_at", {.fov_degrees = LookAt().fov_degrees});
        LookAt own{.eye_m = from_c(given.eye_m),
                   .target_m = from_c(given.target_m),
                   .fov_degrees = given.fov_degrees,
                   .size_px = {given.width_px, given.height_px}};
        if (from_c(given.up) != glm::dvec3(0)) own.up = from_c(given.up);
        Output(camera, "talus_camera").fill(camera_to_c(value_or_fail(make_camera(own))));
    });
}

talus_status talus_camera_clip_from_world(const talus_camera* camera, const talus_depth_range* range,
                                          double* matrix) {
    return with_status([&] {
        const Camera own = read_camera(camera);
        value_or_fail(validate(own));
        const DepthRange depths = range ? read_depth_range(*range) : DepthRange();
        check_depth_range(depths, own.near_m);
        const glm::dmat4 clip_from_world = own.clip_from_world(depths);
        std::copy_n(glm::value_ptr(clip_from_world), 16, not_null(matrix, "the matrix"));
    });
}

talus_status talus_look_defaults(talus_look* look) {
    return with_status([&] { Output(look, "talus_look").fill(look_to_c(Look())); });
}

talus_status talus_world_get_look(const talus_world* world, talus_look* look) {
    return with_status([&] {
        // Every revision shares the appearance, so its lights outlast this copy.
        const World now = not_null(world, "the world")->live.now();
        const std::optional<Look>& baked = now.appearance_info().look;
        Output(look, "talus_look").fill(baked ? look_to_c(*baked) : look_to_c(Look()));
    });
}
