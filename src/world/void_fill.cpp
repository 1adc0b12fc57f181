#include "world/void_fill.hpp"

#include <cmath>

#include <glm/common.hpp>

#include "talus/height_grid.hpp"

namespace talus {
namespace {

/// Each level starts from the coarser one's answer, so a few sweeps do what thousands would on one level.
constexpr int relaxation_sweeps = 24;

std::int32_t nearest_code(double code) {
    return static_cast<std::int32_t>(std::lround(code));
}

/// Means of the known samples in each 2x2 block.
Grid<std::int32_t> halve(const Grid<std::int32_t>& codes) {
    Grid<std::int32_t> coarse((codes.size() + 1) / 2);
    for (int z = 0; z < coarse.height(); ++z) {
        for (int x = 0; x < coarse.width(); ++x) {
            double sum = 0;
            int known = 0;
            for (int corner = 0; corner < 4; ++corner) {
                const std::int32_t code = codes.clamped(2 * x + (corner & 1), 2 * z + (corner >> 1));
                if (code == HeightGrid::void_code) continue;
                sum += code;
                ++known;
            }
            coarse(x, z) = known > 0 ? nearest_code(sum / known) : HeightGrid::void_code;
        }
    }
    return coarse;
}

std::int32_t interpolate(const Grid<std::int32_t>& coarse, glm::ivec2 fine) {
    const glm::ivec2 own = fine / 2;
    const glm::ivec2 other = own + (fine & 1) * 2 - 1;
    const auto row = [&](int z) {
        return 0.75 * coarse.clamped(own.x, z) + 0.25 * coarse.clamped(other.x, z);
    };
    return nearest_code(0.75 * row(own.y) + 0.25 * row(other.y));
}

}  // namespace

void fill_voids(Grid<std::int32_t>& codes) {
    std::vector<glm::ivec2> voids;
    for (int z = 0; z < codes.height(); ++z)
        for (int x = 0; x < codes.width(); ++x)
            if (codes(x, z) == HeightGrid::void_code) voids.emplace_back(x, z);
    if (voids.empty()) return;

    Grid<std::int32_t> coarse = halve(codes);
    fill_voids(coarse);
    for (const glm::ivec2 at : voids) codes(at.x, at.y) = interpolate(coarse, at);
    for (int sweep = 0; sweep < relaxation_sweeps; ++sweep) {
        for (const glm::ivec2 at : voids) {
            const std::int32_t sum = codes.clamped(at.x - 1, at.y) + codes.clamped(at.x + 1, at.y) +
                                     codes.clamped(at.x, at.y - 1) + codes.clamped(at.x, at.y + 1);
            codes(at.x, at.y) = (sum + 1 + sweep % 2) >> 2;  // Halves round down and up in turn.
        }
    }
}

}  // namespace talus
