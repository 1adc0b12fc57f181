#include "engine.hpp"

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>

#include "heather.hpp"

namespace host {
namespace {

constexpr int shadow_side_px = 1024;
constexpr double shadow_reach_m = 370;  // From the map's centre to beyond its corners.

glm::dmat4 sun_projection(bool reversed_depth) {
    const glm::dvec3 centre_m(map_side_m / 2, 0, map_side_m / 2);
    const double near_m = reversed_depth ? shadow_reach_m : -shadow_reach_m;
    // A low sun sees the map half as high as it is wide.
    return glm::orthoRH_ZO(-shadow_reach_m, shadow_reach_m, -shadow_reach_m / 2, shadow_reach_m / 2, near_m,
                           -near_m) *
           glm::lookAtRH(centre_m, centre_m - to_sun(), {0, 1, 0});
}

talus::vulkan::RendererSettings settings_for(const Pass& pass, const Options& options) {
    talus::vulkan::RendererSettings settings{
        .shading = options.msaa ? talus::Shading::forward : talus::Shading::deferred,
        .color_format = color_format,
        .depth_format = depth_format,
        .samples = pass.settings().samples,
        .loading = talus::Loading::blocking,  // A game leaves this out, and never waits for a tile.
        .render_pass = pass.render_pass(),
        .material = options.material ? &heather : nullptr,
        .target_format = options.targets ? color_format : VK_FORMAT_UNDEFINED};
    if (options.ordinary_depth) settings.depth_range = {.reversed = false, .far_m = 2000};
    return settings;
}

}  // namespace

Engine::Engine(Gpu& gpu, Arena& arena, const talus::vulkan::HostDevice& for_talus, const talus::World& world,
               const Options& options)
    : shadow_pass_(gpu, arena,
                   {.size_px = glm::ivec2(shadow_side_px),
                    .has_color = false,
                    .samples = VK_SAMPLE_COUNT_1_BIT,
                    .reversed_depth = !options.ordinary_depth,
                    .render_pass = options.render_pass}),
      main_pass_(gpu, arena,
                 {.size_px = view_px,
                  .has_color = true,
                  .samples = options.msaa ? VK_SAMPLE_COUNT_4_BIT : VK_SAMPLE_COUNT_1_BIT,
                  .reversed_depth = !options.ordinary_depth,
                  .render_pass = options.render_pass,
                  .is_filled_first = options.targets}),
      light_from_world_(sun_projection(!options.ordinary_depth)),
      tower_(gpu, shadow_pass_, main_pass_, light_from_world_),
      renderer_(must(talus::vulkan::Renderer::create(for_talus, world, settings_for(main_pass_, options)))),
      frames_(gpu, arena) {
    for (std::size_t i = 0; i < views_.size(); ++i) {
        talus::vulkan::View& view = views_[i];
        view.camera = cameras()[i];
        // The terrain is in the host's map, so it needs no shadows of its own.
        view.look = {.sun_azimuth_degrees = sun_azimuth_degrees,
                     .sun_elevation_degrees = sun_elevation_degrees,
                     .shadows = false};
        view.host_shadows = {.depths = shadow_pass_.depths(),
                             .clip_from_world = {light_from_world_},
                             .reversed_depth = !options.ordinary_depth,
                             .normal_offset_m = 2 * shadow_reach_m / shadow_side_px};
        view.material_constants[0] = {0.1, 0.055, 0.13, heather_line_m};
    }
    sun_view_.camera = views_[1].camera;  // It sets only the detail.
    sun_view_.caster = {.clip_from_world = light_from_world_,
                        .size_px = shadow_pass_.settings().size_px,
                        .depth_format = depth_format,
                        .reversed_depth = !options.ordinary_depth,
                        .pixel_error = 0.5,
                        .render_pass = shadow_pass_.render_pass()};
}

void Engine::draw_frame(const Box& tower) {
    VkCommandBuffer commands = frames_.begin();

    // The map comes first, because with deferred shading a view's `prepare` may read it.
    must(renderer_.prepare(commands, frames_.numbers(), sun_view_));
    shadow_pass_.begin(commands);
    tower_.cast_shadow(commands, tower);
    must(renderer_.draw(commands, sun_view_));
    shadow_pass_.end(commands);

    for (int i = 0; i < std::ssize(views_); ++i) {
        talus::vulkan::View& view = views_[i];
        const glm::dmat4 clip_from_world = view.camera.clip_from_world(renderer_.settings().depth_range);
        if (main_pass_.settings().is_filled_first) view.targets = main_pass_.hand_over(commands);
        must(renderer_.prepare(commands, frames_.numbers(), view));
        main_pass_.begin(commands);
        // Either order gives the same picture.
        if (i == 1) tower_.draw(commands, tower, clip_from_world);
        if (!view.targets) must(renderer_.draw(commands, view));
        if (i == 0) tower_.draw(commands, tower, clip_from_world);
        main_pass_.end(commands);
        frames_.show(main_pass_.picture(), i);
    }
    frames_.submit();
}

}  // namespace host
