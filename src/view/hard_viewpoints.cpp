#include <array>
#include <random>

#include <glm/geometric.hpp>

#include "talus/viewpoints.hpp"
#include "view/compass.hpp"
#include "view/overview.hpp"

namespace talus {
namespace {

constexpr double head_height_m = 1.7;

class ViewpointMaker {
public:
    ViewpointMaker(const World& world, std::uint32_t seed) : world_(world), map_(world), random_(seed) {
        double steepest = -1;
        for (int z = 0; z < map_.size().y; ++z) {
            for (int x = 0; x < map_.size().x; ++x) {
                const glm::ivec2 sample(x, z);
                if (map_.height_m(sample) > map_.height_m(summit_)) summit_ = sample;
                for (const glm::ivec2 step :
                     {glm::ivec2(1, 0), glm::ivec2(0, 1), glm::ivec2(-1, 0), glm::ivec2(0, -1)}) {
                    const double run_m =
                        glm::distance(map_.position_m(sample), map_.position_m(sample + step));
                    const double rise_m = map_.height_m(sample + step) - map_.height_m(sample);
                    if (run_m == 0 || rise_m / run_m <= steepest) continue;
                    steepest = rise_m / run_m;
                    slope_foot_ = sample;
                    slope_top_ = sample + step;
                }
            }
        }
    }

    NamedViewpoint make(int index) {
        // Eight kinds of view and five angles, so that forty views hold every pair.
        constexpr std::array<double, 5> fovs_degrees{60, 100, 10, 30, 80};
        NamedViewpoint view = make_kind(index % 8);
        view.look_at = map_.placed(view.look_at);
        view.look_at.fov_degrees = fovs_degrees[index % fovs_degrees.size()];
        return view;
    }

private:
    // The standard's distributions differ between libraries; the generator itself does not.
    double between(double low, double high) {
        return std::lerp(low, high, static_cast<double>(random_()) / 0x1p32);
    }

    glm::dvec3 any_ground() {
        const double x = between(0, map_.extent_m().x);
        return map_.ground({x, between(0, map_.extent_m().y)});
    }

    static glm::dvec3 above(glm::dvec3 point_m, double height_m) {
        return point_m + glm::dvec3(0, height_m, 0);
    }

    NamedViewpoint make_kind(int kind) {
        const double size_m = std::max(map_.longer_side_m(), map_.relief_m());
        const double highest_m = world_.info().max_m + world_.appearance_info().highest_rise_m;
        const glm::dvec3 here = any_ground();
        const glm::dvec3 there = any_ground();
        const double azimuth_degrees = between(0, 360);
        const glm::dvec3 head = above(here, head_height_m);
        switch (kind) {
            case 0:
                return {"aerial", {{here.x, highest_m + size_m * between(0.01, 0.2), here.z}, there}};
            case 1:
                return {"head height", {head, head + direction_at(azimuth_degrees, -3)}};
            case 2:
                return {"at the summit", {head, map_.ground(map_.position_m(summit_))}};
            case 3:
                return {"straight down",
                        {above(here, head_height_m * std::pow(size_m, between(0, 1))), here}};
            case 4: {
                const glm::dvec2 foot_m = map_.position_m(slope_foot_);
                const glm::dvec2 top_m = map_.position_m(slope_top_);
                const glm::dvec3 start = map_.ground(glm::mix(foot_m, top_m, between(-0.5, 0.3)));
                return {"up a slope", {above(start, head_height_m), map_.ground(top_m)}};
            }
            case 5: {
                const glm::dvec2 at =
                    map_.extent_m() / 2.0 + compass_direction(azimuth_degrees) * size_m * between(0.75, 1.5);
                return {"off the map", {{at.x, highest_m + size_m * between(0.01, 0.4), at.y}, there}};
            }
            case 6:
                return {"far overhead", {{here.x, highest_m + size_m * between(1, 5), here.z}, there}};
            default:
                return {"at the feet", {head, head + direction_at(azimuth_degrees, -50)}};
        }
    }

    const World& world_;
    Overview map_;
    std::mt19937 random_;
    glm::ivec2 summit_{0, 0};
    glm::ivec2 slope_foot_{0, 0};
    glm::ivec2 slope_top_{1, 0};
};

}  // namespace

Result<std::vector<NamedViewpoint>> hard_viewpoints(const World& world, int count, std::uint32_t seed) {
    return guarded([&] {
        ViewpointMaker maker(world, seed);
        std::vector<NamedViewpoint> views;
        views.reserve(std::max(count, 0));
        for (int index = 0; index < count; ++index) views.push_back(maker.make(index));
        return views;
    });
}

}  // namespace talus
