// Pictures through the C API, with no window and in a host's pass.
#include <bit>

#include "c/lit_world.hpp"
#include "c/vulkan_host.hpp"
#include "render/host_image.hpp"
#include "support/files.hpp"
#include "talus/vulkan/offscreen.hpp"

namespace talus::test {
namespace {

/// Down from `overhead_m` to where a pixel's ray meets the ramp.
double depth_of_ramp_m(int index) {
    const glm::dvec2 slant =
        (glm::dvec2(glm::ivec2(index % side_px, index / side_px)) + 0.5 - side_px / 2.0) /
        (8 * std::numbers::sqrt3);
    return 40 / (1 + slant.x / 4 - slant.y / 8);
}

TEST(CDrawing, GivesThePlanesDepthsAndTheColoursOfTheCppApi) {
    const Ramp ramp;
    CWorld world = ramp.world();
    const auto own = sized<talus_offscreen_settings>({.depth_kind = TALUS_DEPTH_KIND_PLANAR});
    talus_render_settings settings = light_settings();
    COffscreen offscreen;
    ASSERT_OK(talus_offscreen_create(world, &own, &settings, offscreen.place()));
    auto look = sized<talus_look>();
    ASSERT_OK(talus_world_get_look(world, &look));
    world.reset();

    const talus_light lamp{{20, 20, 30}, {1, 0.2, 0}, 50, 60};
    look.sun_azimuth_degrees = 100;
    look.exposure_stops = -1;
    look.fog_density_per_m = 0.01;
    look.fog_color = {0, 0.5, 1};
    look.light_count = 1;
    look.lights = &lamp;
    settings.pixel_error = 0.5;
    ASSERT_OK(talus_offscreen_change(offscreen, &settings));
    const talus_camera camera = overhead_camera();
    auto picture = sized<talus_picture>();
    auto statistics = sized<talus_statistics>();
    ASSERT_OK(talus_offscreen_submit(offscreen, &camera, &look));
    ASSERT_OK(talus_offscreen_receive(offscreen, &picture, &statistics));
    ASSERT_EQ(picture.width_px * picture.height_px, side_px * side_px);
    for (int i = 0; i < side_px * side_px; ++i)
        ASSERT_NEAR(picture.distance_m[i], depth_of_ramp_m(i), 0.01) << i;

    const vulkan::RendererSettings same{.pixel_error = 0.5,
                                        .path = Path::grid,
                                        .occlusion_culling = false,
                                        .detail = {.shading_cost = ShadingCost::low}};
    const Picture expected =
        vulkan::Offscreen::create(LiveWorld(World::from_heights(ramp.heights_m, {33, 17, {2, 4}}).value()),
                                  {same})
            ->render(make_camera({{32, 54, 32}, {32, 0, 32}, {0, 1, 0}, 60, {side_px, side_px}}).value(),
                     {.sun_azimuth_degrees = 100,
                      .exposure_stops = -1,
                      .fog = {.density_per_m = 0.01, .color = {0, 0.5, 1}},
                      .lights = {{{20, 20, 30}, {1, 0.2, 0}, 50, 60}}})
            .value();
    EXPECT_TRUE(std::equal(expected.color.begin(), expected.color.end(), picture.color));
    EXPECT_THAT(std::tuple(statistics.frame, statistics.path, statistics.selected_error_px,
                           statistics.bound_met, statistics.triangles),
                testing::FieldsAre(1, TALUS_PATH_GRID, 0.5, 1, expected.statistics.triangles));
    EXPECT_EQ(talus_offscreen_receive(offscreen, &picture, nullptr), TALUS_ERROR_FAILED);
}

TEST(CDrawing, SettingsByNameGoBeforeTheStructsUntilTheyAreTakenBack) {
    const CWorld world = Ramp().world();
    VulkanHost host;
    talus_render_settings settings = light_settings();
    COffscreen offscreen;
    CRenderer renderer;
    CView view;
    ASSERT_OK(talus_offscreen_create(world, nullptr, &settings, offscreen.place()));
    ASSERT_OK(talus_renderer_create(world, &host.device, &host.pass, &settings, renderer.place()));
    ASSERT_OK(talus_view_create(renderer, view.place()));
    auto picture = sized<talus_picture>();
    auto statistics = sized<talus_statistics>();
    const auto colors_under = [&](const talus_look& look) {
        EXPECT_OK(talus_offscreen_render(offscreen, &host.camera, &look, &picture, &statistics));
        return std::vector(picture.color, picture.color + 4 * side_px * side_px);
    };
    const auto usual = defaults(talus_look_defaults);
    talus_look low_sun = usual;
    low_sun.sun_azimuth_degrees = 100;
    low_sun.sun_elevation_degrees = 9;
    const auto usual_colors = colors_under(usual);
    const auto low_sun_colors = colors_under(low_sun);
    ASSERT_NE(usual_colors, low_sun_colors);

    ASSERT_OK(talus_offscreen_set(offscreen, "sun", "100,9"));
    EXPECT_EQ(talus_offscreen_set(offscreen, "sun", "100,91"), TALUS_ERROR_FAILED);
    EXPECT_THAT(talus_error_message(), testing::StartsWith("sun cannot be '100,91'; give two angles"));
    EXPECT_EQ(colors_under(usual), low_sun_colors);
    ASSERT_OK(talus_offscreen_set(offscreen, "sun", nullptr));
    EXPECT_EQ(colors_under(usual), usual_colors);

    ASSERT_OK(talus_view_set(view, "sun", "100,9"));
    ASSERT_OK(host.draw(view, &usual));
    Picture hosted;
    host.canvas.read({.size_px = {side_px, side_px}}, DepthKind::planar, hosted);
    EXPECT_EQ(hosted.color, low_sun_colors);

    ASSERT_OK(talus_offscreen_set(offscreen, "error", "3"));
    EXPECT_EQ(talus_offscreen_set(offscreen, "lod", "edge"), TALUS_ERROR_FAILED) << "not on the grid path";
    settings.pixel_error = 2;
    ASSERT_OK(talus_offscreen_change(offscreen, &settings));
    colors_under(usual);
    EXPECT_EQ(statistics.selected_error_px, 3);
    ASSERT_OK(talus_offscreen_set(offscreen, "error", nullptr));
    colors_under(usual);
    EXPECT_EQ(statistics.selected_error_px, 2);

    ASSERT_OK(talus_renderer_set(renderer, "error", "5"));
    ASSERT_OK(host.draw(view, &usual));
    ASSERT_OK(talus_view_get_statistics(view, 2, &statistics));
    EXPECT_EQ(statistics.selected_error_px, 5);
    EXPECT_EQ(talus_renderer_set(renderer, "sun", "100,9"), TALUS_ERROR_FAILED);
    EXPECT_EQ(talus_view_set(view, "error", "5"), TALUS_ERROR_FAILED);
    EXPECT_EQ(talus_offscreen_set(offscreen, nullptr, "5"), TALUS_ERROR_ARGUMENT);
}

TEST(CDrawing, AfterSunsetTwiceTheSkyLightIsOneStopOfExposure) {
    const talus_render_settings settings = light_settings();
    COffscreen offscreen;
    ASSERT_OK(talus_offscreen_create(Ramp().world(), nullptr, &settings, offscreen.place()));
    ASSERT_OK(talus_offscreen_set(offscreen, "sun", "270,-1"));
    ASSERT_OK(talus_offscreen_set(offscreen, "haze", "off"));
    const auto colors_with = [&](const char* name, const char* text) {
        const talus_camera camera = overhead_camera();
        auto picture = sized<talus_picture>();
        EXPECT_OK(talus_offscreen_set(offscreen, name, text));
        EXPECT_OK(talus_offscreen_render(offscreen, &camera, nullptr, &picture, nullptr));
        EXPECT_OK(talus_offscreen_set(offscreen, name, nullptr));
        return std::vector(picture.color, picture.color + 4 * side_px * side_px);
    };
    const auto brighter = colors_with("exposure", "1");
    EXPECT_EQ(colors_with("sky-light", "2"), brighter);
    EXPECT_NE(colors_with("sky-light", "1"), brighter);
}

TEST(CDrawing, TakesTheWorldsBakedLookForANullOne) {
    const ScratchFolder folder;
    const std::string path = folder / "lit.talus";
    ASSERT_TRUE(lit_world().save(path));
    CWorld world;
    ASSERT_OK(talus_world_open(path.c_str(), nullptr, world.place()));
    VulkanHost host;
    const talus_render_settings settings = light_settings();
    COffscreen offscreen;
    CRenderer renderer;
    CView view;
    ASSERT_OK(talus_offscreen_create(world, nullptr, &settings, offscreen.place()));
    ASSERT_OK(talus_renderer_create(world, &host.device, &host.pass, &settings, renderer.place()));
    ASSERT_OK(talus_view_create(renderer, view.place()));
    const auto colors_under = [&](const talus_look* look) {
        auto picture = sized<talus_picture>();
        EXPECT_OK(talus_offscreen_render(offscreen, &host.camera, look, &picture, nullptr));
        EXPECT_OK(host.draw(view, look));
        Picture hosted;
        host.canvas.read({.size_px = {side_px, side_px}}, DepthKind::planar, hosted);
        EXPECT_TRUE(std::equal(hosted.color.begin(), hosted.color.end(), picture.color));
        return hosted.color;
    };
    auto look = sized<talus_look>();
    ASSERT_OK(talus_world_get_look(world, &look));
    const auto baked = colors_under(&look);
    world.reset();
    look = defaults(talus_look_defaults);
    EXPECT_NE(colors_under(&look), baked);
    EXPECT_EQ(colors_under(nullptr), baked);
}

TEST(CDrawing, RecordsAShadowMapAndAViewInTheHostsPasses) {
    VulkanHost host(true);
    CWorld world = Ramp().world();
    const talus_render_settings settings = light_settings();
    CRenderer renderer;
    CView sun_view;
    CView view;
    ASSERT_OK(talus_renderer_create(world, &host.device, &host.pass, &settings, renderer.place()));
    ASSERT_OK(talus_view_create(renderer, sun_view.place()));
    ASSERT_OK(talus_view_create(renderer, view.place()));
    world.reset();

    // A sun overhead, whose depth is the height over 100 m.
    const auto caster = sized<talus_vulkan_caster>(
        {.depth_format = VK_FORMAT_D32_SFLOAT,
         .width_px = 64,
         .height_px = 64,
         .clip_from_world = {1 / 32.0, 0, 0, 0, 0, 0, 0.01, 0, 0, -1 / 32.0, 0, 0, -1, 1, 0, 1},
         .pixel_error = 1});
    const ShadowMap map(host.own.gpu, 64);
    VkCommandBuffer commands = host.submission.begin();
    ASSERT_OK(talus_view_set_caster(sun_view, &caster));
    ASSERT_OK(talus_view_prepare(sun_view, commands, &host.frame, &host.camera, nullptr));
    map.fill(commands, 0, [&] { EXPECT_OK(talus_view_draw(sun_view, commands)); });
    host.finish_frame();

    talus_look look = look_showing(TALUS_SHOW_SHADOW);
    look.shadows = 0;
    Picture picture;
    const auto centre_after_frame = [&] {
        EXPECT_OK(host.draw(view, &look));
        host.canvas.read({.size_px = {side_px, side_px}}, DepthKind::planar, picture);
        return picture.color[std::size_t{4} * (8 * side_px + 8)];
    };
    // A point just under the ground is in its shadow, and one just over it is not.
    auto shadows = sized<talus_vulkan_shadows>(
        {.map_count = 1,
         .depths = std::bit_cast<std::uint64_t>(vulkan::native(map.texture()).view()),
         .clip_from_world = caster.clip_from_world,
         .layout = VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL});
    for (const double offset_m : {2.0, -2.0}) {
        shadows.normal_offset_m = offset_m;
        ASSERT_OK(talus_view_set_shadows(view, &shadows));
        EXPECT_EQ(centre_after_frame(), offset_m > 0 ? 255 : 0);
    }
    ASSERT_OK(talus_view_set_shadows(view, nullptr));
    EXPECT_EQ(centre_after_frame(), 255);
    for (int i = 0; i < side_px * side_px; ++i)
        ASSERT_NEAR(picture.distance_m[i], depth_of_ramp_m(i), 0.01) << i;

    // With a far plane at 80 m, reversed depth is 1 / d - 1 / 80, scaled to be 1 at the near plane.
    host.pass.depth_range.far_m = 80;
    ASSERT_OK(talus_renderer_change(renderer, &host.pass, &settings));
    renderer.reset();
    centre_after_frame();
    EXPECT_NEAR(1 / picture.distance_m[0], (1 / depth_of_ramp_m(0) - 1.0 / 80) / (1 - 0.05 / 80), 1e-5);

    auto statistics = sized<talus_statistics>();
    ASSERT_OK(talus_view_get_statistics(view, host.frame.finished, &statistics));
    EXPECT_EQ(statistics.frame, 5);
    EXPECT_GT(statistics.triangles, 0);
}

TEST(CDrawing, FillsTheHostsImagesWithNoPass) {
    VulkanHost host(true);
    host.pass.target_format = VK_FORMAT_R8G8B8A8_SRGB;
    const talus_render_settings settings = light_settings();
    const talus_look look = look_showing(TALUS_SHOW_PLAIN);
    CRenderer renderer;
    CView view;
    ASSERT_OK(talus_renderer_create(Ramp().world(), &host.device, &host.pass, &settings, renderer.place()));
    ASSERT_OK(talus_view_create(renderer, view.place()));
    const HostImage color(host.own.gpu,
                          {glm::ivec2(side_px), gpu::Format::rgba8_unorm, gpu::TextureKind::storage});
    const HostImage depth(host.own.gpu,
                          {glm::ivec2(side_px), gpu::Format::r32_float, gpu::TextureKind::storage});
    const auto targets = sized<talus_vulkan_targets>(
        {.color = std::bit_cast<std::uint64_t>(vulkan::native(color.texture()).view()),
         .depth = std::bit_cast<std::uint64_t>(vulkan::native(depth.texture()).view())});
    ASSERT_OK(talus_view_set_targets(view, &targets));
    VkCommandBuffer commands = host.submission.begin();
    for (const HostImage* image : {&color, &depth}) image->hand_over(commands);
    ASSERT_OK(talus_view_prepare(view, commands, &host.frame, &host.camera, &look));
    for (const HostImage* image : {&color, &depth}) image->read_back();
    host.finish_frame();

    ASSERT_OK(talus_view_set_targets(view, nullptr));
    ASSERT_OK(host.draw(view, &look));
    Picture drawn;
    host.canvas.read({.size_px = {side_px, side_px}}, DepthKind::planar, drawn);
    for (int i = 0; i < side_px * side_px; ++i) {
        const glm::ivec2 pixel(i % side_px, i / side_px);
        ASSERT_NEAR(0.05 / depth.at<float>(pixel), depth_of_ramp_m(i), 0.01) << i;
        ASSERT_NEAR(color.at<glm::u8vec4>(pixel).g, drawn.color[std::size_t{4} * i + 1], 1) << i;
    }
}

}  // namespace
}  // namespace talus::test
