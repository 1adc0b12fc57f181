// Direct3D 12 draws what Vulkan does, within the tolerance that docs/guides/hosting.md states.
#include <gtest/gtest.h>

#include "d3d12/offscreens.hpp"
#include "model/shapes.hpp"
#include "probe_material.hpp"
#include "render/kept_light.hpp"
#include "support/appearances.hpp"
#include "support/random_edits.hpp"

namespace talus::test {
namespace {

constexpr int most_color_difference = 2;  // Of 255.
constexpr double most_distance_share = 1e-4;
constexpr double most_unlike_share = 1e-3;   // Of the pixels, where rounding decides an outline.
constexpr glm::ivec2 likeness_px{203, 115};  // Neither fills a row's padding.

bool is_alike_at(std::size_t pixel, const Picture& picture, const Picture& expected) {
    for (std::size_t byte = 4 * pixel; byte < 4 * pixel + 4; ++byte)
        if (std::abs(picture.color[byte] - expected.color[byte]) > most_color_difference) return false;
    if (!expected.surface.empty() && picture.surface[pixel].layer != expected.surface[pixel].layer)
        return false;
    if (!expected.motion_px.empty() &&
        glm::distance(picture.motion_px[pixel], expected.motion_px[pixel]) > 0.01)
        return false;
    if (expected.distance_m.empty()) return true;
    const double distance_m = expected.distance_m[pixel];
    return std::abs(picture.distance_m[pixel] - distance_m) <= most_distance_share * distance_m;
}

void expect_alike(const Picture& picture, const Picture& expected) {
    ASSERT_EQ(picture.size_px, expected.size_px);
    const auto counts = [](const Picture& of) {
        return std::array{of.statistics.triangles,
                          of.statistics.hidden_triangles,
                          of.statistics.water_triangles,
                          of.statistics.model_triangles,
                          of.distance_m.size(),
                          of.surface.size(),
                          of.motion_px.size()};
    };
    ASSERT_EQ(counts(picture), counts(expected));
    EXPECT_EQ(picture.statistics.path, expected.statistics.path);
    const std::size_t pixels = expected.color.size() / 4;
    double unlike = 0;
    for (std::size_t pixel = 0; pixel < pixels; ++pixel)
        unlike += is_alike_at(pixel, picture, expected) ? 0 : 1;
    EXPECT_LE(unlike, most_unlike_share * static_cast<double>(pixels));
    EXPECT_LE(std::ranges::count(expected.distance_m, 0.0f), 3 * pixels / 4);
}

class BothApis {
public:
    explicit BothApis(const LiveWorld& world)
        : both_{make_direct3d(world), must(vulkan::Offscreen::create(world))} {}

    void furnish(const std::optional<Water>& water, std::span<const Instance> instances,
                 const MaterialConstants& constants = {}) {
        for (BasicOffscreen& offscreen : both_) {
            offscreen.set_water(water);
            offscreen.set_instances(instances);
            offscreen.set_material_constants(constants);
            offscreen.set_time(0.6);
        }
    }

    /// Returns Direct3D's.
    Picture compare(const Camera& camera, const Look& look = {}, const RenderSettings& settings = {}) {
        SCOPED_TRACE(testing::Message()
                     << settings.path << ", " << name_of(settings.detail.lod) << ", " << name_of(look.show));
        for (BasicOffscreen& offscreen : both_) must(offscreen.change(settings));
        Picture picture = must(both_[0].render(camera, look));
        expect_alike(picture, must(both_[1].render(camera, look)));
        return picture;
    }

private:
    std::array<BasicOffscreen, 2> both_;
};

double stripes(int x, int y, int channel) {
    return 0.5 + 0.4 * std::sin(0.2 * x * (channel + 1) + 0.4 * y);
}

AppearanceSettings striped_layers() {
    AppearanceSettings appearance = stony_slopes();
    appearance.layers[0].albedo = make_bitmap({64, 64}, 3, stripes);
    appearance.layers[0].normal = make_bitmap({64, 64}, 3, stripes);
    appearance.layers.push_back({.style = {.color = {0.6, 0.2, 0.1}}, .control = ControlChannel{}});
    appearance.control_maps = {make_bitmap({40, 40}, 1, stripes)};
    return appearance;
}

/// Layers, long shadows, a lake, and in it a textured ball and a bar that bends.
class Direct3DScene : public testing::Test {
protected:
    Direct3DScene() {
        ModelSource ball = uv_sphere();
        ball.materials = {{.albedo = make_bitmap({32, 24}, 3, stripes)}};
        ball.parts[0].material = 0;
        std::array instances{at_factor(ball, 3, PatchShape::phong), at_factor(bending_bar(), 2)};
        instances[0].position_m = {62, 22, 70};
        instances[1].position_m = {80, 14, 58};
        instances[1].playback = {0};
        for (Instance& instance : instances) instance.scale_m = 7;
        both.furnish(must(Water::create(live.now(), {.level_m = 14})), instances);
    }

    LiveWorld live{covered(make_world({130, 120}, rough_hills(30)), striped_layers())};
    BothApis both{live};
    const Camera camera = camera_at({25, 45, 25}, {75, 10, 70}, 60, likeness_px);
    const Look evening{.sun_azimuth_degrees = 100, .sun_elevation_degrees = 20};
};

TEST_F(Direct3DScene, IsVulkansOnEachPath) {
    for (const Path path : all_paths) {
        const Picture picture = both.compare(camera, evening,
                                             {.pixel_error = 2,
                                              .path = path,
                                              .fxaa = true,
                                              .sharpen = 0.25,
                                              .surface_images = true,
                                              .motion_vectors = true});
        for (const int label : {0, water_label, model_label})
            EXPECT_GT(std::ranges::count(picture.surface, label, &SurfacePixel::layer), 200) << label;
    }
}

TEST_F(Direct3DScene, IsVulkansUnderForwardShadingAndAnOverlay) {
    const RenderSettings forward{.pixel_error = 2, .path = Path::grid, .shading = Shading::forward};
    both.compare(camera, evening, forward);
    RenderSettings multisampled = forward;
    multisampled.samples = 4;
    both.compare(camera, plain, multisampled);
    both.compare(camera, {.show = Show::levels}, {.pixel_error = 2, .path = Path::compute});
}

TEST(Direct3DPicture, IsVulkansWithAHostsMaterial) {
    const World slope = make_world({65, 65, {8, 8}}, [](int x, int) { return 500 - 6.0 * x; });
    BothApis both{LiveWorld(slope)};
    const Camera camera = camera_at({316, 388, 256}, {256, 308, 256}, 60, likeness_px);
    MaterialConstants constants{{{0, 0, 1 / 256.0, -0.5}}};
    constants[7].w = 256;
    both.furnish({}, {}, constants);
    const Picture changed =
        both.compare(camera, {.show = Show::albedo}, {.surface_images = true, .material = &probe_material});
    EXPECT_NEAR(static_cast<double>(std::ranges::count(changed.surface, 9, &SurfacePixel::layer)),
                likeness_px.x * likeness_px.y / 2.0, 500);
}

TEST(Direct3DPicture, IsVulkansWithLongShadowsAndEachKindOfRule) {
    const World world = hills();
    BothApis both{LiveWorld(world)};
    const Camera camera = camera_at(above(world, {200, 300}, 260), {1500, 100, 1400}, 60, likeness_px);
    both.compare(camera, {.sun_azimuth_degrees = 100, .sun_elevation_degrees = 12});
    // From head height, where shadows pass from one cascade to the next.
    both.compare(camera_at(above(world, {1500, 1400}, 2), above(world, {1560, 1440}, 0), 60, likeness_px),
                 {.sun_azimuth_degrees = 300, .sun_elevation_degrees = 14, .show = Show::shadow});
    both.compare(camera, {.show = Show::error}, {.detail = {.morph = true, .max_triangles = 15'000}});
    both.compare(camera, {.show = Show::factors},
                 {.detail = {.lod = Lod::edge, .factors = {.spacing = FactorSpacing::fractional_odd}}});
    both.compare(camera, {.show = Show::levels}, {.detail = {.lod = Lod::chunks}});
}

TEST(Direct3DPicture, WithKeptLightIsThatOfAFreshView) {
    expect_kept_light_as_fresh([](const LiveWorld& world) {
        return make_direct3d(world, {.loading = Loading::background, .max_uploads_per_frame = 4});
    });
}

TEST(Direct3DPicture, IsVulkansWithTexturedLayersAfterEditsOfEveryKind) {
    LiveWorld live(covered(make_world({330, 270}, rough_hills(30)), striped_layers()));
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
