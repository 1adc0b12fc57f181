// talus_queries: times rays beside Embree's and Bullet's, and then Talus's other queries, on one core.
#include <malloc.h>

#include <ctime>
#include <iostream>

#include "../scene.hpp"
#include "caster.hpp"
#include "core/failure.hpp"
#include "ray_sets.hpp"

namespace talus::queries {
namespace {

constexpr int repeats = 5;

/// By the thread's own clock, which other jobs on the machine do not advance.
double millions_a_second(std::size_t count, const std::function<void()>& work) {
    std::array<timespec, 2> times{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &times.front());
    work();
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &times.back());
    return static_cast<double>(count) / (1e6 * static_cast<double>(times[1].tv_sec - times[0].tv_sec) +
                                         1e-3 * static_cast<double>(times[1].tv_nsec - times[0].tv_nsec));
}

WorldSettings at_zero() {
    return {.origin_m = glm::dvec3(0)};
}

std::size_t heap_bytes() {
    const auto heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
}

/// All that the heap grows by when a world is opened and takes every ray, which touches all of its tiles.
std::size_t bytes_held(const std::filesystem::path& file, std::span<const RaySet> sets) {
    const std::size_t before = heap_bytes();
    const Surface surface(value_or_fail(World::open(file, at_zero())));
    for (const RaySet& set : sets)
        for (const Ray& ray : set.rays) surface.raycast(ray);
    return heap_bytes() - before;
}

Caster talus_caster(const Surface& surface, std::size_t held_bytes, bool is_batch) {
    return {"Talus", is_batch ? "batch" : "single", held_bytes, [=](std::span<const Ray> rays) {
                // A fresh copy, as the others get.
                const auto own = std::make_shared<std::vector<Ray>>(rays.begin(), rays.end());
                const auto hits = std::make_shared<std::vector<RayHit>>(rays.size());
                const auto cast = [=] {
                    if (is_batch)
                        value_or_fail(surface.raycast(*own, *hits));
                    else
                        for (std::size_t i = 0; i < rays.size(); ++i) (*hits)[i] = surface.raycast((*own)[i]);
                };
                return Run{cast,
                           [=](std::size_t i) { return (*hits)[i] ? (*hits)[i].distance_m : INFINITY; }};
            }};
}

/// The others split each cell into two triangles, which lie up to a quarter of its twist from the surface. So
/// a hit agrees if it is that near to the surface, and a miss if Talus misses too.
double agreeing_share(const Run& run, std::span<const Ray> rays, const Surface& surface,
                      const Grid<float>& heights_m) {
    const WorldInfo world = surface.world().info();
    std::size_t agreeing = 0;
    for (std::size_t i = 0; i < rays.size(); ++i) {
        const double distance_m = run.distance_m(i);
        if (std::isinf(distance_m) == static_cast<bool>(surface.raycast(rays[i]))) continue;
        if (!std::isinf(distance_m)) {
            const glm::dvec3 hit_m = rays[i].origin_m + rays[i].direction * distance_m;
            const glm::dvec2 at_m = world.nearest_on_map({hit_m.x, hit_m.z});
            const glm::ivec2 cell = at_m / world.shape.spacing_m;
            const auto corner_m = [&](int x, int z) { return heights_m.clamped(cell.x + x, cell.y + z); };
            const double twist_m = corner_m(0, 0) - corner_m(1, 0) - corner_m(0, 1) + corner_m(1, 1);
            if (std::abs(hit_m.y - surface.height(at_m).height_m) > std::abs(twist_m) / 4 + 0.05) continue;
        }
        ++agreeing;
    }
    return static_cast<double>(agreeing) / static_cast<double>(rays.size());
}

void race(const RaySet& set, std::span<const Caster> casters, const Surface& surface,
          const Grid<float>& heights_m) {
    std::vector<double> rates(casters.size());
    std::vector<double> agreeing(casters.size());
    // In turns, so that a busy spell slows them all.
    for (int repeat = 0; repeat < repeats; ++repeat) {
        for (std::size_t i = 0; i < casters.size(); ++i) {
            const Run run = casters[i].prepare(set.rays);
            rates[i] = std::max(rates[i], millions_a_second(set.rays.size(), run.cast));
            if (repeat == 0) agreeing[i] = agreeing_share(run, set.rays, surface, heights_m);
        }
    }
    double best_other = 0;
    for (std::size_t i = 0; i < casters.size(); ++i)
        if (casters[i].library != "Talus") best_other = std::max(best_other, rates[i]);
    std::cout << fmt::format("\n{:<34} {:>8} {:>14} {:>9} {:>15}\n", set.name, "M/s", "to best other",
                             "agree", "bytes a sample");
    for (std::size_t i = 0; i < casters.size(); ++i) {
        std::cout << fmt::format(
            "  {:<7} {:<24} {:>8.2f} {:>14.2f} {:>8.2f}% {:>15.2f}\n", casters[i].library, casters[i].way,
            rates[i], rates[i] / best_other, 100 * agreeing[i],
            static_cast<double>(casters[i].held_bytes) / static_cast<double>(heights_m.values().size()));
        if (agreeing[i] < 0.95) fail("{} disagrees with Talus, so the race is void", casters[i].library);
    }
}

template <class Result, class Batch>
void time_batch(const char* name, std::size_t count, const Batch& batch) {
    std::vector<Result> results(count);
    double rate = 0;
    for (int repeat = 0; repeat < repeats; ++repeat)
        rate = std::max(rate, millions_a_second(count, [&] { value_or_fail(batch(results)); }));
    std::cout << fmt::format("  {:<32} {:>8.2f}\n", name, rate);
}

void time_other_queries(const Surface& surface, std::span<const Ray> short_rays) {
    const std::vector<glm::dvec2> nearby_m = nearby_positions_m(surface.world().info());
    const std::vector<glm::dvec2> scattered_m = scattered_positions_m(surface.world().info());
    std::vector<SphereSweep> spheres;
    for (const Ray& ray : short_rays.first(1 << 14)) spheres.push_back({ray, 0.5});

    std::cout << fmt::format("\n{:<34} {:>8}\n", "Talus alone", "M/s");
    time_batch<GroundHeight>("heights, nearby, batch", nearby_m.size(),
                             [&](auto& results) { return surface.heights(nearby_m, results); });
    time_batch<GroundHeight>("heights, nearby, single", nearby_m.size(), [&](auto& results) {
        for (std::size_t i = 0; i < results.size(); ++i) results[i] = surface.height(nearby_m[i]);
        return Result<>();
    });
    time_batch<GroundHeight>("heights, scattered, batch", scattered_m.size(),
                             [&](auto& results) { return surface.heights(scattered_m, results); });
    time_batch<GroundPoint>("points, nearby, batch", nearby_m.size(),
                            [&](auto& results) { return surface.points(nearby_m, results); });
    time_batch<SweepHit>("spheres, short downward, batch", spheres.size(),
                         [&](auto& results) { return surface.sweep(spheres, results); });
}

void time_queries(const std::filesystem::path& file, const SurfaceSettings& settings) {
    const World world = value_or_fail(World::open(file, at_zero()));
    if (!compare::suits_views(world.info())) fail("the cameras are placed for canyon-bench.tif; bake that");
    const Surface surface(world, settings);
    const std::vector<RaySet> sets = ray_sets(surface);
    const std::size_t held_bytes = bytes_held(file, sets);
    const Grid<float> heights_m = compare::read_heights_m(world);
    std::vector casters{talus_caster(surface, held_bytes, false), talus_caster(surface, held_bytes, true)};
    for (const auto others : {embree_casters, bullet_casters})
        std::ranges::move(others(heights_m, world.info().shape.spacing_m), std::back_inserter(casters));

    for (const RaySet& set : sets) race(set, casters, surface, heights_m);
    time_other_queries(surface, sets.back().rays);
}

}  // namespace
}  // namespace talus::queries

int main(int count, char** arguments) {
    const auto done = talus::guarded([&] {
        if (count != 2 && (count != 3 || std::string_view(arguments[2]) != "--avx2"))
            talus::fail("usage: talus_queries WORLD.talus [--avx2]");
        talus::queries::time_queries(arguments[1], {.max_vector_bits = count == 3 ? 256 : 512});
    });
    if (!done) std::cerr << done.error().message << '\n';
    return done ? 0 : 1;
}
