#include <gmock/gmock.h>

#include "model/shapes.hpp"
#include "render/drawing.hpp"

namespace talus::test {
namespace {

/// 200 m square, and level at 0.
World yard() {
    return make_world({21, 21, {10, 10}}, [](int, int) { return 0.0; });
}

Instance placed(const ModelSource& source, glm::dvec3 position_m, double factor,
                PatchShape shape = PatchShape::pn, const ModelSettings& settings = {}) {
    return {.model = must(Model::create(source, settings)),
            .position_m = position_m,
            .tessellation = {.shape = shape, .rule = MeshRule::fixed, .factors = {.fixed = factor}}};
}

Picture picture_of(vulkan::Offscreen& offscreen, const Instance& instance, const Camera& camera,
                   const Look& look = plain) {
    offscreen.set_instances({&instance, 1});
    return must(offscreen.render(camera, look));
}

/// With only the sky behind it.
constexpr glm::dvec3 aloft_m{100, 50, 100};
Camera looking_up() {
    return camera_at(aloft_m + glm::dvec3(0.5, -3, 2), aloft_m, 45);
}

/// The least and the greatest distance from `aloft_m` of what is drawn.
glm::dvec2 radii_m(const Picture& picture) {
    glm::dvec2 radii(INFINITY, 0);
    for_each_drawn(picture, [&](glm::ivec2 pixel, std::size_t) {
        const double radius_m = glm::distance(point_at(looking_up(), picture, pixel), aloft_m);
        radii = {std::min(radii.x, radius_m), std::max(radii.y, radius_m)};
    });
    return radii;
}

TEST(DrawnModels, AreRoundedAndDisplacedInEitherKindOfShading) {
    const Displacement half_out{.kind = DisplacementKind::scalar, .map = {{1, 1}, 1, {65'535}}, .scale = 0.5};
    for (const Shading shading : {Shading::deferred, Shading::forward}) {
        vulkan::Offscreen offscreen = make_offscreen(yard(), {.shading = shading});
        const auto error_m = [&](const Instance& instance, double radius_m) {
            const glm::dvec2 off_m =
                glm::abs(radii_m(picture_of(offscreen, instance, looking_up())) - radius_m);
            return std::max(off_m.x, off_m.y);
        };
        // An icosahedron's faces are 0.7947 from its centre.
        EXPECT_NEAR(error_m(placed(icosphere(), aloft_m, 12, PatchShape::flat), 1), 0.2053, 0.001);
        EXPECT_LT(error_m(placed(icosphere(), aloft_m, 12), 1), 0.2053 / 5);
        EXPECT_LT(error_m(placed(uv_sphere(), aloft_m, 12, PatchShape::pn, {.displacement = half_out}), 1.25),
                  0.03);
    }
}

TEST(DrawnModels, HaveAsManyTrianglesAsTheFormulaAndNoMoreThanTheBudget) {
    vulkan::Offscreen offscreen = make_offscreen(yard());
    for (const int factor : {1, 2, 5, 16})
        EXPECT_EQ(picture_of(offscreen, placed(icosphere(), aloft_m, factor), looking_up())
                      .statistics.model_triangles,
                  20 * (3 * factor * factor / 2));
    must(offscreen.change({.detail = {.max_model_triangles = 3000}}));
    const FrameStatistics capped =
        picture_of(offscreen, placed(icosphere(), aloft_m, 64), looking_up()).statistics;
    EXPECT_LE(capped.model_triangles, 3000);
    EXPECT_GT(capped.model_triangles, 2000);
    EXPECT_LT(capped.model_detail_scale, 0.2);
}

TEST(DrawnModels, ShowTheirOutsidesInEitherWindingWithOrWithoutTessellation) {
    ModelSource reversed = hard_cube();
    for (ModelPart& part : reversed.parts) std::ranges::reverse(part.indices);
    Instance clockwise = placed(reversed, aloft_m, 3);
    clockwise.tessellation.winding = Winding::clockwise;
    const Camera camera = camera_at(aloft_m + glm::dvec3(0, 0, 5), aloft_m);
    for (const Path path : {Path::compute, Path::grid}) {
        vulkan::Offscreen offscreen = make_offscreen(yard(), {.path = path, .surface_images = true});
        for (const Instance& cube : {placed(hard_cube(), aloft_m, 3), clockwise}) {
            const Picture picture = picture_of(offscreen, cube, camera, {});
            const SurfacePixel& middle = picture.surface[90 * small_px.x + 160];
            EXPECT_NEAR(picture.distance_m[90 * small_px.x + 160], 4, 1e-3) << path;
            EXPECT_EQ(middle.layer, model_label);
            EXPECT_LT(glm::distance(middle.albedo, {0, 0, 1}), 0.01);
            EXPECT_LT(glm::distance(middle.normal, {0, 0, 1}), 0.01);
            EXPECT_EQ(picture.statistics.model_triangles, path == Path::grid ? 12 : 12 * 13);
        }
    }
}

TEST(DrawnModels, TiltTheirNormalsByMapsWithOrWithoutTessellation) {
    // Facing +z, with u to the right and v down.
    const ModelPart square{.positions = {{-1, -1, 0}, {1, -1, 0}, {1, 1, 0}, {-1, 1, 0}},
                           .uvs = {{0, 1}, {1, 1}, {1, 0}, {0, 0}},
                           .indices = {0, 1, 2, 0, 2, 3},
                           .material = 0};
    const ModelSource mapped{{square}, {{.normal = Bitmap8{{1, 1}, 3, {189, 174, 230}}}}};
    const Displacement ramp{.kind = DisplacementKind::scalar, .map = {{2, 1}, 1, {0, 65'535}}, .scale = 0.75};
    const Camera camera = camera_at(aloft_m + glm::dvec3(0, 0, 5), aloft_m);
    for (const Path path : {Path::compute, Path::grid}) {
        vulkan::Offscreen offscreen = make_offscreen(yard(), {.path = path, .surface_images = true});
        const auto normal_of = [&](const Instance& instance) {
            return picture_of(offscreen, instance, camera, {}).surface[90 * small_px.x + 160].normal;
        };
        EXPECT_LT(glm::distance(normal_of(placed(mapped, aloft_m, 4)), {0.48, 0.36, 0.8}), 0.02) << path;
        EXPECT_LT(glm::distance(normal_of(placed({{square}, {{}}}, aloft_m, 4, PatchShape::flat,
                                                 {.displacement = ramp})),
                                {-0.6, 0, 0.8}),
                  0.02)
            << path;
    }
}

TEST(DrawnModels, TakeTheirColoursFromVerticesAndFromPicturesAsSampled) {
    // The middle of the view is at u = 1.1, and the picture is a red texel and a green one.
    ModelPart square{.positions = {{-1, -1, 0}, {1, -1, 0}, {1, 1, 0}, {-1, 1, 0}},
                     .uvs = std::vector(4, glm::vec2(1.1, 0.5)),
                     .indices = {0, 1, 2, 0, 2, 3},
                     .material = 0};
    vulkan::Offscreen offscreen = make_offscreen(yard());
    const auto color_with = [&](const Sampling& sampling) {
        const ModelMaterial material{.albedo = Bitmap8{{2, 1}, 3, {255, 0, 0, 0, 255, 0}},
                                     .sampling = sampling};
        return linear_color(
            picture_of(offscreen, placed({{square}, {material}}, aloft_m, 1),
                       camera_at(aloft_m + glm::dvec3(0, 0, 5), aloft_m), {.show = Show::albedo}),
            small_px / 2);
    };
    EXPECT_LT(glm::distance(color_with({}), {0.7, 0.3, 0}), 0.02);
    EXPECT_LT(glm::distance(color_with({.is_pixelated = true}), {1, 0, 0}), 0.02);
    square.colors.assign(4, {1, 0.5, 1, 1});
    EXPECT_LT(glm::distance(color_with({.along_u = Wrapping::clamp}), {0, 0.5, 0}), 0.02);
}

TEST(DrawnModels, AreSkinnedAndStayInViewByTheirDisplacementAlone) {
    vulkan::Offscreen offscreen = make_offscreen(yard());
    Instance bar = placed(bending_bar(), aloft_m, 4, PatchShape::flat);
    bar.playback.animation = 0;
    const auto shows = [&](const Instance& instance, glm::dvec3 offset_m) {
        const glm::dvec3 at_m = aloft_m + offset_m;
        return picture_of(offscreen, instance, camera_at(at_m + glm::dvec3(0, -2, 10), at_m, 1, {8, 8}))
                   .distance_m[36] > 0;
    };
    EXPECT_TRUE(shows(bar, {0, 1.8, 0}));
    EXPECT_FALSE(shows(bar, {-0.8, 1, 0}));
    offscreen.set_time(1);
    EXPECT_FALSE(shows(bar, {0, 1.8, 0}));
    EXPECT_TRUE(shows(bar, {-0.8, 1, 0}));

    const Displacement aside{
        .kind = DisplacementKind::vector, .map = {{1, 1}, 3, {65'535, 0, 0}}, .scale = 6, .midlevel = 0};
    const Instance moved = placed(uv_sphere(), aloft_m, 4, PatchShape::pn, {.displacement = aside});
    EXPECT_TRUE(shows(moved, {6, 0, 0}));
    EXPECT_FALSE(shows(moved, {0, 0, 0}));
}

TEST(DrawnModels, CastTheShadowOfTheirDisplacedShapeFromOutOfView) {
    const Look look{.sun_azimuth_degrees = 270, .sun_elevation_degrees = 30, .show = Show::shadow};
    const glm::dvec3 to_sun(-std::sqrt(0.75), 0.5, 0);
    const glm::dvec3 centre_m = glm::dvec3(100, 0, 100) + 20.0 * to_sun;
    const Displacement swollen{.kind = DisplacementKind::scalar, .map = {{1, 1}, 1, {65'535}}, .scale = 1};
    const Camera camera = from_above(yard(), 5, small_px);
    for (const Shading shading : {Shading::deferred, Shading::forward}) {
        vulkan::Offscreen offscreen = make_offscreen(yard(), {.shading = shading});
        const Picture picture = picture_of(
            offscreen, placed(uv_sphere(), centre_m, 12, PatchShape::pn, {.displacement = swollen}), camera,
            look);
        EXPECT_EQ(picture.statistics.model_triangles, 0);
        int wrong = 0;
        int dark = 0;
        for_each_drawn(picture, [&](glm::ivec2 pixel, std::size_t index) {
            const double clear_m =
                glm::length(glm::cross(point_at(camera, picture, pixel) - centre_m, to_sun)) - 1.5;
            const bool is_dark = picture.color[4 * index] < 128;
            dark += is_dark ? 1 : 0;
            wrong += std::abs(clear_m) > 0.08 && is_dark != (clear_m < 0) ? 1 : 0;
        });
        EXPECT_EQ(wrong, 0);
        EXPECT_GT(dark, 10'000);
    }
}

TEST(DrawnModels, LieInTheTerrainsShadowOnlyAsHighAsThatReaches) {
    // A wall 40 m high at x = 50 m shades x = 100 m up to 11 m.
    const World world = make_world({201, 41}, [](int x, int) { return x <= 50 ? 40.0 : 0.0; });
    vulkan::Offscreen offscreen = make_offscreen(world);
    const auto sun_at = [&](double height_m) {
        const glm::dvec3 at_m(100, height_m, 20);
        return linear_color(
                   picture_of(
                       offscreen, placed(hard_cube(), at_m, 1), camera_at(at_m - glm::dvec3(6, 0, 0), at_m),
                       {.sun_azimuth_degrees = 270, .sun_elevation_degrees = 30, .show = Show::shadow}),
                   small_px / 2)
            .g;
    };
    EXPECT_LT(sun_at(7), 0.05);
    EXPECT_GT(sun_at(16), 0.95);
}

TEST(DrawnModels, AreRefusedByNameWhenAnInstanceMakesNoSense) {
    vulkan::Offscreen offscreen = make_offscreen(yard());
    Instance instance = placed(icosphere(), {NAN, 0, 0}, 2);
    offscreen.set_instances({&instance, 1});
    EXPECT_THAT(error_of(offscreen.render(looking_up())),
                testing::HasSubstr("instance 0: an instance's coordinate"));
    instance.position_m = aloft_m;
    EXPECT_EQ(picture_of(offscreen, instance, looking_up()).statistics.model_triangles, 120);
}

}  // namespace
}  // namespace talus::test
