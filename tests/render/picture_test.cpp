// What `Offscreen` gives, against analytic answers and against itself.
#include <algorithm>
#include <cmath>
#include <set>

#include <gmock/gmock.h>
#include <glm/geometric.hpp>

#include "render/drawing.hpp"
#include "talus/viewpoints.hpp"

namespace talus::test {
namespace {

using testing::HasSubstr;

bool same_pixels(const Picture& a, const Picture& b) {
    return a.color == b.color && a.distance_m == b.distance_m;
}

glm::dvec3 color_at(const Picture& picture, int x, int y) {
    const std::uint8_t* pixel = &picture.color[4 * (static_cast<std::size_t>(y) * picture.size_px.x + x)];
    return glm::dvec3(pixel[0], pixel[1], pixel[2]) / 255.0;
}

std::vector<Camera> hard_cameras(const World& world, int count) {
    std::vector<Camera> cameras;
    for (auto [name, view] : must(hard_viewpoints(world, count, 7))) {
        view.size_px = small_px;
        cameras.push_back(must(make_camera(view)));
    }
    return cameras;
}

class EveryPath : public testing::TestWithParam<Path> {};

TEST_P(EveryPath, GivesTheDistanceToASlope) {
    // y = x / 4, which ends at x = 2560.
    const World world = make_world({257, 257, {10, 10}}, [](int x, int) { return 2.5 * x; });
    const Camera camera = camera_at({1000, 400, 1280}, {1200, 0, 1200});
    for (const DepthKind kind : {DepthKind::ray, DepthKind::planar}) {
        const Picture picture = must(make_offscreen(world, {.path = GetParam()}, kind).render(camera, plain));
        EXPECT_EQ(picture.statistics.path, GetParam());
        EXPECT_EQ(picture.depth_kind, kind);
        double worst = 0;
        for (int y = 0; y < small_px.y; ++y) {
            for (int x = 0; x < small_px.x; ++x) {
                const glm::dvec3 ray = camera.ray({x + 0.5, y + 0.5});
                const double planar_m = (400 - 250) / (ray.x / 4 - ray.y);
                const double expected_m = kind == DepthKind::ray ? planar_m * glm::length(ray) : planar_m;
                worst = std::max(worst, std::abs(picture.distance_m[y * small_px.x + x] / expected_m - 1));
            }
        }
        EXPECT_LT(worst, 1e-4);
    }
}

TEST_P(EveryPath, RepeatsWhateverWasDrawnBefore) {
    // The pool holds only a few of this world's tiles, so they come and go.
    const World world = make_world({1000, 900, {5, 5}}, rough_hills(500));
    const std::vector<Camera> cameras = hard_cameras(world, 6);
    vulkan::Offscreen offscreen =
        make_offscreen(world, {.memory_bytes = min_memory_bytes, .path = GetParam()});
    std::vector<Picture> pictures(cameras.size());
    std::ranges::transform(cameras, pictures.begin(),
                           [&](const Camera& camera) { return must(offscreen.render(camera)); });
    must(offscreen.render(camera_at({0, 900, 0}, {900, 0, 900}, 60, {77, 201})));
    int uploads = 0;
    for (std::size_t i = cameras.size(); i-- > 0;) {
        const Picture again = must(offscreen.render(cameras[i]));
        EXPECT_TRUE(same_pixels(again, pictures[i])) << i;
        uploads += again.statistics.uploaded_tiles;
    }
    EXPECT_GT(uploads, 0);
}

TEST_P(EveryPath, LosesNoPixelToOcclusionCullingAfterAnyJump) {
    const World world = hills();
    vulkan::Offscreen culling = make_offscreen(world, {.path = GetParam()});
    vulkan::Offscreen whole = make_offscreen(world, {.path = GetParam(), .occlusion_culling = false});
    std::vector<Camera> cameras = hard_cameras(world, 24);
    cameras.push_back(camera_at(above(world, {1500, 1400}, -5), {100, 300, 100}));
    cameras.push_back(camera_at(above(world, {1500, 1400}, 0.001), {100, 0, 100}, 150));
    std::uint64_t hidden = 0;
    for (std::size_t i = 0; i < cameras.size(); ++i) {
        const Picture culled = must(culling.render(cameras[i], plain));
        const Picture expected = must(whole.render(cameras[i], plain));
        EXPECT_TRUE(same_pixels(culled, expected)) << i;
        EXPECT_EQ(culled.statistics.triangles + culled.statistics.hidden_triangles,
                  expected.statistics.triangles);
        hidden += culled.statistics.hidden_triangles;
    }
    EXPECT_GT(hidden, 50'000);
}

// This is also what runs a GPU's shaders on a software driver.
TEST_P(EveryPath, GivesTheSamePictureUnderEitherTuning) {
    for (const auto& [name, shape, height_m] : hard_terrains()) {
        if (name != "oblong" && (GetParam() != Path::compute || (name != "needle" && name != "plane")))
            continue;
        const World world = make_world(shape, height_m);
        vulkan::Offscreen for_gpu = make_offscreen(world, {.path = GetParam(), .tuning = Tuning::gpu});
        vulkan::Offscreen for_cpu = make_offscreen(world, {.path = GetParam(), .tuning = Tuning::cpu});
        for (const Camera& camera : hard_cameras(world, 8)) {
            const Look look = name == "oblong" && GetParam() == Path::compute ? Look() : plain;
            const Picture a = must(for_gpu.render(camera, look));
            const Picture b = must(for_cpu.render(camera, look));
            EXPECT_EQ(a.statistics.triangles, b.statistics.triangles) << name;
            EXPECT_TRUE(a.distance_m == b.distance_m) << name;
            // A shader encodes one of them as sRGB, and the driver the other.
            EXPECT_TRUE(std::ranges::equal(a.color, b.color, [](int x, int y) {
                return std::abs(x - y) <= 1;
            })) << name;
        }
    }
}

INSTANTIATE_TEST_SUITE_P(Paths, EveryPath, testing::ValuesIn(all_paths), testing::PrintToStringParamName());

TEST(Normals, AreThoseOfABowlAcrossTilesAndLevels) {
    const glm::dvec2 centre_m(1200, 1500);
    const World world = make_world({601, 601, {4, 5}}, [&](int x, int z) {
        const glm::dvec2 offset_m = glm::dvec2(4 * x, 5 * z) - centre_m;
        return glm::dot(offset_m, offset_m) / 4000;
    });
    // So coarse that normals from the triangles would be far out.
    vulkan::Offscreen offscreen = make_offscreen(world, {.pixel_error = 4});
    const Camera camera = camera_at({700, 500, 900}, {1200, 0, 1500});
    const Picture picture = must(offscreen.render(camera, {.show = Show::normals}));
    double worst = 0;
    int compared = 0;
    for (int y = 0; y < small_px.y; ++y) {
        for (int x = 0; x < small_px.x; ++x) {
            const double distance_m = picture.distance_m[y * small_px.x + x];
            const glm::dvec3 at_m =
                camera.eye_m + glm::normalize(camera.ray({x + 0.5, y + 0.5})) * distance_m;
            const glm::dvec2 offset_m = glm::dvec2(at_m.x, at_m.z) - centre_m;
            if (distance_m == 0 || glm::length(offset_m) > 1100) continue;
            const glm::dvec3 expected = glm::normalize(glm::dvec3(-offset_m.x, 2000, -offset_m.y));
            worst = std::max(worst, glm::distance(2.0 * color_at(picture, x, y) - 1.0, expected));
            ++compared;
        }
    }
    EXPECT_GT(compared, 20'000);
    EXPECT_LT(worst, 0.015);  // Eight bits alone allow 0.007.
}

TEST(Sun, LightsTheSlopeThatFacesIt) {
    const World ridge =
        make_world({65, 65, {10, 10}}, [](int x, int) { return 300 - 6.0 * std::abs(x - 32); });
    vulkan::Offscreen offscreen = make_offscreen(ridge);
    const Camera down = camera_at({320, 500, 320}, {320, 0, 320});
    for (const double azimuth_degrees : {90, 270}) {
        const Picture picture = must(offscreen.render(down, {.sun_azimuth_degrees = azimuth_degrees}));
        const double east_over_west = color_at(picture, 220, 90).g - color_at(picture, 100, 90).g;
        EXPECT_GT(azimuth_degrees == 90 ? east_over_west : -east_over_west, 0.15);
    }
}

TEST(PickedViewpoint, ShowsGroundOnMapsOfAnyShape) {
    for (const GridShape& shape :
         {GridShape{2, 2, {1, 1}}, {5000, 2, {1, 1}}, {3, 4000, {30, 30}}, {900, 100, {5, 5}}}) {
        const World world = make_world(shape, rough_hills(10 * shape.spacing_m.x));
        LookAt view = must(pick_viewpoint(world));
        view.size_px = small_px;
        const Picture picture = must(make_offscreen(world).render(must(make_camera(view)), plain));
        EXPECT_LT(std::ranges::count(picture.distance_m, 0.0f), small_px.x * small_px.y * 0.95)
            << shape.width;
    }
}

TEST(Sky, IsBlueOrLeftToTheHost) {
    vulkan::Offscreen offscreen = make_offscreen(hills());
    const Camera up = camera_at({1500, 500, 1400}, {1500, 900, 1300});
    const Picture with_sky = must(offscreen.render(up));
    EXPECT_GT(color_at(with_sky, 160, 90).b, color_at(with_sky, 160, 90).r + 0.15);
    EXPECT_THAT(with_sky.distance_m, testing::Each(0));
    EXPECT_THAT(must(offscreen.render(up, {.sky = false})).color, testing::Each(0));
}

TEST(ForwardShading, LooksLikeDeferredShading) {
    const World world = hills();
    const Camera camera = camera_at({200, 600, 300}, {2000, 300, 2000});
    const Picture deferred = must(make_offscreen(world, {.path = Path::grid}).render(camera));
    for (const Path path : {Path::grid, Path::tessellation}) {
        const Picture forward =
            must(make_offscreen(world, {.path = path, .shading = Shading::forward}).render(camera));
        double sum = 0;
        for (std::size_t i = 0; i < forward.color.size(); ++i)
            sum += std::abs(forward.color[i] - deferred.color[i]);
        EXPECT_LT(sum / static_cast<double>(forward.color.size()), 0.5) << path;
    }
}

TEST(ForwardShading, SmoothsTheOutlineUnderMsaaAndLeavesNoGapInside) {
    const World world = hills();
    const Camera camera = camera_at({1500, 450, 1400}, {2500, 400, 2500});
    const Picture unsmoothed = must(make_offscreen(world).render(camera, plain));
    for (const Path path : {Path::grid, Path::tessellation}) {
        const Picture picture =
            must(make_offscreen(world,
                                {.path = path, .shading = Shading::forward, .samples = VK_SAMPLE_COUNT_4_BIT})
                     .render(camera, plain));
        EXPECT_TRUE(picture.distance_m.empty());
        // With no sky, alpha is the share of the samples that the ground covers.
        std::set<int> coverages;
        for (int x = 0; x < small_px.x; ++x) {
            int rows_of_ground = 0;
            for (int pixel = x; pixel < small_px.x * small_px.y; pixel += small_px.x) {
                const int samples = (picture.color[4 * pixel + 3] + 32) / 64;
                coverages.insert(samples);
                rows_of_ground += unsmoothed.distance_m[pixel] > 0 ? 1 : 0;
                ASSERT_TRUE(samples == 4 || rows_of_ground < 4) << path << " " << pixel;
            }
        }
        EXPECT_THAT(coverages, testing::ElementsAre(0, 1, 2, 3, 4)) << path;
    }
}

TEST(Overlap, GivesTheSameFramesInOrder) {
    const World world = hills();
    std::vector<Camera> cameras = hard_cameras(world, 7);
    cameras[3] = camera_at({0, 900, 0}, {900, 0, 900}, 60, {77, 201});
    vulkan::Offscreen one_by_one = make_offscreen(world);
    vulkan::Offscreen overlapped = make_offscreen(world);
    Picture picture;
    std::size_t submitted = 0;
    for (const Camera& camera : cameras) {
        while (submitted < cameras.size() &&
               overlapped.pending_frames() < vulkan::Offscreen::max_pending_frames)
            must(overlapped.submit(cameras[submitted++]));
        must(overlapped.receive(picture));
        const Picture expected = must(one_by_one.render(camera));
        EXPECT_TRUE(same_pixels(picture, expected));
        EXPECT_EQ(picture.statistics.frame, expected.statistics.frame);
        EXPECT_EQ(picture.statistics.triangles, expected.statistics.triangles);
    }
}

TEST(Overlap, RefusesCallsOutOfTurnAndCarriesOn) {
    vulkan::Offscreen offscreen = make_offscreen(hills());
    const Camera camera = camera_at({0, 900, 0}, {900, 0, 900});
    Picture picture;
    EXPECT_THAT(error_of(offscreen.receive(picture)), HasSubstr("no frame is pending"));
    EXPECT_THAT(error_of(offscreen.submit(camera, {.sun_elevation_degrees = NAN})), HasSubstr("sun"));
    for (int i = 0; i < vulkan::Offscreen::max_pending_frames; ++i) must(offscreen.submit(camera, plain));
    EXPECT_THAT(error_of(offscreen.submit(camera)), HasSubstr("receive one first"));
    EXPECT_THAT(error_of(offscreen.render(camera)), HasSubstr("receive them first"));
    while (offscreen.pending_frames() > 0) must(offscreen.receive(picture));
    EXPECT_TRUE(same_pixels(picture, must(offscreen.render(camera, plain))));
}

}  // namespace
}  // namespace talus::test
