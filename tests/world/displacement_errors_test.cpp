#include "terrain/model/displacement_errors.hpp"

#include <random>

#include <gtest/gtest.h>

#include "core/grid.hpp"

namespace talus::test {
namespace {

using TileErrors = std::array<shader::DisplacementError, shader::displacement_error_count>;

/// Two by two tiles, whose last cells are narrow at every level above the lattice's.
constexpr glm::ivec2 last_point(301, 283);

/// Level, but for a bump of a random height at one point in 300.
Grid<float> scattered_bumps() {
    Grid<float> rise_m(last_point + 1);
    std::mt19937 random(5);
    for (float& rise : rise_m.values())
        if (random() % 300 == 0) rise = static_cast<float>(random() % 1000) / 1000 - 0.3f;
    return rise_m;
}

TileErrors errors_of(const Grid<float>& rise_m, glm::ivec2 position) {
    std::vector<float> points;
    displacement_points(position).for_each(
        [&](glm::ivec2 at) { points.push_back(rise_m.clamped(at.x, at.y)); });
    TileErrors errors{};
    measure_displacement(position, last_point, points, errors);
    return errors;
}

/// Of both triangulations of a cell, at the lattice's points and half way between them.
double cell_error_m(const Grid<float>& rise_m, glm::ivec2 first, glm::ivec2 last) {
    const double a = rise_m(first.x, first.y);
    const double b = rise_m(last.x, first.y);
    const double c = rise_m(first.x, last.y);
    const double d = rise_m(last.x, last.y);
    double worst_m = 0;
    GridRect{2 * first, 2 * last + 1}.for_each([&](glm::ivec2 halves) {
        const glm::ivec2 low = halves / 2;
        const glm::ivec2 high = (halves + 1) / 2;
        const double truth =
            (rise_m(low.x, low.y) + rise_m(high.x, low.y) + rise_m(low.x, high.y) + rise_m(high.x, high.y)) /
            4;
        const glm::dvec2 w = glm::dvec2(halves - 2 * first) / glm::dvec2(2 * (last - first));
        const double plane = a + (b - a) * w.x + (c - a) * w.y;
        for (const double fold : {std::min(w.x, w.y), std::max(w.x + w.y - 1, 0.0)})
            worst_m = std::max(worst_m, std::abs(plane + (a - b - c + d) * fold - truth));
    });
    return worst_m;
}

TEST(DisplacementErrors, CoverEachPatchsCellsAndGrowFromLevelToLevel) {
    const Grid<float> rise_m = scattered_bumps();
    int level_patches = 0;
    GridRect{{0, 0}, {2, 2}}.for_each([&](glm::ivec2 position) {
        const TileErrors errors = errors_of(rise_m, position);
        for (int above = 0; above < shader::displacement_error_levels; ++above) {
            GridRect{{0, 0}, glm::ivec2(32 >> above)}.for_each([&](glm::ivec2 patch) {
                const int cell = 1 << above;
                const glm::ivec2 corner = position * 256 + patch * 8 * cell;
                double truth_m = 0;
                GridRect{{0, 0}, {8, 8}}.for_each([&](glm::ivec2 at) {
                    const glm::ivec2 first = corner + at * cell;
                    if (first.x < last_point.x && first.y < last_point.y)
                        truth_m = std::max(truth_m,
                                           cell_error_m(rise_m, first, glm::min(first + cell, last_point)));
                });
                const shader::DisplacementError error =
                    errors[shader::displacement_error_index(above, patch)];
                ASSERT_GE(error.own_m, truth_m) << above << ": " << corner.x << "," << corner.y;
                if (above == 0) {
                    ASSERT_LE(error.own_m, truth_m + 1e-5);
                    level_patches +=
                        truth_m == 0 && corner.x < last_point.x && corner.y < last_point.y ? 1 : 0;
                }
                if (above + 1 < shader::displacement_error_levels) {
                    ASSERT_GE(errors[shader::displacement_error_index(above + 1, patch / 2)].children_m,
                              1.1f * std::max(error.own_m, error.children_m));
                }
            });
        }
    });
    EXPECT_GT(level_patches, 500);
}

TEST(DisplacementErrors, CoverWhatIsStitchedToAPatchFromTheNextTile) {
    Grid<float> rise_m(last_point + 1);
    rise_m(258, 20) =
        0.5f;  // In the coarsest cell beyond the first tile's east edge, and on no vertex of it.
    const int index = shader::displacement_error_index(3, {3, 0});
    EXPECT_GE(errors_of(rise_m, {0, 0})[index].own_m, 0.5f);
    EXPECT_LT(errors_of(rise_m, {0, 0})[index - 1].own_m, 1e-5f);
}

}  // namespace
}  // namespace talus::test
