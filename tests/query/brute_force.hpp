#pragma once

#include <random>

#include "support/appearances.hpp"
#include "support/terrains.hpp"
#include "talus/surface.hpp"

namespace talus::test {

/// One for each kind of SIMD that the library is compiled for.
inline constexpr std::array vector_widths{0, 256, 512};

/// The surface as `World::height_at` has it, with nothing of the query library: no bounds and no tree.
class BruteForce {
public:
    explicit BruteForce(World world);

    /// It cuts the ray at every line of the lattice, and searches each piece for a change of sign.
    std::optional<double> cast(const Ray& ray) const;
    /// To the nearest point of the surface, or `reach_m` if none is nearer.
    double distance_m(glm::dvec3 point_m, double reach_m) const;
    /// Whether a hit is within 1 mm of that, or a graze that either answer would do for.
    bool agrees(const Ray& ray, const RayHit& hit) const;

private:
    std::optional<double> first_root(const Ray& ray, double from_m, double to_m) const;

    World world_;
    glm::dvec2 corner_m_;
    glm::dvec2 lattice_m_;
};

class Dice {
public:
    explicit Dice(std::uint32_t seed) : engine_(seed) {}

    double between(double low, double high) {
        return low + (high - low) * static_cast<double>(engine_()) * 0x1p-32;
    }
    int below(int count) { return static_cast<int>(engine_() % count); }
    glm::dvec3 direction();
    glm::dvec2 within(const Region& region);
    glm::dvec2 position_m(const World& world);
    /// From `low_m` to `high_m` above the ground, or the sheet over a hole.
    glm::dvec3 above(const World& world, double low_m, double high_m);

private:
    std::mt19937 engine_;
};

/// Of an slow-path size, over 2x2 tiles, with unequal spacings and a few holes.
World holed_hills();
/// As `stony_slopes`, but far quicker to make.
AppearanceSettings small_stones();
/// Small, with displacement.
World stony_hills();

/// Within a grid whose cells are split from north-west to south-east.
double on_triangles(glm::dvec2 place, const HeightFunction& height);

std::vector<RayHit> cast_all(const Surface& surface, std::span<const Ray> rays,
                             Patience patience = Patience::wait);
/// A pinhole camera's, row by row.
std::vector<Ray> fan_of_rays(glm::dvec3 eye_m, glm::dvec3 target_m, glm::ivec2 size, double pitch);

}  // namespace talus::test
