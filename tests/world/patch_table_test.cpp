#include <cmath>

#include <gtest/gtest.h>

#include "support/results.hpp"
#include "support/terrains.hpp"
#include "terrain/stream/world_data.hpp"

namespace talus::test {
namespace {

using shader::PatchRecord;

std::vector<NamedTerrain> small_terrains() {
    const auto cliffs = [](int x, int z) { return (x > 37) != (2 * z > x + 20) ? 1000.0 : 0.0; };
    return {
        {"hills", {129, 129}, rough_hills(300)},
        {"hills_with_narrow_last_cells", {270, 75}, rough_hills(300, 2)},
        {"cliffs", {100, 71}, cliffs},
        {"spike", {129, 65}, [](int x, int z) { return x == 99 && z == 45 ? 1000.0 : 0.0; }},
        {"spike_in_a_last_cell", {70, 70}, [](int x, int z) { return x == 67 && z == 68 ? -500.0 : 0.0; }},
        {"checkerboard", {65, 34}, [](int x, int z) { return (x + z) % 2 * 10.0; }},
        {"saddle", {43, 65}, [](int x, int z) { return (x - 20) * (z - 30) / 4.0; }},
        {"slanted_plane", {77, 50}, [](int x, int z) { return 3.0 * x - z; }},
        {"two_by_two", {2, 2}, [](int x, int z) { return 40.0 * x * z; }}};
}

/// Answers by brute force from the source's samples. Places are in level 0's samples, heights in codes.
class PatchTables : public testing::TestWithParam<NamedTerrain> {
protected:
    HeightGrid grid = make_grid(GetParam().shape, GetParam().height_m);
    World world = must(World::from_grid(grid));
    TileLayout layout = world.data().layout();
    glm::ivec2 last_sample{grid.shape.width - 1, grid.shape.height - 1};

    int code(int x, int z) const { return grid.codes[z * grid.shape.width + x]; }

    double surface(glm::dvec2 place) const {
        const glm::ivec2 cell = glm::min(glm::ivec2(place), last_sample - 1);
        const glm::dvec2 w = place - glm::dvec2(cell);
        return (code(cell.x, cell.y) * (1 - w.x) + code(cell.x + 1, cell.y) * w.x) * (1 - w.y) +
               (code(cell.x, cell.y + 1) * (1 - w.x) + code(cell.x + 1, cell.y + 1) * w.x) * w.y;
    }

    std::pair<int, int> bounds(glm::ivec2 first, glm::ivec2 last) const {
        std::pair bounds(max_code, -max_code);
        for (int z = std::max(first.y, 0); z <= std::min(last.y, last_sample.y); ++z)
            for (int x = std::max(first.x, 0); x <= std::min(last.x, last_sample.x); ++x)
                bounds = {std::min(bounds.first, code(x, z)), std::max(bounds.second, code(x, z))};
        return bounds;
    }

    /// Of both triangulations, on a lattice twice as fine as the samples and densely along the diagonals.
    double cell_error(glm::ivec2 first, glm::ivec2 last) const {
        const double a = code(first.x, first.y);
        const double b = code(last.x, first.y);
        const double c = code(first.x, last.y);
        const double d = code(last.x, last.y);
        const glm::ivec2 size = last - first;
        double worst = 0;
        const auto measure = [&](double u, double v) {
            const double truth = surface(glm::dvec2(first) + glm::dvec2(u, v) * glm::dvec2(size));
            const double split_ad = u >= v ? a + (b - a) * u + (d - b) * v : a + (c - a) * v + (d - c) * u;
            const double split_bc =
                u + v <= 1 ? a + (b - a) * u + (c - a) * v : d + (c - d) * (1 - u) + (b - d) * (1 - v);
            worst = std::max({worst, std::abs(split_ad - truth), std::abs(split_bc - truth)});
        };
        for (int j = 0; j <= 2 * size.y; ++j)
            for (int i = 0; i <= 2 * size.x; ++i) measure(0.5 * i / size.x, 0.5 * j / size.y);
        const double steps = 16.0 * std::max(size.x, size.y);
        for (int i = 0; i <= steps; ++i) {
            measure(i / steps, i / steps);
            measure(i / steps, 1 - i / steps);
        }
        return worst;
    }

    /// Of a square among those that are some cells wide.
    double patch_error(int level, glm::ivec2 patch, int cells = 8) const {
        const int cell_size = 1 << level;
        const glm::ivec2 first = patch * cells * cell_size;
        const glm::ivec2 last = glm::min(first + cells * cell_size, last_sample);
        double worst = 0;
        for (int z = first.y; z < last.y; z += cell_size)
            for (int x = first.x; x < last.x; x += cell_size)
                worst = std::max(worst, cell_error({x, z}, glm::min(glm::ivec2(x, z) + cell_size, last)));
        return worst;
    }

    /// Of every triangle that a finer patch can draw in a quarter of a cell, when its vertex on the cell's
    /// edge a-b is still on that edge. `inwards` crosses the cell.
    double morphing_error(glm::dvec2 a, glm::dvec2 b, glm::dvec2 inwards) const {
        const auto on_surface = [&](glm::dvec2 place) { return glm::dvec3(place, surface(place)); };
        const glm::dvec3 middle = (on_surface(a) + on_surface(b)) / 2.0;
        const glm::dvec3 centre = on_surface((a + b + inwards) / 2.0);
        double worst = 0;
        for (const glm::dvec2 end : {a, b}) {
            const std::array corners{on_surface(end), middle, centre, on_surface(end + inwards / 2.0)};
            for (int first = 0; first < 3; ++first) {
                // The three triangles that have the morphing vertex.
                const glm::dvec3 p = corners[(first + 3) % 4];
                const glm::dvec3 q = corners[first];
                const glm::dvec3 r = corners[first + 1];
                for (int i = 0; i <= 16; ++i) {
                    for (int j = 0; i + j <= 16; ++j) {
                        const glm::dvec3 point = p + (q - p) * (i / 16.0) + (r - p) * (j / 16.0);
                        worst = std::max(worst, std::abs(point.z - surface(glm::dvec2(point))));
                    }
                }
            }
        }
        return worst;
    }

    /// The worst `morphing_error` around a square among those that are some cells wide.
    double error_around(int level, glm::ivec2 square, int cells) const {
        const int cell = 1 << level;
        const auto is_on_map = [&](glm::ivec2 at) {
            return glm::clamp(at, glm::ivec2(0), last_sample) == at;
        };
        double worst = 0;
        for (int edge = 0; edge < 4 * cells && level > 0; ++edge) {
            const glm::ivec2 along = edge % 2 == 0 ? glm::ivec2(1, 0) : glm::ivec2(0, 1);
            const glm::ivec2 across = 1 - along;
            const int is_far = edge / 2 % 2;
            const glm::ivec2 a = (square * cells + along * (edge / 4) + across * cells * is_far) * cell;
            const glm::ivec2 inwards = across * cell * (2 * is_far - 1);
            if (is_on_map(a) && is_on_map(a + along * cell + inwards))
                worst = std::max(worst, morphing_error(a, a + along * cell, inwards));
        }
        return worst;
    }

    PatchRecord stored(int level, glm::ivec2 patch) const {
        return world.data().height_tile({level, patch / 32})->patches[patch.y % 32 * 32 + patch.x % 32];
    }

    void for_each_patch(const std::function<void(int, glm::ivec2)>& visit) const {
        for (int level = 0; level < layout.level_count(); ++level) {
            for (int z = 0; z < layout.patches(level).y; ++z) {
                for (int x = 0; x < layout.patches(level).x && !HasFailure(); ++x) {
                    SCOPED_TRACE(testing::Message() << "patch " << x << "," << z << " of level " << level);
                    visit(level, {x, z});
                }
            }
        }
    }
};

int greatest_error(const PatchRecord& record) {
    return std::max(record.own_error, record.inherited_error);
}

TEST_P(PatchTables, BoundsAreExact) {
    for_each_patch([&](int level, glm::ivec2 patch) {
        const PatchRecord record = stored(level, patch);
        const int size = 8 << level;
        EXPECT_EQ(std::pair(record.low, record.high), bounds(patch * size, (patch + 1) * size));
        EXPECT_EQ(std::pair(record.reach_low, record.reach_high),
                  bounds((patch - 1) * size, (patch + 2) * size));
    });
}

TEST_P(PatchTables, OwnErrorCoversBothDiagonalsAndLittleMore) {
    for_each_patch([&](int level, glm::ivec2 patch) {
        const double measured = patch_error(level, patch);
        const int own_error = stored(level, patch).own_error;
        EXPECT_GE(own_error, measured - 1e-6);

        // A narrow last cell, or a level measured against a coarser one than 0, adds two bounds together.
        const glm::ivec2 last = glm::min((patch + 1) * (8 << level), last_sample);
        const bool has_narrow_cells = last % (1 << level) != glm::ivec2(0);
        EXPECT_LE(own_error, measured * (has_narrow_cells || level > 3 ? 2 : 1.15) + 1);
    });
}

TEST_P(PatchTables, ParentsAnswerForChildrenAndTheirEdgeNeighbours) {
    for_each_patch([&](int level, glm::ivec2 patch) {
        const PatchRecord record = stored(level, patch);
        for (const glm::ivec2 step : {glm::ivec2(0, 0), {1, 0}, {-1, 0}, {0, 1}, {0, -1}}) {
            const glm::ivec2 other = glm::clamp(patch + step, glm::ivec2(0), layout.patches(level) - 1);
            if (level == 0) {
                EXPECT_GE(2 * stored(0, other).inherited_error, record.own_error);
            }
            if (level + 1 < layout.level_count() && greatest_error(record) > 0) {
                EXPECT_GT(stored(level + 1, other / 2).inherited_error, 1.1 * greatest_error(record));
            }
        }
    });
}

TEST_P(PatchTables, InheritedErrorCoversFinerNeighboursThatLag) {
    for_each_patch([&](int level, glm::ivec2 patch) {
        EXPECT_GE(stored(level, patch).inherited_error * (1 + 1e-6), error_around(level, patch, 8) - 1e-6);
    });
}

TEST_P(PatchTables, QuadrantsAnswerForTheirCellsTheirEdgesAndAllThatCouldSplitBesideThem) {
    for_each_patch([&](int level, glm::ivec2 patch) {
        const PatchRecord record = stored(level, patch);
        for (int quadrant = 0; quadrant < 4; ++quadrant) {
            const glm::ivec2 child = 2 * patch + glm::ivec2(quadrant % 2, quadrant / 2);
            if (glm::any(glm::greaterThanEqual(child * 4, layout.cells(level)))) continue;
            double needed = std::max(patch_error(level, child, 4), error_around(level, child, 4));
            for (const glm::ivec2 step : {glm::ivec2(0, 0), {1, 0}, {-1, 0}, {0, 1}, {0, -1}})
                if (level > 0)
                    needed = std::max(
                        needed,
                        1.1 * greatest_error(stored(level - 1, glm::clamp(child + step, glm::ivec2(0),
                                                                          layout.patches(level - 1) - 1))));
            EXPECT_GE(shader::quadrant_error(record, quadrant) * (1 + 1e-6), needed - 1e-6) << quadrant;
            if (level == 0) {
                EXPECT_LE(shader::quadrant_error(record, quadrant), 1.01 * needed + 1) << quadrant;
            }
        }
    });
}

TEST_P(PatchTables, TileSummariesHoldTheExtremesOfTheirPatches) {
    std::vector<int> errors(layout.tile_count());
    std::vector<int> parent_errors(layout.tile_count());
    const int top = layout.level_count() - 1;
    for_each_patch([&](int level, glm::ivec2 patch) {
        const int index = layout.index({level, patch / 32});
        errors[index] = std::max(errors[index], greatest_error(stored(level, patch)));
        parent_errors[index] =
            std::max(parent_errors[index], greatest_error(stored(std::min(level + 1, top), patch / 2)));
    });
    for (int index = 0; index < layout.tile_count(); ++index) {
        const TileKey key = layout.key(index);
        const TileSummary& summary = world.data().summary(key);
        const glm::ivec2 first = key.position * (256 << key.level);
        const glm::ivec2 last = first + (256 << key.level);
        const int parent_size = 16 << key.level;
        EXPECT_EQ(std::pair(summary.low, summary.high), bounds(first, last));
        EXPECT_EQ(std::pair(summary.parent_reach_low, summary.parent_reach_high),
                  bounds(first - parent_size, last + parent_size));
        EXPECT_EQ(summary.error, errors[index]);
        EXPECT_EQ(summary.parent_error, parent_errors[index]);
    }
}

INSTANTIATE_TEST_SUITE_P(Terrains, PatchTables, testing::ValuesIn(small_terrains()),
                         [](const auto& terrain) { return terrain.param.name; });

}  // namespace
}  // namespace talus::test
