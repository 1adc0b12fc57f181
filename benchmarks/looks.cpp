// Measures, in the three benchmark views, how right the shadows are and how much a slow flight shimmers.
// docs/reference/performance.md gives the method.
#include <iostream>

#include <glm/gtc/color_space.hpp>

#include "core/failure.hpp"
#include "core/jobs.hpp"
#include "scene.hpp"
#include "talus/check.hpp"
#include "talus/vulkan/offscreen.hpp"

namespace talus::compare {
namespace {

constexpr int supersampling = 4;

void check_shadows(const World& world, vulkan::Offscreen& offscreen, glm::ivec2 size_px) {
    const Checker checker = value_or_fail(Checker::create(world));
    fmt::print(
        "Shadows: % of ground that agrees with rays, in the worst of 4 azimuths (% falsely lit, falsely "
        "dark)\n");
    for (const auto& [name, camera] : benchmark_views(size_px)) {
        fmt::print("{:<8}", name);
        for (const double elevation_degrees : {3, 6, 12, 25, 60}) {
            ShadowReport worst;
            for (const double azimuth_degrees : {20, 110, 200, 290}) {
                const Look look{azimuth_degrees, elevation_degrees, true, true, true, Show::shadow};
                const ShadowReport report = value_or_fail(
                    checker.check_shadows(camera, value_or_fail(offscreen.render(camera, look)), look));
                if (worst.ground_pixels == 0 || report.agreement() <= worst.agreement()) worst = report;
            }
            const auto percent = [&](std::int64_t pixels) {
                return 100.0 * static_cast<double>(pixels) / static_cast<double>(worst.ground_pixels);
            };
            fmt::print("  {}°: {:.2f} ({:.2f}, {:.2f})", elevation_degrees, 100 * worst.agreement(),
                       percent(worst.falsely_lit_pixels), percent(worst.falsely_shadowed_pixels));
        }
        fmt::print("\n");
    }
}

/// The luma, in levels of 255, of the mean of a square of pixels.
double luma_of(const Picture& picture, glm::ivec2 first, int side) {
    glm::dvec3 sum(0);
    for (int y = first.y; y < first.y + side; ++y) {
        for (int x = first.x; x < first.x + side; ++x) {
            const std::uint8_t* color =
                &picture.color[4 * (static_cast<std::size_t>(y) * picture.size_px.x + x)];
            sum += glm::convertSRGBToLinear(glm::dvec3(color[0], color[1], color[2]) / 255.0);
        }
    }
    return 255 *
           glm::dot(glm::convertLinearToSRGB(sum / static_cast<double>(side * side)), {0.3, 0.59, 0.11});
}

/// Whether nearer ground hides further ground, or the sky, within a pixel of this one.
bool is_on_outline(const Picture& picture, glm::ivec2 pixel) {
    const auto distance_m = [&](glm::ivec2 step) {
        const glm::ivec2 at = glm::clamp(pixel + step, glm::ivec2(0), picture.size_px - 1);
        return picture.distance_m[at.y * picture.size_px.x + at.x];
    };
    const auto bends = [&](glm::ivec2 step) {
        return std::abs(distance_m(step) + distance_m(-step) - 2 * distance_m({0, 0})) >
               0.01 * distance_m({0, 0});
    };
    return bends({1, 0}) || bends({0, 1});
}

/// How far each pixel of far ground is from the supersampled picture: as drawn, and if it were one of that
/// picture's samples. NaN for the other pixels, and for those on outlines unless they count.
Grid<glm::dvec2> errors_of(vulkan::Offscreen& offscreen, const Camera& camera, const Look& look,
                           bool outlines_count) {
    constexpr double far_m = 2000;
    Camera larger = camera;
    larger.size_px *= supersampling;
    larger.focal_px *= supersampling;
    larger.centre_px *= supersampling;
    const Picture drawn = value_or_fail(offscreen.render(camera, look));
    const Picture reference = value_or_fail(offscreen.render(larger, look));
    Grid<glm::dvec2> errors(camera.size_px);
    parallel_for(Jobs(), errors.height(), [&](int y) {
        for (int x = 0; x < errors.width(); ++x) {
            const glm::ivec2 first = glm::ivec2(x, y) * supersampling;
            errors(x, y) = drawn.distance_m[y * errors.width() + x] < far_m ||
                                   (!outlines_count && is_on_outline(drawn, {x, y}))
                               ? glm::dvec2(NAN)
                               : glm::dvec2(luma_of(drawn, {x, y}, 1),
                                            luma_of(reference, first + supersampling / 2, 1)) -
                                     luma_of(reference, first, supersampling);
        }
    });
    return errors;
}

void measure_shimmer(const World& world, vulkan::Offscreen& offscreen, glm::ivec2 size_px,
                     bool outlines_count) {
    const Look look = world.appearance_info().look.value_or(Look());
    fmt::print("Shimmer {} outlines: RMS change of the error, in levels of 255 (% of pixels over 8)\n",
               outlines_count ? "with" : "without");
    for (auto [name, camera] : benchmark_views(size_px)) {
        Grid<glm::dvec2> before = errors_of(offscreen, camera, look, outlines_count);
        glm::dvec2 squares(0);
        glm::dvec2 flashes(0);
        double count = 0;
        for (int frame = 0; frame < 8; ++frame) {
            camera.eye_m += camera.world_from_view * glm::dvec3(3, 0, -4);
            Grid<glm::dvec2> now = errors_of(offscreen, camera, look, outlines_count);
            for (std::size_t pixel = 0; pixel < now.values().size(); ++pixel) {
                const glm::dvec2 change = now.values()[pixel] - before.values()[pixel];
                if (std::isnan(change.x)) continue;
                squares += change * change;
                flashes += glm::step(8.0, glm::abs(change));
                ++count;
            }
            before = std::move(now);
        }
        const glm::dvec2 rms = glm::sqrt(squares / count);
        fmt::print("{:<8}  drawn {:.2f} ({:.2f}), unfiltered {:.2f} ({:.2f})\n", name, rms.x,
                   100 * flashes.x / count, rms.y, 100 * flashes.y / count);
    }
}

}  // namespace
}  // namespace talus::compare

int main(int argument_count, char** arguments) try {
    using namespace talus;
    const std::string_view measure = argument_count >= 3 ? arguments[1] : "";
    const auto height_px =
        static_cast<int>(argument_count == 4 ? std::strtol(arguments[3], nullptr, 10) : 1080);
    if ((measure != "shadows" && measure != "shimmer") || argument_count > 4 || height_px < 9 ||
        height_px > 2160) {
        std::cerr << "usage: talus_looks shadows|shimmer CANYON.talus [HEIGHT in pixels; 1080 by default]\n";
        return 2;
    }
    const World world = value_or_fail(World::open(arguments[2]));
    if (!compare::suits_views(world.info())) fail("the views are placed for a map 61,440 m a side");
    vulkan::Offscreen offscreen = value_or_fail(vulkan::Offscreen::create(world));
    fmt::print("{}\n", offscreen.device().name);
    const glm::ivec2 size_px(height_px * 16 / 9, height_px);
    if (measure == "shadows") {
        compare::check_shadows(world, offscreen, size_px);
    } else {
        for (const bool outlines_count : {false, true})
            compare::measure_shimmer(world, offscreen, size_px, outlines_count);
    }
    return 0;
} catch (const std::exception& error) {
    std::cerr << "talus_looks: error: " << error.what() << '\n';
    return 1;
}
