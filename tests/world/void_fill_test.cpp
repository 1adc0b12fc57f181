#include <cmath>
#include <random>

#include <gtest/gtest.h>

#include "core/grid.hpp"
#include "support/results.hpp"
#include "support/terrains.hpp"

namespace talus::test {
namespace {

using Codes = Grid<std::int32_t>;
constexpr std::int32_t unknown = HeightGrid::void_code;

Codes means_of_blocks(const Codes& codes) {
    Codes coarse((codes.size() + 1) / 2);
    for (int z = 0; z < coarse.height(); ++z) {
        for (int x = 0; x < coarse.width(); ++x) {
            double sum = 0;
            int known = 0;
            for (int corner = 0; corner < 4; ++corner) {
                const std::int32_t code = codes.clamped(2 * x + corner % 2, 2 * z + corner / 2);
                if (code == unknown) continue;
                sum += code;
                ++known;
            }
            coarse(x, z) = known > 0 ? static_cast<int>(std::lround(sum / known)) : unknown;
        }
    }
    return coarse;
}

/// The method, with every level whole in memory and one sweep after another. For codes above zero.
void fill_whole(Codes& codes) {
    std::vector<std::vector<int>> voids(codes.height());
    if (std::ranges::count(codes.values(), unknown) == 0) return;
    Codes coarse = means_of_blocks(codes);
    fill_whole(coarse);
    for (int z = 0; z < codes.height(); ++z) {
        for (int x = 0; x < codes.width(); ++x) {
            if (codes(x, z) != unknown) continue;
            voids[z].push_back(x);
            const auto along = [&](int row) {
                return 0.75 * coarse.clamped(x / 2, row) + 0.25 * coarse.clamped(x / 2 + x % 2 * 2 - 1, row);
            };
            codes(x, z) =
                static_cast<int>(std::lround(0.75 * along(z / 2) + 0.25 * along(z / 2 + z % 2 * 2 - 1)));
        }
    }
    for (int sweep = 0; sweep < 24; ++sweep) {
        for (int z = 0; z < codes.height(); ++z) {
            std::vector<int> sums;
            for (const int x : voids[z])
                sums.push_back(codes.clamped(x - 1, z) + codes.clamped(x + 1, z) + codes.clamped(x, z - 1) +
                               codes.clamped(x, z + 1));
            for (std::size_t i = 0; i < sums.size(); ++i)
                codes(voids[z][i], z) = (sums[i] + 1 + sweep % 2) / 4;
        }
    }
}

TEST(VoidFill, InBandsEqualsTheWholeMapAtOnce) {
    std::mt19937 random(5);
    // The wide maps come in bands of 64 rows, and their first void is in a later one.
    for (const auto& [size, first_void_row] : {std::pair(glm::ivec2(2, 2), 1),
                                               {{37, 33}, 0},
                                               {{90, 257}, 3},
                                               {{21, 2050}, 0},
                                               {{8200, 321}, 128},
                                               {{8193, 200}, 127}}) {
        HeightGrid grid = make_grid({size.x, size.y}, [](int x, int z) { return 1 + x % 97 + z * 0.3; });
        Codes codes(size, grid.codes);
        for (int hole = 0; hole < 12; ++hole) {
            const auto below = [&](int end) { return static_cast<int>(random() % end); };
            const glm::ivec2 first(below(size.x),
                                   first_void_row + (hole == 0 ? 0 : below(size.y - first_void_row)));
            const glm::ivec2 end =
                glm::min(first + glm::ivec2(1 + below(size.x / 2) % 300, 1 + below(size.y / 2)), size);
            for (int z = first.y; z < end.y; ++z)
                for (int x = first.x; x < end.x; ++x) codes(x, z) = unknown;
        }
        grid.codes = codes.values();
        const World world = must(World::from_grid(grid));
        EXPECT_EQ(world.info().void_count,
                  static_cast<std::uint64_t>(std::ranges::count(grid.codes, unknown)));
        fill_whole(codes);
        EXPECT_TRUE(must(world.read_grid()).codes == codes.values()) << size.x << "x" << size.y;
    }
}

TEST(VoidFill, BridgesAGapOfManyBandsWithNoSeam) {
    // Shores at 0 and at 100 m, 500 rows apart: an even ramp rises by 0.2 m a row.
    const GridShape shape{8200, 541};
    const World world = make_world(shape, [](int, int z) -> double {
        if (z <= 20) return 0;
        return z < 520 ? NAN : 100;
    });
    const auto height_m = [&](int z) {
        return must(world.footing_at({4000, z})).value_or(Footing{NAN}).height_m;
    };
    const auto rise_m = [&](int z) { return height_m(z + 1) - height_m(z); };
    for (int z = 21; z < 520; ++z) {
        ASSERT_NEAR(rise_m(z), 0.2, 0.1) << "row " << z;
        ASSERT_NEAR(rise_m(z), rise_m(z - 1), 0.01) << "row " << z;
    }
}

}  // namespace
}  // namespace talus::test
