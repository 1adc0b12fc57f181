// Which voids become holes by default, against a flood fill of the whole map.
#include "terrain/bake/open_voids.hpp"

#include <random>

#include <gmock/gmock.h>

#include "core/grid_rect.hpp"
#include "support/files.hpp"
#include "support/samples.hpp"
#include "support/terrains.hpp"
#include "talus/bake.hpp"
#include "terrain/stream/world_data.hpp"

namespace talus::test {
namespace {

bool is_in_gap(const HeightGrid& grid, glm::ivec2 at) {
    return !grid.coverage.empty() && std::ranges::none_of(grid.coverage, [&](const SampleRect& rect) {
        return GridRect{rect.first, rect.end}.contains(at);
    });
}

std::vector<bool> flooded_voids(const HeightGrid& grid) {
    const glm::ivec2 size(grid.shape.width, grid.shape.height);
    std::vector<bool> is_flooded(grid.codes.size());
    std::vector<glm::ivec2> stack;
    const auto flood = [&](glm::ivec2 at) {
        const int index = at.y * size.x + at.x;
        if (grid.codes[index] != HeightGrid::void_code || is_flooded[index]) return;
        is_flooded[index] = true;
        stack.push_back(at);
    };
    GridRect{{0, 0}, size}.for_each([&](glm::ivec2 at) {
        if (!GridRect{{1, 1}, size - 1}.contains(at) || is_in_gap(grid, at)) flood(at);
    });
    while (!stack.empty()) {
        const glm::ivec2 at = stack.back();
        stack.pop_back();
        GridRect{at - 1, at + 2}.within(size).for_each(flood);
    }
    return is_flooded;
}

class GridSource final : public HeightSource {
public:
    explicit GridSource(const HeightGrid& grid) : grid_(grid) {}

    SourceInfo info() const override { return {.shape = grid_.shape, .coverage = grid_.coverage}; }
    Result<> read_rows(int first_row, std::span<std::int32_t> codes) override {
        std::copy_n(&grid_.codes[first_row * grid_.shape.width], codes.size(), codes.begin());
        return {};
    }

private:
    const HeightGrid& grid_;
};

TEST(OpenVoids, AreThoseOfAFloodFillWhateverTheBands) {
    std::mt19937 random(3);
    const auto below = [&](int end) { return static_cast<int>(random() % end); };
    for (int round = 0; round < 400; ++round) {
        const glm::ivec2 size(2 + below(60), 2 + below(60));
        // Around 41%, where the components wind furthest.
        const int percent = 25 + below(30);
        HeightGrid grid =
            make_grid({size.x, size.y}, [&](int, int) { return below(100) < percent ? NAN : 1; });
        for (int file = 0; round % 2 == 1 && file < 12; ++file) {
            const glm::ivec2 first(below(size.x) - 8, below(size.y) - 8);
            grid.coverage.push_back({glm::max(first, 0), glm::min(first + 9 + below(40), size)});
        }
        GridRect{{0, 0}, size}.for_each([&](glm::ivec2 at) {
            if (is_in_gap(grid, at)) grid.codes[at.y * size.x + at.x] = HeightGrid::void_code;
        });

        const int band_rows = 1 + below(9);
        const auto band = [&](auto& values, int z) {
            return std::span(values).subspan(z * size.x, std::min(band_rows, size.y - z) * size.x);
        };
        OpenVoids voids(size, grid.coverage);
        for (int z = 0; z < size.y; z += band_rows) voids.survey(band(grid.codes, z));
        std::vector<std::uint8_t> flags(grid.codes.size());
        std::ranges::transform(grid.codes, flags.begin(),
                               [](int code) { return flags_of(false, code == HeightGrid::void_code); });
        for (int z = 0; z < size.y; z += band_rows) voids.flag(z, band(flags, z));

        const std::vector<bool> holes = flooded_voids(grid);
        for (std::size_t i = 0; i < flags.size(); ++i)
            ASSERT_EQ(flags[i], flags_of(holes[i], grid.codes[i] == HeightGrid::void_code))
                << round << ": " << i;
    }
}

TEST(OpenVoids, MakeTheSameHolesInAFileAndInMemory) {
    // Bands have 256 rows. The first has no void, and the second no hole.
    const auto is_void = [](int x, int z) {
        const bool is_lake = x >= 200 && x < 300 && z >= 300 && z < 800;
        const bool is_fjord = x >= 500 && x < 510 && z >= 600;
        const bool is_gap = x >= 1000 && x < 1100 && z >= 700 && z < 780;
        const bool touches_gap = x == 999 && z == 699;
        return is_lake || is_fjord || is_gap || touches_gap || (x == 998 && z == 710);
    };
    HeightGrid grid = make_grid({3300, 830}, [&](int x, int z) { return is_void(x, z) ? NAN : 0.25 * z; });
    grid.coverage = {
        {{0, 0}, {1000, 830}}, {{1100, 0}, {3300, 830}}, {{990, 0}, {1100, 700}}, {{1000, 780}, {1100, 830}}};
    const ScratchFolder folder;
    GridSource source(grid);
    const Baked baked = must(bake(source, folder / "baked.talus"));
    EXPECT_EQ(baked.hole_count, 10 * 230 + 100 * 80 + 1);
    EXPECT_EQ(baked.filled_count, 100 * 500 + 1);
    must(must(World::from_grid(must(read_grid(source)))).save(folder / "built.talus"));

    const World world = must(World::open(folder / "baked.talus"));
    EXPECT_EQ(world.info().hole_count, baked.hole_count);
    EXPECT_EQ(world.info().filled_count, baked.filled_count);
    const StoredGround ground(world);
    EXPECT_TRUE(ground == StoredGround(must(World::open(folder / "built.talus"))));
    EXPECT_TRUE(ground.holes == flooded_voids(grid));
    EXPECT_TRUE(std::ranges::equal(ground.filled, grid.codes, {}, {},
                                   [](int code) { return code == HeightGrid::void_code; }));
    // At level 4, the gap holds whole cells from 63,44 to 67,47. The lake is no hole.
    const auto coarse = world.data().slope_tile({4, {0, 0}});
    GridRect{{0, 0}, world.data().layout().cells(4)}.for_each([&](glm::ivec2 at) {
        ASSERT_EQ(coarse->holes(at.x, at.y), (GridRect{{63, 44}, {68, 48}}.contains(at)))
            << at.x << "," << at.y;
    });
}

TEST(OpenVoids, AreLikeTheRestWhenAllAreToBeFilledOrHoles) {
    HeightGrid grid = make_grid({9, 9}, [](int x, int z) { return x == 0 || (x == 4 && z == 4) ? NAN : 5; });
    for (const auto& [voids, holes] : {std::pair(Voids::automatic, 9), {Voids::fill, 0}, {Voids::hole, 10}}) {
        grid.voids = voids;
        const World world = must(World::from_grid(grid));
        const StoredGround ground(world);
        EXPECT_EQ(std::ranges::count(ground.holes, true), holes);
        EXPECT_EQ(std::ranges::count(ground.filled, true), 10);
        EXPECT_EQ(world.info().hole_count, holes);
        EXPECT_EQ(world.info().filled_count, 10 - holes);
    }
}

TEST(FilledVoids, AreToldWhereverTheyHaveAShareInTheHeight) {
    const World world =
        make_world({300, 9, {0.1, 0.1}}, [](int x, int z) { return x == 256 && z == 3 ? NAN : 5; });
    GridRect{{2 * 253, 0}, {2 * 259, 2 * 6}}.for_each([&](glm::ivec2 half) {
        const Footing footing = must(world.footing_at(0.05 * glm::dvec2(half))).value_or(Footing());
        EXPECT_EQ(footing.is_filled, std::abs(half.x - 512) < 2 && std::abs(half.y - 6) < 2)
            << half.x << "," << half.y;
        EXPECT_EQ(footing.height_m, 5);
    });
}

}  // namespace
}  // namespace talus::test
