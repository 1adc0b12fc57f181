#include <array>
#include <numbers>

#include <glm/geometric.hpp>

#include "check/reference_surface.hpp"
#include "core/failure.hpp"
#include "core/jobs.hpp"
#include "talus/check.hpp"
#include "talus/rendering.hpp"

namespace talus {
namespace {

/// The surface's height may be taken this far to the side.
constexpr double aside_px = 1.0 / 64;
/// Dips are resolved to this, and never rounded down.
constexpr double resolution_px = 1e-3;
/// Further than any ray stays within reach of any map.
constexpr double endless_m = 1e12;

/// Measures one ray. Errors here are heights over distances; times the focal length they are pixels.
/// Not every place to the side is tried, so the checker is never more lenient than the promise.
class RayMeasure {
public:
    RayMeasure(const ReferenceSurface& surface, const PixelRay& ray, double focal_px)
        : surface_(surface), ray_(ray), aside_(aside_px / focal_px), resolution_(resolution_px / focal_px) {}

    bool starts_underground(double t) const { return ray_.at(t).y < heights_aside(t).to; }

    /// Exact only if it exceeds `ignored`.
    double drawn_error(double t, double ignored) const {
        const glm::dvec3 point = ray_.at(t);
        const std::optional<double> height_m = surface_.height_m({point.x, point.z});
        if (height_m && std::abs(point.y - *height_m) / t <= ignored) return 0;
        const Interval heights = heights_aside(t);
        if (heights.empty()) return infinity;
        return std::max({heights.from - point.y, point.y - heights.to, 0.0}) / t;
    }

    /// The worst dip that no step to the side explains, if it exceeds `ignored`.
    std::optional<Dip> dip(Interval interval, double ignored) const {
        const std::optional<Dip> straight = surface_.worst_dip(ray_, interval, ignored);
        if (!straight) return std::nullopt;
        std::optional<Dip> worst;
        const auto settle = [&](Dip found) {
            if (found.depth_per_m > ignored) worst = found;
            ignored = std::max(ignored, found.depth_per_m);
        };

        // Different parts of the ray may need steps to different sides, so it is halved until one serves.
        std::vector<Interval> pending{surface_.over_map(ray_, interval)};
        while (!pending.empty()) {
            const Interval part = pending.back();
            pending.pop_back();
            const std::optional<Dip> found = surface_.worst_dip(ray_, part, ignored);
            if (!found) continue;
            const Dip at_least{dip_at(found->t), found->t};
            settle(at_least);
            const double at_most = std::min(found->depth_per_m, best_side_dip(part, found->t, ignored));
            if (at_most <= ignored + resolution_ || part.to - part.from < 1e-9 * part.to) {
                settle({at_most, found->t});
                continue;
            }
            const double middle = (part.from + part.to) / 2;
            pending.push_back({middle, part.to});
            pending.push_back({part.from, middle});
        }
        return worst;
    }

    /// Whether the ray comes within `error` of a hole before it is further than that under the surface.
    bool nears_hole(Interval interval, double error) const {
        if (!surface_.has_holes()) return false;
        if (const std::optional<Dip> deep = surface_.worst_dip(ray_, interval, error)) {
            interval.to = deep->t;
            for (double clear = interval.from; interval.to - clear > error * interval.to / 8;) {
                const double middle = (clear + interval.to) / 2;
                (surface_.worst_dip(ray_, {clear, middle}, error) ? interval.to : clear) = middle;
            }
        }
        const std::array<glm::dvec3, 5> steps{{{0, 0, 0}, {1, 0, 0}, {-1, 0, 0}, {0, 0, 1}, {0, 0, -1}}};
        return std::ranges::any_of(steps, [&](glm::dvec3 step) {
            const PixelRay beside{ray_.origin_m, ray_.direction + error * step};
            return surface_.worst_dip(beside, interval, -error, Cells::holes).has_value();
        });
    }

private:
    std::array<glm::dvec2, 10> sides(double t) const {
        constexpr double r = std::numbers::sqrt2 / 2;
        const glm::dvec3 point = ray_.at(t);
        const glm::dvec2 uphill = surface_.uphill({point.x, point.z});
        return {-uphill, uphill, {1, 0}, {r, r}, {0, 1}, {-r, r}, {-1, 0}, {-r, -r}, {0, -1}, {r, -r}};
    }

    /// A step to the side that grows with the distance makes another ray from the eye.
    PixelRay ray_aside(glm::dvec2 side) const {
        return {ray_.origin_m, ray_.direction + aside_ * glm::dvec3(side.x, 0, side.y)};
    }

    struct Aside {
        Interval heights_m{infinity, -infinity};  // Empty if all of it is off the map.
        glm::dvec2 to_lowest{0, 0};               // As a fraction of a whole step.
    };

    /// The surface within a step of the ray.
    Aside look_aside(double t) const {
        const glm::dvec2 centre_m(ray_.at(t).x, ray_.at(t).z);
        const double step_m = aside_ * t;
        Aside aside;
        const auto include = [&](glm::dvec2 place_m) {
            const std::optional<double> height_m = surface_.height_m(place_m);
            if (!height_m) return;
            if (*height_m < aside.heights_m.from) aside.to_lowest = (place_m - centre_m) / step_m;
            aside.heights_m = {std::min(aside.heights_m.from, *height_m),
                               std::max(aside.heights_m.to, *height_m)};
        };
        include(centre_m);
        for (const glm::dvec2 side : sides(t)) include(centre_m + side * step_m);
        for (const glm::dvec2 place_m : surface_.creases_within(centre_m, step_m)) include(place_m);
        return aside;
    }

    Interval heights_aside(double t) const { return look_aside(t).heights_m; }

    /// Where a step to the side leaves the map, there is no surface to be under.
    double dip_at(double t) const {
        const glm::dvec3 point = ray_.at(t);
        for (const glm::dvec2 side : sides(t))
            if (!surface_.height_m({ray_aside(side).at(t).x, ray_aside(side).at(t).z})) return 0;
        return (heights_aside(t).from - point.y) / t;
    }

    double best_side_dip(Interval part, double t, double ignored) const {
        const auto dip_beside = [&](glm::dvec2 side) {
            return surface_.worst_dip(ray_aside(side), part, ignored).value_or(Dip{ignored}).depth_per_m;
        };
        double least = dip_beside(look_aside(t).to_lowest);
        for (const glm::dvec2 side : sides(t))
            if (least > ignored) least = std::min(least, dip_beside(side));
        return least;
    }

    const ReferenceSurface& surface_;
    PixelRay ray_;
    double aside_;
    double resolution_;
};

void check_pixel(const ReferenceSurface& surface, const Camera& camera, glm::ivec2 pixel, double drawn_m,
                 double pixel_error, ErrorReport& report) {
    const double focal_px = std::max(camera.focal_px.x, camera.focal_px.y);
    const glm::dvec3 through = camera.ray(glm::dvec2(pixel) + 0.5);
    const PixelRay ray{camera.eye_m, glm::normalize(through)};
    const RayMeasure measure(surface, ray, focal_px);
    const double near_m = camera.near_m * glm::length(through);
    const Interval over_map = surface.over_map(ray, {near_m, endless_m});
    const bool drawn = drawn_m != 0;
    report.drawn_pixels += drawn ? 1 : 0;

    WorstPixel worst{.pixel = pixel};
    bool is_exempt = false;
    if (!std::isfinite(drawn_m) || drawn_m < 0) {
        worst = {infinity, Fault::drawn_off_surface, pixel, camera.eye_m};
    } else if (!over_map.empty() && measure.starts_underground(over_map.from)) {
        is_exempt = true;
    } else {
        // An error that neither fails nor is the worst so far need not be known, which saves most of the
        // march.
        const double ignored = std::clamp(report.worst.error_px, resolution_px, pixel_error) / focal_px;
        if (drawn)
            worst = {measure.drawn_error(drawn_m, ignored) * focal_px, Fault::drawn_off_surface, pixel,
                     ray.at(drawn_m)};
        const auto dip =
            measure.dip({near_m, drawn ? drawn_m : endless_m}, std::max(ignored, worst.error_px / focal_px));
        if (dip) worst = {dip->depth_per_m * focal_px, Fault::passed_under, pixel, ray.at(dip->t)};
        if (worst.error_px > ignored * focal_px &&
            measure.nears_hole({near_m, drawn ? drawn_m : endless_m}, pixel_error / focal_px)) {
            worst = {};
            is_exempt = true;
        }
    }
    const bool has_failed = worst.error_px > pixel_error;
    report.failed_pixels += has_failed ? 1 : 0;
    report.exempt_pixels += is_exempt ? 1 : 0;
    report.checked_pixels += (drawn || has_failed) && !is_exempt ? 1 : 0;
    if (worst.error_px > report.worst.error_px) report.worst = worst;
}

}  // namespace

Result<ErrorReport> Checker::check(Camera camera, std::span<const float> distance_m,
                                   double pixel_error) const {
    return guarded([&] {
        value_or_fail(validate(camera));
        value_or_fail(validate_pixel_error(pixel_error));
        camera.eye_m -= origin_m_;
        const glm::ivec2 size = camera.size_px;
        if (distance_m.size() != static_cast<std::size_t>(size.x) * size.y)
            fail(
                "a picture of {} pixels cannot be from a camera of {}x{}; check it with the camera that drew "
                "it",
                distance_m.size(), size.x, size.y);
        const double ground_m = surface_->height_m({camera.eye_m.x, camera.eye_m.z}).value_or(-infinity);
        if (camera.eye_m.y < ground_m)
            fail("the eye is under the ground, where nothing is promised; raise it above {:.3f} m",
                 origin_m_.y + ground_m);

        constexpr int rows_per_band = 8;
        std::vector<ErrorReport> bands((size.y + rows_per_band - 1) / rows_per_band);
        parallel_for(surface_->jobs(), static_cast<int>(bands.size()), [&](int band) {
            ErrorReport report;
            for (int y = band * rows_per_band; y < std::min((band + 1) * rows_per_band, size.y); ++y)
                for (int x = 0; x < size.x; ++x)
                    check_pixel(*surface_, camera, {x, y}, distance_m[y * size.x + x], pixel_error, report);
            bands[band] = report;
        });

        ErrorReport total;
        for (const ErrorReport& band : bands) {
            if (band.worst.error_px > total.worst.error_px) total.worst = band.worst;
            total.drawn_pixels += band.drawn_pixels;
            total.failed_pixels += band.failed_pixels;
            total.exempt_pixels += band.exempt_pixels;
            total.checked_pixels += band.checked_pixels;
        }
        total.worst.position_m += origin_m_;
        return total;
    });
}

}  // namespace talus
