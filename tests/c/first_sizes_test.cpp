// A program that was compiled against the first release must work with every later library. The numbers here
// are that release's, on 64-bit machines, and never change.
#include <set>
#include <span>
#include <sstream>

#include "c/vulkan_host.hpp"
#include "support/files.hpp"

namespace talus::test {
namespace {

// clang-format off
#define TALUS_SIZED_STRUCTS(X)                                                                               \
    X(world_settings, 48) X(heightmap, 40) X(mountains, 24) X(world_info, 96) X(mesh, 64) X(change, 48)      \
    X(crater, 56) X(brush, 64) X(stamp, 80) X(road, 40) X(camera, 112) X(look_at, 96) X(look, 128)           \
    X(render_settings, 64) X(statistics, 80) X(offscreen_settings, 16) X(picture, 32) X(vulkan_device, 32)   \
    X(vulkan_pass, 48) X(vulkan_caster, 168) X(vulkan_shadows, 40) X(vulkan_targets, 32) X(frame, 40)
#define TALUS_FROZEN_STRUCTS(X)                                                                              \
    X(xz, 16) X(vec3, 24) X(quat, 32) X(region, 32) X(ground_height, 16) X(ground_point, 48) X(ray, 56)      \
    X(ray_hit, 64) X(sight_line, 48) X(sight, 2) X(sweep, 64) X(sweep_hit, 72) X(depth_range, 16)            \
    X(light, 64) X(bytes, 16)
// clang-format on

template <class Struct>
constexpr std::size_t first_bytes = 0;
#define TALUS_PIN(name, bytes) \
    template <>                \
    constexpr std::size_t first_bytes<talus_##name> = bytes;
TALUS_SIZED_STRUCTS(TALUS_PIN)

/// A struct as the first release had it. The memory after it is the host's, and holds nonsense.
template <class Struct>
class First {
public:
    explicit First(const Struct& value = {}) : own_(value) {
        own_.struct_size = first_bytes<Struct>;
        std::ranges::fill(later_fields(), nonsense);
    }
    First(const First&) = delete;
    First& operator=(const First&) = delete;
    ~First() {
        EXPECT_EQ(own_.struct_size, first_bytes<Struct>);
        EXPECT_THAT(later_fields(), testing::Each(nonsense)) << "the library wrote past the struct";
    }

    operator Struct*() { return &own_; }
    Struct* operator->() { return &own_; }

private:
    static constexpr std::uint8_t nonsense = 0xA5;

    std::span<std::uint8_t> later_fields() {
        return std::span(reinterpret_cast<std::uint8_t*>(&own_), sizeof own_).subspan(first_bytes<Struct>);
    }

    Struct own_;
};

TEST(CFirstSizes, ArePinnedForEveryStruct) {
    std::set<std::string> pinned;
#define TALUS_MAY_GROW(name, bytes) \
    pinned.insert(#name);           \
    static_assert(sizeof(talus_##name) >= (bytes) && sizeof(talus_##name) % 8 == 0);
#define TALUS_MAY_NOT(name, bytes) \
    pinned.insert(#name);          \
    static_assert(sizeof(talus_##name) == (bytes));
    TALUS_SIZED_STRUCTS(TALUS_MAY_GROW)
    TALUS_FROZEN_STRUCTS(TALUS_MAY_NOT)

    std::set<std::string> declared;
    std::istringstream header(read_file(fixture("../../include/talus/talus.h")));
    const std::string start = "typedef struct talus_";
    for (std::string line; std::getline(header, line);)
        if (line.starts_with(start) && line.ends_with(" {"))
            declared.insert(line.substr(start.size(), line.size() - start.size() - 2));
    EXPECT_EQ(pinned, declared);
}

TEST(CFirstSizes, MakeAndEditWorlds) {
    First<talus_world_settings> settings;
    ASSERT_OK(talus_world_settings_defaults(settings));
    CWorld mountains;
    ASSERT_OK(talus_world_generate(First<talus_mountains>({.samples = 9, .spacing_m = 2}), settings,
                                   mountains.place()));
    First<talus_world_info> info;
    ASSERT_OK(talus_world_get_info(mountains, info));
    EXPECT_EQ(info->width, 9);

    // Its heightmap cannot say what becomes of voids, so it gets the default.
    std::vector<float> heights_m(std::size_t{33} * 33, 5);
    heights_m[0] = heights_m[16 * 33 + 16] = NAN;
    CWorld world;
    ASSERT_OK(talus_world_from_heights(
        First<talus_heightmap>(
            {.width = 33, .height = 33, .spacing_m = {2, 2}, .heights_m = heights_m.data()}),
        settings, world.place()));
    EXPECT_TRUE(std::isnan(ground_m(world, {0, 0})));
    EXPECT_NEAR(ground_m(world, {32, 32}), 5, 1e-3);

    First<talus_change> change;
    First<talus_crater> crater;
    ASSERT_OK(talus_crater_defaults(crater));
    crater->centre_m = {10, 10};
    crater->radius_m = crater->depth_m = 4;
    ASSERT_OK(talus_edit_crater(world, crater, change));
    EXPECT_NEAR(ground_m(world, {10, 10}), 1, 1e-3);

    First<talus_brush> brush;
    ASSERT_OK(talus_brush_defaults(brush));
    brush->centre_m = {50, 10};
    brush->radius_m = brush->height_m = 4;
    ASSERT_OK(talus_edit_brush(world, brush, change));
    EXPECT_NEAR(ground_m(world, {50, 10}), 9, 1e-3);
    brush->tool = TALUS_TOOL_PAINT;
    ASSERT_OK(talus_edit_brush(world, brush, change));

    ASSERT_OK(talus_edit_stamp(
        world,
        First<talus_stamp>(
            {.width = 2, .height = 2, .heights_m = &heights_m[1], .centre_m = {10, 30}, .extent_m = {8, 8}}),
        change));
    EXPECT_NEAR(ground_m(world, {10, 30}), 10, 1e-3);

    const std::array<talus_vec3, 2> points_m{{{8, 2, 50}, {40, 2, 50}}};
    ASSERT_OK(talus_edit_road(
        world, First<talus_road>({.point_count = 2, .points_m = points_m.data(), .width_m = 4, .paints = 1}),
        change));
    EXPECT_NEAR(ground_m(world, {20, 50}), 2, 1e-3);
    EXPECT_EQ(change->revision, 5);

    const talus_region level{{40, 24}, {56, 40}};
    CCollider collider;
    ASSERT_OK(talus_collider_create(world, &level, 0.1, collider.place()));
    First<talus_mesh> mesh;
    ASSERT_OK(talus_collider_get_mesh(collider, mesh));
    EXPECT_NEAR(mesh->origin_m.y + mesh->vertices_m[1], 5, 1e-3);
}

TEST(CFirstSizes, Draw) {
    const CWorld world = Ramp().world();
    First<talus_camera> camera;
    ASSERT_OK(talus_camera_look_at(First<talus_look_at>({.width_px = side_px,
                                                         .height_px = side_px,
                                                         .eye_m = overhead_m,
                                                         .target_m = {32, 0, 32},
                                                         .fov_degrees = 1}),
                                   camera));
    First<talus_look> look;
    ASSERT_OK(talus_look_defaults(look));
    ASSERT_OK(talus_world_get_look(world, look));
    look->show = TALUS_SHOW_PLAIN;
    ASSERT_OK(talus_render_settings_defaults(First<talus_render_settings>()));
    First settings(light_settings());

    COffscreen offscreen;
    First<talus_picture> picture;
    First<talus_statistics> statistics;
    ASSERT_OK(talus_offscreen_create(world, First<talus_offscreen_settings>(), settings, offscreen.place()));
    ASSERT_OK(talus_offscreen_submit(offscreen, camera, look));
    ASSERT_OK(talus_offscreen_receive(offscreen, picture, statistics));
    EXPECT_NEAR(picture->distance_m[0], 40, 0.1);

    VulkanHost host;
    CRenderer renderer;
    CView view;
    ASSERT_OK(talus_renderer_create(world, First(host.device), First(host.pass), settings, renderer.place()));
    ASSERT_OK(talus_view_create(renderer, view.place()));
    First<talus_vulkan_caster> caster({.depth_format = VK_FORMAT_D32_SFLOAT, .width_px = 4, .height_px = 4});
    ASSERT_OK(talus_view_set_caster(view, caster));
    ASSERT_OK(talus_view_set_shadows(
        view, First<talus_vulkan_shadows>({.map_count = 1, .clip_from_world = caster->clip_from_world})));
    ASSERT_OK(talus_view_set_caster(view, nullptr));
    ASSERT_OK(talus_view_set_shadows(view, nullptr));
    ASSERT_OK(talus_view_prepare(view, host.submission.begin(), First(host.frame), camera, look));
    host.finish_frame();
    ASSERT_OK(talus_view_get_statistics(view, host.frame.finished, statistics));
    EXPECT_GT(statistics->tiles, 0);
}

}  // namespace
}  // namespace talus::test
