// talus_navigation: times a world's navmesh with the default settings: the whole map, long routes and
// craters.
#include <sys/resource.h>

#include <algorithm>
#include <ctime>
#include <iostream>
#include <map>
#include <random>

#include "core/failure.hpp"
#include "core/grid_rect.hpp"
#include "core/stopwatch.hpp"
#include "nav/plane.hpp"
#include "talus/navmesh.hpp"

namespace talus::navigation {
namespace {

constexpr int crater_count = 50;
constexpr int route_count = 20;
constexpr double crater_radius_samples = 32;

/// Times work by the clock, and by the CPU time of all threads, which other programs do not add to.
class Timings {
public:
    template <class Work>
    auto time(const std::string& name, const Work& work) {
        const std::clock_t start = std::clock();
        const Stopwatch watch;
        auto result = value_or_fail(work());
        rows_[name][0].push_back(watch.elapsed_ms());
        rows_[name][1].push_back(1e3 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC);
        return result;
    }

    void print() {
        for (auto& [name, columns] : std::exchange(rows_, {})) {
            for (std::vector<double>& times_ms : columns) std::ranges::sort(times_ms);
            const std::size_t middle = columns[0].size() / 2;
            std::cout << fmt::format(
                "  {:<34} CPU {:8.2f} ms, worst {:8.2f};  clock {:8.2f} ms, worst {:8.2f}\n", name,
                columns[1][middle], columns[1].back(), columns[0][middle], columns[0].back());
        }
        rusage usage{};
        getrusage(RUSAGE_SELF, &usage);
        std::cout << fmt::format("  the process's peak so far: {} MiB\n", usage.ru_maxrss / 1024);
    }

private:
    std::map<std::string, std::array<std::vector<double>, 2>> rows_;
};

class Benchmark {
public:
    explicit Benchmark(const std::filesystem::path& file)
        // A small cache of heights, to show that the memory does not follow the map.
        : live_(value_or_fail(World::open(file, {.cache_bytes = std::size_t{64} << 20}))),
          navmesh_(value_or_fail(Navmesh::create(live_))),
          map_(navmesh_.info().region) {}

    void whole_map(const std::filesystem::path& output) {
        timings_.time("build", [&] { return navmesh_.build(map_); });
        const Navmesh fresh = value_or_fail(Navmesh::create(live_));
        const SavedNavmesh saved = timings_.time("build and save", [&] { return fresh.save(output); });
        std::cout << fmt::format(
            "The whole map: {} tiles, {} polygons, {:.1f} MiB in RAM, {:.1f} MiB saved, {}\n", saved.tiles,
            saved.polygons, static_cast<double>(navmesh_.statistics().cached_bytes) / 0x1p20,
            static_cast<double>(saved.bytes) / 0x1p20,
            saved.fits_one_mesh ? "fits one Detour mesh" : "too much for one Detour mesh");
        timings_.print();
    }

    /// From the west tenth of the map to the east tenth.
    void long_routes() {
        std::map<std::string, int> outcomes;
        double total_m = 0;
        for (int route = 0; route < route_count; ++route) {
            const glm::dvec2 from_m = walkable_place_m({0, 0}, {0.1, 1});
            const glm::dvec2 to_m = walkable_place_m({0.9, 0}, {1, 1});
            const Navmesh fresh = value_or_fail(Navmesh::create(live_));
            timings_.time("with no tile built", [&] { return fresh.find_path(from_m, to_m); });
            const Route path =
                timings_.time("with all built", [&] { return navmesh_.find_path(from_m, to_m); });
            ++outcomes[describe(path.status)];
            total_m += path.length_m;
        }
        std::cout << fmt::format("Routes across it, of {:.0f} m on average", total_m / route_count);
        for (const auto& [outcome, count] : outcomes) std::cout << fmt::format("; {}: {}", outcome, count);
        std::cout << '\n';
        timings_.print();
    }

    /// Each is as deep as its radius, and so too steep to cross. It falls midway along a route that ran
    /// straight.
    void craters(bool is_in_village) {
        const double radius_m = crater_radius_samples * live_.now().info().shape.spacing_m.x;
        int rounded = 0;
        int cut_off = 0;
        std::uint64_t rebuilt = 0;
        for (int index = 0; index < crater_count; ++index) {
            const glm::dvec2 arm_m(2 * radius_m, 0);
            const glm::dvec2 centre_m = middle_of_straight_route_m(arm_m);
            const Region around{centre_m - 3 * radius_m, centre_m + 3 * radius_m};
            const std::vector<StructureId> village =
                is_in_village ? add_village(centre_m) : std::vector<StructureId>();
            value_or_fail(navmesh_.build(map_));
            DetourMesh detour = value_or_fail(DetourMesh::create(navmesh_));
            value_or_fail(detour.update(around));

            const std::uint64_t built = navmesh_.statistics().built_tiles;
            timings_.time("1. the edit and its navmesh", [&] {
                value_or_fail(live_.apply(Crater{centre_m, radius_m, radius_m}));
                return navmesh_.build(map_);
            });
            rebuilt += navmesh_.statistics().built_tiles - built;
            const Route path = timings_.time(
                "2. the route", [&] { return navmesh_.find_path(centre_m - arm_m, centre_m + arm_m); });
            timings_.time("3. a host's Detour mesh", [&] { return detour.update(around); });
            cut_off += path.status == PathStatus::unreachable ? 1 : 0;
            rounded += path.status == PathStatus::reached && nearest_m(path, centre_m) > radius_m / 2 ? 1 : 0;

            value_or_fail(live_.undo());
            for (const StructureId id : village) value_or_fail(navmesh_.remove(id));
        }
        std::cout << fmt::format("{} craters{}, of {:.1f} tiles each: {} routes go around, {} are cut off\n",
                                 crater_count, is_in_village ? " in a village" : "",
                                 static_cast<double>(rebuilt) / crater_count, rounded, cut_off);
        timings_.print();
    }

private:
    /// Trees, and roofs to walk on and under, 20 samples apart on every tile that a crater there touches.
    std::vector<StructureId> add_village(glm::dvec2 centre_m) {
        const World world = live_.now();
        std::vector<StructureId> ids;
        GridRect{{-5, -5}, {5, 5}}.for_each([&](glm::ivec2 plot) {
            const glm::dvec2 at_m = centre_m + (glm::dvec2(plot) + 0.5) * 20.0 * world.info().shape.spacing_m;
            const glm::dvec3 foot_m(at_m.x, world.height_at(at_m).value_or(0), at_m.y);
            Building roof{{{-5, 4, -2}, {2, 4, -5}, {5, 4, 2}, {-2, 4, 5}}, {{0, 1, 2}, {0, 2, 3}}};
            for (glm::dvec3& vertex_m : roof.vertices_m) vertex_m += foot_m;
            const bool is_tree = (plot.x + plot.y) % 2 == 0;
            ids.push_back(
                value_or_fail(navmesh_.add(is_tree ? Structure(CylinderObstacle{foot_m, 0.5, 9}) : roof)));
        });
        return ids;
    }

    static double nearest_m(const Route& path, glm::dvec2 place_m) {
        double least_m = INFINITY;
        for (const glm::dvec3& point_m : path.points_m)
            least_m = std::min(least_m, glm::distance(nav::from_above(point_m), place_m));
        return least_m;
    }

    /// Between two shares of the map.
    template <class Test>
    glm::dvec2 place_m(glm::dvec2 first, glm::dvec2 last, const Test& is_good) {
        for (int attempt = 0; attempt < 10'000; ++attempt) {
            const glm::dvec2 share = glm::mix(first, last, glm::dvec2{random_(), random_()} / 0x1p32);
            if (const glm::dvec2 at_m = glm::mix(map_.from_m, map_.to_m, share); is_good(at_m)) return at_m;
        }
        fail("the map is too small or too steep for this benchmark");
    }

    glm::dvec2 walkable_place_m(glm::dvec2 first, glm::dvec2 last) {
        return place_m(first, last, [&](glm::dvec2 at_m) {
            return value_or_fail(navmesh_.find_path(at_m, at_m)).status == PathStatus::reached;
        });
    }

    glm::dvec2 middle_of_straight_route_m(glm::dvec2 arm_m) {
        return place_m({0.1, 0.1}, {0.9, 0.9}, [&](glm::dvec2 at_m) {
            const Result<Route> path = navmesh_.find_path(at_m - arm_m, at_m + arm_m, {.max_tiles = 16});
            return path && path->status == PathStatus::reached && nearest_m(*path, at_m) < arm_m.x / 8;
        });
    }

    LiveWorld live_;
    Navmesh navmesh_;
    Region map_;
    Timings timings_;
    std::mt19937 random_{1};
};

}  // namespace
}  // namespace talus::navigation

int main(int count, char** arguments) {
    const talus::Result<> done = talus::guarded([&] {
        if (count != 3) talus::fail("usage: talus_navigation WORLD.talus OUT.navmesh");
        talus::navigation::Benchmark benchmark(arguments[1]);
        benchmark.whole_map(arguments[2]);
        benchmark.long_routes();
        benchmark.craters(false);
        benchmark.craters(true);
    });
    if (done) return 0;
    std::cerr << done.error().message << '\n';
    return 1;
}
