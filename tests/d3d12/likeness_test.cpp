// Direct3D 12 draws what Vulkan's tessellation path does.
#include <gtest/gtest.h>

#include "d3d12/offscreens.hpp"
#include "support/appearances.hpp"
#include "support/random_edits.hpp"

namespace talus::test {
namespace {

constexpr int most_color_difference = 2;  // Of 255.
constexpr double most_distance_share = 1e-4;
constexpr double most_unlike_share = 1e-3;   // Of the pixels, where rounding decides an outline.
constexpr glm::ivec2 likeness_px{203, 115};  // Neither fills a row's padding.

void expect_alike(const Picture& picture, const Picture& expected) {
    ASSERT_EQ(picture.size_px, expected.size_px);
    EXPECT_EQ(picture.statistics.triangles, expected.statistics.triangles);
    double unlike = 0;
    double drawn = 0;
    for (std::size_t pixel = 0; pixel < expected.distance_m.size(); ++pixel) {
        const double distance_m = expected.distance_m[pixel];
        bool is_alike = std::abs(picture.distance_m[pixel] - distance_m) <= most_distance_share * distance_m;
        for (std::size_t byte = 4 * pixel; byte < 4 * pixel + 4; ++byte)
            is_alike =
                is_alike && std::abs(picture.color[byte] - expected.color[byte]) <= most_color_difference;
        unlike += is_alike ? 0 : 1;
        drawn += distance_m > 0 ? 1 : 0;
    }
    const double pixels = expected.size_px.x * expected.size_px.y;
    EXPECT_LE(unlike, most_unlike_share * pixels);
    EXPECT_GT(drawn, pixels / 4);
}

class BothApis {
public:
    explicit BothApis(const LiveWorld& world)
        : direct3d_(make_direct3d(world)), vulkan_(must(vulkan::Offscreen::create(world))) {}

    void compare(const Camera& camera, const Look& look = {}, const Detail& detail = {}) {
        SCOPED_TRACE(std::string(name_of(detail.lod)) + ", " + name_of(look.show));
        must(direct3d_.change({.detail = detail}));
        must(vulkan_.change({.path = detail.lod == Lod::chunks ? Path::grid : Path::tessellation,
                             .occlusion_culling = false,
                             .detail = detail}));
        expect_alike(must(direct3d_.render(camera, look)), must(vulkan_.render(camera, look)));
    }

private:
    d3d12::Offscreen direct3d_;
    vulkan::Offscreen vulkan_;
};

TEST(Direct3DPicture, IsVulkansWithLongShadowsAndEachKindOfRule) {
    const World world = hills();
    BothApis both{LiveWorld(world)};
    const Camera camera = camera_at(above(world, {200, 300}, 260), {1500, 100, 1400}, 60, likeness_px);
    both.compare(camera, {.sun_azimuth_degrees = 100, .sun_elevation_degrees = 12});
    // From head height, where shadows pass from one cascade to the next.
    both.compare(camera_at(above(world, {1500, 1400}, 2), above(world, {1560, 1440}, 0), 60, likeness_px),
                 {.sun_azimuth_degrees = 300, .sun_elevation_degrees = 14, .show = Show::shadow});
    both.compare(camera, {.show = Show::error}, {.morph = true, .max_triangles = 15'000});
    both.compare(camera, {.show = Show::factors},
                 {.lod = Lod::edge, .factors = {.spacing = FactorSpacing::fractional_odd}});
    both.compare(camera, {.show = Show::levels}, {.lod = Lod::chunks});
}

TEST(Direct3DPicture, IsVulkansWithTexturedLayersAfterEditsOfEveryKind) {
    AppearanceSettings appearance = stony_slopes();
    const auto stripes = [](int x, int y, int channel) {
        return 0.5 + 0.4 * std::sin(0.2 * x * (channel + 1) + 0.4 * y);
    };
    appearance.layers[0].albedo = make_bitmap({64, 64}, 3, stripes);
    appearance.layers[0].normal = make_bitmap({64, 64}, 3, stripes);
    appearance.layers.push_back({.style = {.color = {0.6, 0.2, 0.1}}, .control = ControlChannel{}});
    appearance.control_maps = {make_bitmap({40, 40}, 1, stripes)};
    LiveWorld live(covered(make_world({330, 270}, rough_hills(30)), appearance));
    must(live.apply(Hole{{235, 230}, 4}));
    BothApis both(live);
    const Camera camera = camera_at({200, 75, 190}, {256, 0, 256}, 70, likeness_px);
    both.compare(camera);

    must(live.apply(Crater{{256, 256}, 20, 6}));
    must(live.apply(Paint{{{225, 240}, 10}, 2}));
    must(live.apply(Hole{{260, 220}, 5}));
    RandomEdits edits(live.now().info(), 2, 25);
    for (int count = 0; count < 8; ++count) {
        must(live.apply(edits.next()));
        if (live.now().info().max_m > 70) must(live.undo());
    }
    both.compare(camera);
}

}  // namespace
}  // namespace talus::test
