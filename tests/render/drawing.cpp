#include "render/drawing.hpp"

#include <cmath>
#include <cstdlib>

#include <gtest/gtest.h>
#include <glm/gtc/color_space.hpp>

#include "talus/check.hpp"
#include "talus/viewpoints.hpp"

namespace talus {

std::ostream& operator<<(std::ostream& out, Path path) {
    return out << name_of(path);
}

}  // namespace talus

namespace talus::test {

bool is_thorough() {
    return secure_getenv("TALUS_THOROUGH") != nullptr;
}

vulkan::Offscreen make_offscreen(const World& world, const vulkan::RendererSettings& settings,
                                 DepthKind depth) {
    return must(
        vulkan::Offscreen::create(world, {.renderer = settings, .validate = !is_thorough(), .depth = depth}));
}

Camera camera_at(glm::dvec3 eye_m, glm::dvec3 target_m, double fov_degrees, glm::ivec2 size_px) {
    return must(
        make_camera({.eye_m = eye_m, .target_m = target_m, .fov_degrees = fov_degrees, .size_px = size_px}));
}

World hills() {
    return make_world({300, 280, {10, 10}}, rough_hills(400));
}

glm::dvec3 above(const World& world, glm::dvec2 position_m, double clearance_m) {
    return {position_m.x, world.height_at(position_m).value_or(NAN) + clearance_m, position_m.y};
}

Camera from_above(const World& world, double height_m, glm::ivec2 size_px) {
    const glm::dvec2 centre_m = world.info().centre_m();
    return camera_at({centre_m.x, height_m, centre_m.y}, {centre_m.x, height_m - 1, centre_m.y}, 60, size_px);
}

glm::dvec3 point_at(const Camera& camera, const Picture& picture, glm::ivec2 pixel) {
    return camera.eye_m + glm::normalize(camera.ray(glm::dvec2(pixel) + 0.5)) *
                              double{picture.distance_m[pixel.y * picture.size_px.x + pixel.x]};
}

glm::dvec3 linear_color(const Picture& picture, glm::ivec2 pixel) {
    const std::uint8_t* color = &picture.color[std::size_t{4} * (pixel.y * picture.size_px.x + pixel.x)];
    return glm::convertSRGBToLinear(glm::dvec3(color[0], color[1], color[2]) / 255.0);
}

void for_each_drawn(const Picture& picture, const std::function<void(glm::ivec2, std::size_t)>& visit) {
    for (int index = 0; index < std::ssize(picture.distance_m); ++index)
        if (picture.distance_m[index] != 0)
            visit({index % picture.size_px.x, index / picture.size_px.x}, index);
}

void expect_bound_only_above_ground(const World& world, const std::function<Picture(const Camera&)>& draw) {
    for (const glm::dvec2 share : {glm::dvec2(0.31, 0.57), {0.96, 0.12}}) {
        for (const double clearance_m : {0.03, -0.03, -20.0}) {
            const glm::dvec3 eye_m = above(world, share * world.info().shape.extent_m(), clearance_m);
            const FrameStatistics frame =
                draw(camera_at(eye_m, eye_m + glm::dvec3(-1, 0, 1), 60, {32, 18})).statistics;
            EXPECT_EQ(frame.bound_met, clearance_m > 0) << clearance_m;
            EXPECT_EQ(frame.is_eye_underground, clearance_m < 0) << clearance_m;
            EXPECT_GT(frame.triangles, 0) << clearance_m;
        }
    }
}

int allowed_unmet_views(const World& world) {
    // An eye that is 1.7 m above a wall of 100 to 1 is within 2 cm of it, which can outrun the capacities.
    if (world.info().max_m - world.info().min_m < 100 * world.info().shape.spacing_m.x) return 0;
    return is_thorough() ? 32 : 2;
}

int expect_bound(const World& world, const vulkan::RendererSettings& settings, int view_count,
                 glm::ivec2 size_px) {
    vulkan::Offscreen offscreen = make_offscreen(world, settings);
    return expect_bound_of(world, settings.detail, view_count, size_px,
                           [&](const Camera& camera, double error_px) {
                               must(offscreen.set_pixel_error(error_px));
                               return must(offscreen.render(camera, plain));
                           });
}

int expect_bound_of(const World& world, const Detail& detail, int view_count, glm::ivec2 size_px,
                    const std::function<Picture(const Camera&, double error_px)>& draw) {
    constexpr std::array errors_px{0.5, 1.0, 4.0};
    const Checker checker = must(Checker::create(world));
    std::size_t index = 0;
    int unmet_views = 0;
    std::int64_t checked_pixels = 0;
    for (auto [name, view] : must(hard_viewpoints(world, view_count, 1))) {
        const double error_px = errors_px[index++ % errors_px.size()];
        view.size_px = size_px;
        const Camera camera = must(make_camera(view));
        const Picture picture = draw(camera, error_px);

        // A view that needs more tiles than fit must keep the looser promise that it reports.
        const FrameStatistics& statistics = picture.statistics;
        unmet_views += statistics.bound_met && statistics.selected_error_px == error_px ? 0 : 1;
        if (detail.max_triangles != 0) {
            EXPECT_LE(statistics.triangles, detail.max_triangles) << name;
        }
        // The smallest budgets cannot even bring the mesh below an eye at head height.
        if (statistics.selected_error_px > max_pixel_error) continue;
        const ErrorReport report =
            must(checker.check(camera, picture.distance_m, statistics.selected_error_px));
        EXPECT_EQ(report.failed_pixels, 0)
            << "view " << index - 1 << ", " << name << ": " << report.worst.error_px << " px, for "
            << statistics.selected_error_px << ", at " << report.worst.pixel.x << "," << report.worst.pixel.y;
        checked_pixels += report.drawn_pixels - report.exempt_pixels;
    }
    EXPECT_GT(checked_pixels, std::int64_t{size_px.x} * size_px.y * view_count / 10);
    return unmet_views;
}

}  // namespace talus::test
