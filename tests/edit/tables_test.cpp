#include <cstring>

#include "edit/editing.hpp"
#include "support/appearances.hpp"
#include "terrain/stream/world_data.hpp"

namespace talus::test {
namespace {

template <class T>
bool have_same_bytes(const T& a, const T& b) {
    return std::ranges::equal(std::as_bytes(std::span(&a, 1)), std::as_bytes(std::span(&b, 1)));
}

template <class Tile>
const Tile& as(const TilePointer& tile) {
    return std::get<Tile>(*tile);
}

/// A bake fills the heights in a hole afresh, so holes and heights each have a bake of their own.
void expect_tables_of_a_fresh_bake(const World& world) {
    HeightGrid grid = must(world.read_grid());
    const World solid = must(World::from_grid(grid));
    must(world.read_samples({0, 0}, {grid.shape.width, grid.shape.height}, grid.codes));
    grid.voids = Voids::hole;
    grid.filled_count = 0;
    const bool is_all_void = std::ranges::max(grid.codes) == HeightGrid::void_code;
    const World holed = is_all_void ? world : must(World::from_grid(grid));
    EXPECT_EQ(world.info().min_m, solid.info().min_m);
    EXPECT_EQ(world.info().max_m, solid.info().max_m);
    EXPECT_EQ(world.info().void_count, holed.info().void_count);
    for (int index = 0; index < world.info().tile_count; ++index) {
        const TileKey key = world.data().layout().key(index);
        SCOPED_TRACE(testing::Message()
                     << "tile " << key.position.x << "," << key.position.y << " of level " << key.level);
        const auto heights = world.data().height_tile(key);
        const auto baked = solid.data().height_tile(key);
        EXPECT_TRUE(have_same_bytes(world.data().summary(key), solid.data().summary(key)));
        EXPECT_TRUE(have_same_bytes(heights->samples, baked->samples));
        EXPECT_TRUE(have_same_bytes(heights->patches, baked->patches));
        EXPECT_TRUE(have_same_bytes(heights->blocks, baked->blocks));
        EXPECT_TRUE(heights->voids == holed.data().height_tile(key)->voids);
        EXPECT_TRUE(world.data().slope_tile(key)->slopes == solid.data().slope_tile(key)->slopes);
        EXPECT_TRUE(world.data().slope_tile(key)->holes == holed.data().slope_tile(key)->holes);
    }
}

TEST(EditedTables, EqualAFreshBakesAfterAThousandEditsOnAMapOfAwkwardSize) {
    // The cache holds a few tiles, so they are evicted all the time.
    const HeightGrid grid = make_grid({771, 518, {2, 3}}, rough_hills(300));
    LiveWorld live(
        must(World::from_grid(grid, {.cache_bytes = 8 << 20, .origin_m = glm::dvec3(-500, 20, 7e6)})));
    for (std::uint32_t round = 0; round < 4; ++round) {
        apply_random_edits(live, 250, round);
        expect_tables_of_a_fresh_bake(live.now());
    }
    EXPECT_LT(live.now().info().min_m, -1000);
    EXPECT_GT(live.now().info().max_m, 1500);
    EXPECT_GT(live.now().info().void_count, 1000);
}

TEST(EditedTables, EqualAFreshBakesWhenAnEditChangesLittleOfWhatItCovers) {
    LiveWorld live(make_world({1030, 70}, rough_hills(300)));
    for (const int length : {120, 250, 1000}) {
        Stamp stamp{{515, 35}, {length, 4}, {length + 1, 5}, std::vector<float>(5 * (length + 1))};
        stamp.heights_m[3 * length - 9] = 40;
        must(live.apply(stamp));
        expect_tables_of_a_fresh_bake(live.now());
    }
}

TEST(EditedTables, EqualAFreshBakesOnTinyAndNarrowMapsAndWhenErrorsFallAgain) {
    for (const glm::ivec2 size : {glm::ivec2(2, 2), {3, 700}, {1030, 5}, {257, 258}, {513, 17}, {131, 67}}) {
        SCOPED_TRACE(testing::Message() << size.x << "x" << size.y);
        const World flat = level_world({size.x, size.y});
        LiveWorld live(flat);
        apply_random_edits(live, 40, size.x);
        expect_tables_of_a_fresh_bake(live.now());
        while (live.undo_count() > 1) must(live.undo());
        expect_tables_of_a_fresh_bake(live.now());
    }
}

TEST(EditedTables, GiveAFileThatEqualsAFreshBakesToTheByte) {
    LiveWorld live(make_world({600, 301, {5, 5}}, rough_hills(400)));
    RandomEdits edits(live.now().info(), 5);
    for (int count = 0; count < 100; ++count) {
        const Edit edit = edits.next();
        if (std::holds_alternative<Raise>(edit) || std::holds_alternative<Stamp>(edit))
            must(live.apply(edit));
    }
    EXPECT_GT(live.undo_count(), 10);
    EXPECT_TRUE(saved_bytes(live.now()) ==
                saved_bytes_as_edited(must(World::from_grid(must(live.now().read_grid())))));
}

/// Whatever a cache keeps from before an edit must be what an empty one would make.
void expect_no_stale_tiles(LiveWorld live, const std::vector<TileId>& tiles, int edit_count) {
    RandomEdits edits(live.now().info(), 3, 10);
    int kept = 0;
    int changed = 0;
    std::vector<TilePointer> before = live.now().data().load_now(tiles);
    for (int count = 0; count < edit_count; ++count) {
        must(live.apply(edits.next()));
        const World world = live.now();
        const std::vector<TilePointer> warm = world.data().load_now(tiles);
        const std::vector<TilePointer> cold = must(world.with(world.appearance())).data().load_now(tiles);
        for (std::size_t i = 0; i < tiles.size(); ++i) {
            const auto same = [&]<class Tile>(const Tile& tile) {
                return have_same_bytes(tile, as<Tile>(cold[i]));
            };
            EXPECT_TRUE(std::visit(same, *warm[i])) << "tile " << tiles[i].index << " after edit " << count;
            ++(warm[i] == before[i] ? kept : changed);
        }
        before = warm;
    }
    EXPECT_GT(changed, edit_count / 2);
    EXPECT_GT(kept, changed) << "edits are local";
}

TEST(EditedTables, RenewAllTheOcclusionThatAnEditChangesAndLittleElse) {
    const World world = make_world({1290, 270}, rough_hills(100));
    std::vector<TileId> pages;
    pages.reserve(world.data().appearance().page_count());
    for (int page = 0; page < world.data().appearance().page_count(); ++page)
        pages.push_back({page, TileKind::pages});
    expect_no_stale_tiles(LiveWorld(world), pages, 12);
}

TEST(EditedTables, RenewTheDisplacementThatFollowsSlopesAndPaint) {
    const World world = covered(make_world({520, 20}, rough_hills(30)), stony_slopes());
    std::vector<TileId> displacement;
    for (int tile = 0; tile < world.data().appearance().displacement_tiles().x; ++tile)
        displacement.push_back({tile, TileKind::displacement});
    expect_no_stale_tiles(LiveWorld(world), displacement, 8);
}

TEST(EditedTables, FilterEachLevelOfDecalsFromTheOneBelow) {
    LiveWorld live(level_world({700, 270}));
    apply_random_edits(live, 100, 8);
    const World world = live.now();
    const TileLayout& layout = world.data().layout();
    for (const int plane : {scorch_plane, first_paint_plane}) {
        const auto read_level = [&](int level) {
            Grid<glm::ivec4> texels(layout.samples(level));
            GridRect{{0, 0}, layout.tiles(level)}.for_each([&](glm::ivec2 position) {
                const TilePointer page = world.data().tile(
                    {world.data().appearance().decals(plane).page({level, position}), TileKind::pages});
                const glm::ivec2 first = position * 256;
                GridRect{first, first + 257}.within(texels.size()).for_each([&](glm::ivec2 at) {
                    texels(at.x, at.y) = as<Page>(page).texels[(at.y - first.y) * 257 + at.x - first.x];
                });
            });
            return texels;
        };
        for (int level = 1; level <= layout.base_level(); ++level) {
            const Grid<glm::ivec4> finer = read_level(level - 1);
            const Grid<glm::ivec4> coarse = read_level(level);
            int wrong = 0;
            int marked = 0;
            GridRect{{0, 0}, coarse.size()}.for_each([&](glm::ivec2 at) {
                glm::ivec4 sum(8);
                GridRect{{-1, -1}, {2, 2}}.for_each([&](glm::ivec2 tap) {
                    sum += finer.clamped(2 * at.x + tap.x, 2 * at.y + tap.y) *
                           (4 >> (std::abs(tap.x) + std::abs(tap.y)));
                });
                wrong += static_cast<int>(coarse(at.x, at.y) != sum / 16);
                marked += static_cast<int>(sum.x > 100);
            });
            EXPECT_EQ(wrong, 0);
            EXPECT_GT(marked, 50);
        }
    }
}

}  // namespace
}  // namespace talus::test
