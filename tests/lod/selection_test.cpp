#include <map>
#include <set>
#include <tuple>

#include <gmock/gmock.h>

#include "lod/displacement_selection.hpp"
#include "lod/tile_selection.hpp"
#include "residency/residency.hpp"
#include "residency/slot_pool.hpp"
#include "shared/split_rule.hlsli"
#include "support/appearances.hpp"
#include "support/results.hpp"
#include "support/terrains.hpp"
#include "talus/viewpoints.hpp"

namespace talus::test {
namespace {

using testing::ElementsAre;

/// A level, and a column and a row among that level's patches or tiles.
using Address = std::tuple<int, int, int>;

/// Applies the split rule to single patches from the root down, with none of the selection's short cuts.
class BruteForce {
public:
    BruteForce(const WorldData& world, const shader::ViewGeometry& geometry)
        : world_(world), geometry_(geometry) {
        std::vector<Address> pending{{world.layout().root().level, 0, 0}};
        while (!pending.empty()) {
            const auto [level, x, z] = pending.back();
            pending.pop_back();
            if (!is_on_map(level, {x, z}) || !is_in_view(level, {x, z})) continue;
            tiles.emplace(level, x / shader::tile_patches, z / shader::tile_patches);
            if (level == shader::min_level || !splits(level, {x, z})) continue;
            split_patches.emplace_back(level, x, z);
            for (int child = 0; child < 4; ++child)
                pending.emplace_back(level - 1, 2 * x + child % 2, 2 * z + child / 2);
        }
    }

    bool is_on_map(int level, glm::ivec2 patch) const {
        return patch.x >= 0 && patch.y >= 0 &&
               shader::on_map(geometry_, frame(level, patch), patch % shader::tile_patches);
    }

    bool splits(int level, glm::ivec2 patch) const { return decision(level, patch).splits; }

    shader::Urgency urgency(int level, glm::ivec2 patch) const {
        return shader::urgency_of(geometry_, frame(level, patch), patch % shader::tile_patches,
                                  decision(level, patch).facts, 1);
    }

    /// Of the quadrant of its parent that a patch lies in.
    shader::Urgency urgency_to_draw_in_full(int level, glm::ivec2 patch) const {
        const glm::ivec2 parent = patch / 2;
        const shader::TileFrame at = frame(level + 1, parent);
        const glm::ivec2 within = parent % shader::tile_patches;
        return shader::quadrant_urgency(geometry_, at, within,
                                        stored(level + 1, parent)->patches[shader::record_index(at, within)],
                                        decision(level + 1, parent).facts, urgency(level + 1, parent),
                                        patch.x % 2 + 2 * (patch.y % 2), 1);
    }

    std::set<Address> tiles;
    std::vector<Address> split_patches;

private:
    static shader::TileFrame frame(int level, glm::ivec2 patch) {
        const glm::ivec2 tile = patch / shader::tile_patches;
        if (level >= 0) return {.origin = tile * (shader::tile_cells << level), .level = level};
        const glm::ivec2 holder = tile >> -level;
        return {holder * shader::tile_cells,
                (tile - (holder << -level)) * (shader::tile_cells << (shader::fine_bits + level)), level};
    }

    std::shared_ptr<const HeightTile> stored(int level, glm::ivec2 patch) const {
        return world_.height_tile(
            {std::max(level, 0), (patch / shader::tile_patches) >> std::max(-level, 0)});
    }

    shader::SplitDecision decision(int level, glm::ivec2 patch) const {
        const auto tile = stored(level, patch);
        const shader::TileFrame at = frame(level, patch);
        patch %= shader::tile_patches;
        return shader::evaluate_split(geometry_, at, patch, tile->patches[shader::record_index(at, patch)],
                                      tile->samples, shader::unknown_error_m);
    }

    bool is_in_view(int level, glm::ivec2 patch) const {
        const auto tile = stored(level, patch);
        const shader::TileFrame at = frame(level, patch);
        patch %= shader::tile_patches;
        return shader::in_frustum(
            geometry_, shader::patch_box(geometry_, at, patch, tile->patches[shader::record_index(at, patch)],
                                         tile->samples));
    }

    const WorldData& world_;
    shader::ViewGeometry geometry_;
};

Address address_of(const shader::ViewTile& tile) {
    const glm::ivec2 at =
        tile.level >= 0 ? tile.origin / (shader::tile_cells << tile.level)
                        : ((tile.origin / shader::tile_cells) << -tile.level) +
                              tile.first_fine / (shader::tile_cells << (shader::fine_bits + tile.level));
    return {tile.level, at.x, at.y};
}

constexpr std::array<glm::ivec2, 4> steps{{{-1, 0}, {0, -1}, {1, 0}, {0, 1}}};

void expect_linked_neighbours(std::span<const shader::ViewTile> tiles,
                              const std::map<Address, int>& indices) {
    for (const shader::ViewTile& tile : tiles) {
        const auto [level, x, z] = address_of(tile);
        for (int side = 0; side < 4; ++side) {
            const auto beside = indices.find({level, x + steps[side].x, z + steps[side].y});
            ASSERT_EQ(tile.neighbours[side], beside == indices.end() ? -1 : beside->second);
        }
    }
}

/// If a patch splits, its edge neighbours exist and are not halved, so that its children are within one level
/// of them.
void expect_balance(const BruteForce& truth, int top_level) {
    for (const auto& [level, x, z] : truth.split_patches) {
        for (const glm::ivec2 step : steps) {
            const glm::ivec2 beside = glm::ivec2(x, z) + step;
            if (level == top_level || !truth.is_on_map(level, beside)) continue;
            const shader::Urgency parent = truth.urgency_to_draw_in_full(level, beside);
            ASSERT_TRUE(truth.splits(level + 1, beside / 2)) << level << " " << x << " " << z;
            ASSERT_EQ(parent.morph_factor, 0) << "one morph must be over before the next begins";
            ASSERT_GE(parent.excess, truth.urgency(level, {x, z}).excess) << "a budget must keep the balance";
        }
    }
}

TEST(TileSelection, HoldsEveryTileOfABalancedTree) {
    std::size_t needed = 0;
    std::size_t picked = 0;
    int view_count = 0;
    for (const auto& [name, shape, height_m] : hard_terrains()) {
        const World world = make_world(shape, height_m);
        Residency residency(world.data(), {world.info().tile_count});
        TileSelection selection;
        for (auto [view_name, view] : must(hard_viewpoints(world, 16, 3))) {
            SCOPED_TRACE(testing::Message() << name << ", " << view_name);
            view.size_px = {320, 180};
            const Camera camera = must(make_camera(view));
            shader::ViewGeometry geometry = make_view_geometry(world.info(), camera);
            geometry.lead = ++view_count % 3 == 0 ? shader::morph_lead : 0;
            do {
                residency.start(0);
                selection.select(world.data(), &residency, camera, 1, {2048, 2048}, geometry);
            } while (residency.wait_for_missing());
            std::map<Address, int> indices;
            for (const shader::ViewTile& tile : selection.tiles())
                indices.emplace(address_of(tile), indices.size());

            const BruteForce truth(world.data(), geometry);
            for (const Address& tile : truth.tiles) ASSERT_TRUE(indices.contains(tile));
            expect_linked_neighbours(selection.tiles(), indices);
            expect_balance(truth, world.data().layout().root().level);
            needed += truth.tiles.size();
            picked += indices.size();
        }
    }
    EXPECT_LT(picked, 3 * needed) << "picking everything would pass the rest";
}

/// Its displacement tiles are 64 m wide, and it rises or falls by up to 1 m.
World displaced_plain() {
    return covered(
        make_world({1025, 1025}, [](int, int) { return 0.0; }),
        {.layers = {{.style = {.displacement_m = 2},
                     .height = make_bitmap<std::uint16_t>({2, 1}, 1, [](int x, int, int) { return x; })}},
         .detail_spacing_m = 0.25});
}

TEST(HardViewpoints, StandOnTheDisplacedSurface) {
    // It lifts the whole plain by 6 m.
    const World world = covered(
        make_world({9, 9}, [](int, int) { return 0.0; }),
        {.layers = {{.style = {.displacement_m = 12},
                     .height = make_bitmap<std::uint16_t>({2, 1}, 1, [](int, int, int) { return 1; })}}});
    for (const auto& [name, view] : must(hard_viewpoints(world, 16, 1))) {
        EXPECT_GT(view.eye_m.y, 6) << name;
        if (name != "head height") continue;
        EXPECT_NEAR(view.eye_m.y, 7.7, 0.001);
    }
}

TEST(DisplacementSelection, TakesTheTilesInViewFromTheNearestOutwards) {
    const World world = displaced_plain();
    const Camera camera = must(make_camera({{500, 3, 480}, {900, 0, 700}}));
    const shader::ViewGeometry geometry = make_view_constants(world.data(), camera, {}).geometry;
    DisplacementSelection all;
    all.select(world.data(), geometry, 300, 512);
    EXPECT_EQ(all.complete_m(), INFINITY);
    EXPECT_LT(all.tiles().size(), 50) << "a whole disc has about 90";

    DisplacementSelection few;
    few.select(world.data(), geometry, 300, 12);
    EXPECT_TRUE(std::ranges::equal(few.tiles(), all.tiles().first(12)));
    EXPECT_GT(few.complete_m(), 50);
    for (int pixel = 0; pixel < 1920 * 60; pixel += 7) {
        const glm::dvec3 ray = camera.ray({pixel % 1920, 545 + pixel / 1920});
        const glm::dvec3 to_ground_m = ray * (-3 / ray.y);
        const glm::dvec3 ground_m = camera.eye_m + to_ground_m;
        const int tile = static_cast<int>(ground_m.z / 64) * 16 + static_cast<int>(ground_m.x / 64);
        const double distance_m = glm::length(to_ground_m);
        ASSERT_TRUE(distance_m > 300 || std::ranges::count(all.tiles(), tile) == 1) << pixel;
        ASSERT_TRUE(distance_m > few.complete_m() || std::ranges::count(few.tiles(), tile) == 1) << pixel;
    }
}

TEST(TileSelection, StaysBalancedWhereDisplacementFadesOut) {
    const World world = displaced_plain();
    Residency residency(world.data(), {world.info().tile_count});
    const Camera camera =
        must(make_camera({.eye_m = {500, 3, 480}, .target_m = {900, 0, 700}, .size_px = {96, 54}}));
    shader::ViewGeometry geometry = make_view_constants(world.data(), camera, {}).geometry;
    geometry.lead = shader::morph_lead;
    TileSelection selection;
    do {
        residency.start(0);
        selection.select(world.data(), &residency, camera, 1, {2048, 2048}, geometry);
    } while (residency.wait_for_missing());
    EXPECT_LT(geometry.fade_end_m2, 100 * 100) << "so the fade is on the map";
    const BruteForce truth(world.data(), geometry);
    EXPECT_GT(truth.split_patches.size(), 100);
    expect_balance(truth, world.data().layout().root().level);
}

TEST(TileSelection, RelaxesTheErrorUntilTheTilesFit) {
    const World world = make_world({1000, 1000, {5, 5}}, rough_hills(600));
    const Camera camera = must(make_camera({{2500, 700, 2500}, {0, 0, 0}}));
    shader::ViewGeometry geometry = make_view_geometry(world.info(), camera);
    const int base_tiles = world.data().layout().base_tile_count();
    TileSelection selection;
    EXPECT_EQ(selection.select(world.data(), nullptr, camera, 1, {2048, 2048}, geometry), 1);
    EXPECT_GT(selection.select(world.data(), nullptr, camera, 1, {12, 2048}, geometry), 1);
    EXPECT_LE(selection.tiles().size(), 12);
    EXPECT_GT(selection.select(world.data(), nullptr, camera, 1, {2048, base_tiles}, geometry), 1);
    EXPECT_EQ(selection.stored_tiles().size(), base_tiles);
}

std::vector<int> evicted_by(SlotPool& pool, const std::vector<int>& wanted) {
    std::vector<int> evicted;
    for (const SlotPool::Move& move : pool.plan(wanted)) evicted.push_back(move.evicted_tile);
    pool.commit();
    return evicted;
}

TEST(SlotPool, EvictsTheTileUsedLongestAgoAndNeverAWantedOne) {
    SlotPool pool(3);
    EXPECT_THAT(evicted_by(pool, {4, 5, 6}), testing::Each(SlotPool::none));
    const std::uint64_t first_plan = pool.clock();
    EXPECT_THAT(evicted_by(pool, {4}), ElementsAre());
    EXPECT_TRUE(pool.still_holds(first_plan));
    EXPECT_THAT(evicted_by(pool, {7, 5}), ElementsAre(6));
    EXPECT_THAT(evicted_by(pool, {8}), ElementsAre(4));
    EXPECT_FALSE(pool.still_holds(first_plan));
    EXPECT_EQ(pool.slot_of(6), SlotPool::none);
    EXPECT_THAT((std::array{pool.slot_of(5), pool.slot_of(7), pool.slot_of(8)}),
                testing::UnorderedElementsAre(0, 1, 2));
}

TEST(SlotPool, IsUnchangedByAPlanThatIsDropped) {
    SlotPool pool(1);
    evicted_by(pool, {4});
    EXPECT_EQ(pool.plan(std::array{5}).size(), 1);
    EXPECT_EQ(pool.slot_of(4), 0);
    EXPECT_EQ(pool.slot_of(5), SlotPool::none);
}

}  // namespace
}  // namespace talus::test
