// What a host can get wrong, and what a host of another release passes.
#include <set>
#include <sstream>
#include <thread>

#include "c/vulkan_host.hpp"
#include "support/files.hpp"

namespace talus::test {
namespace {

/// Gives each pointer of a call in turn as null, with the others as they are.
class NullTrials {
public:
    /// `optional` has the places, from 0, of those that may be null.
    template <class... Parameters>
    void run(const char* name, talus_status (*function)(Parameters...), const std::set<int>& optional,
             std::type_identity_t<Parameters>... arguments) {
        names_.insert(name);
        constexpr std::array is_pointer{std::is_pointer_v<Parameters>...};
        for (int nulled = 0; nulled < std::ssize(is_pointer); ++nulled) {
            if (!is_pointer[nulled] || optional.contains(nulled)) continue;
            const auto call = [&]<int... Place>(std::integer_sequence<int, Place...>) {
                return function((Place == nulled ? Parameters{} : arguments)...);
            };
            expect_refusal(call(std::make_integer_sequence<int, is_pointer.size()>()), name, nulled);
        }
    }

    const std::set<std::string>& names() const { return names_; }

private:
    static void expect_refusal(talus_status status, const char* name, int nulled) {
        EXPECT_EQ(status, TALUS_ERROR_ARGUMENT) << name << ", argument " << nulled;
        EXPECT_THAT(talus_error_message(), testing::EndsWith("is null")) << name << ", argument " << nulled;
    }

    std::set<std::string> names_;
};

std::set<std::string> functions_with_a_status() {
    std::istringstream header(read_file(fixture("../../include/talus/talus.h")));
    std::set<std::string> names;
    const std::string start = "TALUS_API talus_status ";
    for (std::string line; std::getline(header, line);)
        if (line.starts_with(start)) names.insert(line.substr(start.size(), line.find('(') - start.size()));
    return names;
}

TEST(CMisuse, ANullPointerIsRefusedInEveryFunction) {
    VulkanHost host;
    const Ramp ramp;
    const CWorld world = ramp.world();
    const talus_region region{{0, 0}, {8, 8}};
    const talus_render_settings settings = light_settings();
    CCollider collider;
    COffscreen offscreen;
    CRenderer renderer;
    CView view;
    ASSERT_OK(talus_collider_create(world, &region, 1, collider.place()));
    ASSERT_OK(talus_offscreen_create(world, nullptr, &settings, offscreen.place()));
    ASSERT_OK(talus_renderer_create(world, &host.device, &host.pass, &settings, renderer.place()));
    ASSERT_OK(talus_view_create(renderer, view.place()));
    VkCommandBuffer commands = host.submission.begin();

    auto [info, mesh, look, picture, statistics, brush, stamp, road] = std::tuple(
        sized<talus_world_info>(), sized<talus_mesh>(), sized<talus_look>(), sized<talus_picture>(),
        sized<talus_statistics>(), sized<talus_brush>(), sized<talus_stamp>(), sized<talus_road>());
    auto [position, height, point, ray, hit, line, sight, sweep, touch, matrix] =
        std::tuple<talus_xz, talus_ground_height, talus_ground_point, talus_ray, talus_ray_hit,
                   talus_sight_line, talus_sight, talus_sweep, talus_sweep_hit, std::array<double, 16>>();
    const auto look_at =
        sized<talus_look_at>({.width_px = 1, .height_px = 1, .eye_m = {1, 0, 0}, .fov_degrees = 9});
    talus_bytes cache{};
    // A failed create must clear these.
    talus_world* new_world = world;
    talus_collider* new_collider = collider;
    talus_offscreen* new_offscreen = offscreen;
    talus_renderer* new_renderer = renderer;
    talus_view* new_view = view;

    NullTrials trials;
#define TRY_NULLS(function, ...) trials.run(#function, function, __VA_ARGS__)
    TRY_NULLS(talus_world_settings_defaults, {}, nullptr);
    TRY_NULLS(talus_world_open, {1}, "a.talus", nullptr, &new_world);
    TRY_NULLS(talus_world_open_memory, {2}, "bytes", 5, nullptr, &new_world);
    TRY_NULLS(talus_world_from_heights, {1}, &ramp.map, nullptr, &new_world);
    TRY_NULLS(talus_world_generate, {0, 1}, nullptr, nullptr, &new_world);
    TRY_NULLS(talus_world_save, {}, world, "a.talus");
    TRY_NULLS(talus_world_get_info, {}, world, &info);
    TRY_NULLS(talus_world_get_look, {}, world, &look);
    TRY_NULLS(talus_query_heights, {}, world, &position, 1, 0, &height);
    TRY_NULLS(talus_query_points, {}, world, &position, 1, 0, &point);
    TRY_NULLS(talus_query_rays, {}, world, &ray, 1, 0, &hit);
    TRY_NULLS(talus_query_sight, {}, world, &line, 1, 0, &sight);
    TRY_NULLS(talus_query_sweeps, {}, world, &sweep, 1, 0, &touch);
    TRY_NULLS(talus_collider_create, {}, world, &region, 1, &new_collider);
    TRY_NULLS(talus_collider_get_mesh, {}, collider, &mesh);
    TRY_NULLS(talus_crater_defaults, {}, nullptr);
    TRY_NULLS(talus_brush_defaults, {}, nullptr);
    TRY_NULLS(talus_edit_crater, {2}, world, &centre_crater, nullptr);
    TRY_NULLS(talus_edit_brush, {2}, world, &brush, nullptr);
    TRY_NULLS(talus_edit_stamp, {2}, world, &stamp, nullptr);
    TRY_NULLS(talus_edit_road, {2}, world, &road, nullptr);
    TRY_NULLS(talus_edit_undo, {1}, world, nullptr);
    TRY_NULLS(talus_edit_redo, {1}, world, nullptr);
    TRY_NULLS(talus_edit_join_last_steps, {}, world);
    TRY_NULLS(talus_camera_look_at, {}, &look_at, &host.camera);
    TRY_NULLS(talus_camera_clip_from_world, {1}, &host.camera, nullptr, matrix.data());
    TRY_NULLS(talus_look_defaults, {}, nullptr);
    TRY_NULLS(talus_render_settings_defaults, {}, nullptr);
    TRY_NULLS(talus_offscreen_create, {1, 2}, world, nullptr, nullptr, &new_offscreen);
    TRY_NULLS(talus_offscreen_change, {1}, offscreen, nullptr);
    TRY_NULLS(talus_offscreen_set, {2}, offscreen, "error", "2");
    TRY_NULLS(talus_offscreen_pipeline_cache, {}, offscreen, &cache);
    TRY_NULLS(talus_renderer_pipeline_cache, {}, renderer, &cache);
    TRY_NULLS(talus_offscreen_submit, {2}, offscreen, &host.camera, nullptr);
    TRY_NULLS(talus_offscreen_receive, {2}, offscreen, &picture, nullptr);
    TRY_NULLS(talus_offscreen_render, {2, 4}, offscreen, &host.camera, nullptr, &picture, nullptr);
    TRY_NULLS(talus_vulkan_wanted_features, {}, host.device.physical_device, &host.device.enabled);
    TRY_NULLS(talus_renderer_create, {3}, world, &host.device, &host.pass, nullptr, &new_renderer);
    TRY_NULLS(talus_renderer_change, {2}, renderer, &host.pass, nullptr);
    TRY_NULLS(talus_renderer_set, {2}, renderer, "error", "2");
    TRY_NULLS(talus_view_set, {2}, view, "sky", "off");
    TRY_NULLS(talus_view_create, {}, renderer, &new_view);
    TRY_NULLS(talus_view_set_caster, {1}, view, nullptr);
    TRY_NULLS(talus_view_set_shadows, {1}, view, nullptr);
    TRY_NULLS(talus_view_set_targets, {1}, view, nullptr);
    TRY_NULLS(talus_view_prepare, {4}, view, commands, &host.frame, &host.camera, nullptr);
    TRY_NULLS(talus_view_draw, {}, view, commands);
    TRY_NULLS(talus_view_get_statistics, {}, view, 0, &statistics);
#undef TRY_NULLS
    EXPECT_EQ(trials.names(), functions_with_a_status());
    EXPECT_FALSE(new_world || new_collider || new_offscreen || new_renderer || new_view);
    talus_world_destroy(new_world);
    talus_collider_destroy(new_collider);
    talus_offscreen_destroy(new_offscreen);
    talus_renderer_destroy(new_renderer);
    talus_view_destroy(new_view);

    // The same inside structs.
    talus_heightmap map = ramp.map;
    map.heights_m = nullptr;
    stamp.width = stamp.height = 2;
    look = look_showing(TALUS_SHOW_SHADED);
    look.light_count = 1;
    host.device.device = nullptr;
    const auto shadows = sized<talus_vulkan_shadows>({.map_count = 1});
    EXPECT_THAT((std::array{talus_world_from_heights(&map, nullptr, &new_world),
                            talus_edit_stamp(world, &stamp, nullptr), talus_edit_road(world, &road, nullptr),
                            talus_offscreen_submit(offscreen, &host.camera, &look),
                            talus_renderer_create(world, &host.device, &host.pass, nullptr, &new_renderer),
                            talus_view_set_shadows(view, &shadows)}),
                testing::Each(TALUS_ERROR_ARGUMENT));
}

TEST(CMisuse, ImpossibleSizesAndCountsAreRefused) {
    const CWorld world = Ramp().world();
    for (const std::size_t size_bytes : {std::size_t{0}, sizeof(void*), sizeof(talus_change) - 8,
                                         sizeof(talus_change) + 4, std::size_t{1} << 30}) {
        talus_change change{.struct_size = static_cast<std::uint32_t>(size_bytes)};
        EXPECT_EQ(talus_edit_crater(world, &centre_crater, &change), TALUS_ERROR_ARGUMENT);
        EXPECT_THAT(talus_error_message(), testing::StartsWith("talus_change has a struct_size"));
    }
    talus_crater crater = centre_crater;
    crater.struct_size -= 8;
    EXPECT_EQ(talus_edit_crater(world, &crater, nullptr), TALUS_ERROR_ARGUMENT);
    EXPECT_EQ(info_of(world).revision, 0);

    talus_ground_height height{};
    CWorld absent;
    EXPECT_EQ(talus_query_heights(world, &crater.centre_m, SIZE_MAX, 0, &height), TALUS_ERROR_ARGUMENT);
    EXPECT_EQ(talus_world_open_memory("bytes", SIZE_MAX, nullptr, absent.place()), TALUS_ERROR_ARGUMENT);
}

TEST(CMisuse, FormatsMustSuitTheirAttachments) {
    VulkanHost host(true);
    const CWorld world = Ramp().world();
    const talus_render_settings settings = light_settings();
    CRenderer renderer;
    const auto expect_refusal = [](talus_status status, const std::string& attachment) {
        EXPECT_EQ(status, TALUS_ERROR_FAILED);
        EXPECT_THAT(talus_error_message(), testing::HasSubstr(attachment + " attachment"));
    };
    const auto create = [&](std::int32_t color, std::int32_t depth, std::int32_t stencil) {
        const auto pass = sized<talus_vulkan_pass>(
            {.color_format = color, .depth_format = depth, .stencil_format = stencil});
        return talus_renderer_create(world, &host.device, &pass, &settings, renderer.place());
    };
    const std::int32_t rgba8 = VK_FORMAT_R8G8B8A8_SRGB;
    const std::int32_t d32 = VK_FORMAT_D32_SFLOAT;
    expect_refusal(create(d32, rgba8, 0), "colour");
    expect_refusal(create(99'999, d32, 0), "colour");
    expect_refusal(create(rgba8, rgba8, 0), "depth");
    expect_refusal(create(rgba8, VK_FORMAT_S8_UINT, 0), "depth");
    expect_refusal(create(rgba8, d32, d32), "stencil");
    ASSERT_OK(create(rgba8, VK_FORMAT_D32_SFLOAT_S8_UINT, VK_FORMAT_D32_SFLOAT_S8_UINT));

    CView view;
    auto caster =
        sized<talus_vulkan_caster>({.depth_format = rgba8, .width_px = 1, .height_px = 1, .pixel_error = 4});
    ASSERT_OK(talus_camera_clip_from_world(&host.camera, nullptr, caster.clip_from_world));
    ASSERT_OK(talus_view_create(renderer, view.place()));
    ASSERT_OK(talus_view_set_caster(view, &caster));
    for (int frame = 0; frame < 2; ++frame) expect_refusal(host.draw(view), "depth");
}

TEST(CMisuse, ANewerStructIsTakenUnlessItUsesItsNewFields) {
    const CWorld world = Ramp().world();
    struct {
        talus_crater known;
        double added;
    } newer{{.struct_size = sizeof newer}, 5};
    ASSERT_OK(talus_crater_defaults(&newer.known));
    newer.known.radius_m = newer.known.depth_m = 8;
    EXPECT_OK(talus_edit_crater(world, &newer.known, nullptr));
    newer.added = 5;
    EXPECT_EQ(talus_edit_crater(world, &newer.known, nullptr), TALUS_ERROR_UNSUPPORTED);
}

TEST(CMisuse, BadValuesAreNamedAndChangeNothing) {
    const CWorld world = Ramp().world();
    const auto brush = sized<talus_brush>({.tool = 7});
    EXPECT_EQ(talus_edit_brush(world, &brush, nullptr), TALUS_ERROR_ARGUMENT);
    // As a byte it would be a known one.
    EXPECT_EQ(talus_query_rays(world, nullptr, 0, 256, nullptr), TALUS_ERROR_ARGUMENT);
    const auto stamp = sized<talus_stamp>({.width = -2, .height = -2});
    EXPECT_EQ(talus_edit_stamp(world, &stamp, nullptr), TALUS_ERROR_FAILED);
    const auto crater = sized<talus_crater>({.radius_m = NAN});
    EXPECT_EQ(talus_edit_crater(world, &crater, nullptr), TALUS_ERROR_FAILED);
    EXPECT_EQ(info_of(world).revision, 0);

    // Another thread's failure leaves this one's message, and a long one is cut between two characters.
    std::thread([] {
        std::string path;
        for (int i = 0; i < 600; ++i) path += "ü";
        for (const std::string& name : {path, "a" + path}) {
            CWorld absent;
            EXPECT_EQ(talus_world_open(name.c_str(), nullptr, absent.place()), TALUS_ERROR_FAILED);
            EXPECT_THAT(talus_error_message(), testing::EndsWith("üü"));
        }
    }).join();
    EXPECT_THAT(talus_error_message(), testing::HasSubstr("radius"));
}

TEST(CDepthRange, IsRefusedIfItEndsBeforeTheNearPlane) {
    const talus_camera camera = overhead_camera();
    const talus_depth_range range{.far_m = camera.near_m / 2};
    std::array<double, 16> matrix{};
    EXPECT_EQ(talus_camera_clip_from_world(&camera, &range, matrix.data()), TALUS_ERROR_FAILED);
    EXPECT_THAT(talus_error_message(), testing::HasSubstr("far plane"));
}

}  // namespace
}  // namespace talus::test
