// What a world remembers of how its ground came about: filled voids, cut holes, edits, and who wrote it.
#include "edit/editing.hpp"
#include "support/appearances.hpp"
#include "support/samples.hpp"
#include "talus/bake.hpp"

namespace talus::test {
namespace {

/// A lake across a tile's border, and a sea along the west edge.
World lake_and_sea() {
    return make_world({300, 90}, [hills = rough_hills(40)](int x, int z) {
        return x < 6 || std::hypot(x - 250, z - 45) < 30 ? NAN : hills(x, z);
    });
}

World saved_and_opened(const World& world, const ScratchFolder& folder, const Provenance& provenance = {}) {
    must(world.save(folder / "world.talus", {}, provenance));
    return must(World::open(folder / "world.talus"));
}

void expect_true_counts(const World& world) {
    const StoredGround ground(world);
    std::uint64_t filled = 0;
    for (std::size_t i = 0; i < ground.filled.size(); ++i)
        filled += ground.filled[i] && !ground.holes[i] ? 1 : 0;
    EXPECT_EQ(world.info().filled_count, filled);
    EXPECT_EQ(world.info().hole_count, std::ranges::count(ground.holes, true));
}

TEST(FilledFlags, GoWhereAnEditChangesTheSampleAndComeBackWithUndo) {
    LiveWorld live(lake_and_sea());
    const StoredGround first(live.now());
    RandomEdits edits(live.now().info(), 4, 30);
    StoredGround before = first;
    for (int count = 0; count < 40; ++count) {
        must(live.apply(edits.next()));
        const StoredGround after(live.now());
        for (std::size_t i = 0; i < after.codes.size(); ++i)
            ASSERT_EQ(after.filled[i], before.filled[i] && after.codes[i] == before.codes[i])
                << count << ": " << i;
        before = after;
    }
    EXPECT_THAT(std::ranges::count(before.filled, true),
                testing::AllOf(testing::Gt(0), testing::Lt(std::ranges::count(first.filled, true))));
    expect_true_counts(live.now());
    const ScratchFolder folder;
    const World saved = saved_and_opened(live.now(), folder);
    EXPECT_TRUE(StoredGround(saved) == before);
    expect_true_counts(saved);

    while (live.undo_count() > 0) must(live.undo());
    EXPECT_TRUE(StoredGround(live.now()) == first);
    expect_true_counts(live.now());
    while (live.redo_count() > 0) must(live.redo());
    EXPECT_TRUE(StoredGround(live.now()) == before);
}

TEST(FilledFlags, TellTheSheetOfAClosedVoidFromTheGroundOfAClosedCut) {
    LiveWorld live(lake_and_sea());
    must(live.apply(Hole{{20, 20}, 5}));
    must(live.apply(Hole{{10, 20}, 20, true}));
    const auto footing = [&](double x) {
        return must(live.now().footing_at({x, 20})).value_or(Footing{.is_hole = true});
    };
    EXPECT_TRUE(!footing(2).is_hole && footing(2).is_filled);
    EXPECT_TRUE(!footing(20).is_hole && !footing(20).is_filled);
    expect_true_counts(live.now());
}

TEST(ARebake, KeepsAllOfAWorld) {
    LiveWorld live(covered(
        lake_and_sea(),
        {.layers = {{.name = "turf"}, {.name = "road", .style = {.rule = {.min_altitude_m = 900}}}}}));
    must(live.apply(Raise{{{100, 40}, 8}, 50}));
    must(live.apply(Hole{{100, 40}, 12}));
    must(live.apply(Hole{{250, 45}, 5}));
    must(live.apply(Paint{.brush = {{150, 40}, 8}, .layer_name = "road"}));
    const ScratchFolder folder;
    for (const World& world : {live.now(), saved_and_opened(live.now(), folder)}) {
        const World again = must(build_world(*world_source(world, {2, 2})));
        EXPECT_TRUE(StoredGround(again) == StoredGround(world));
        expect_true_counts(again);
        EXPECT_TRUE(again.info().has_edits);
        EXPECT_EQ(must(again.layer_weights_at({300, 80}))[1], 1);
        LiveWorld closed(again);
        must(closed.apply(Hole{{200, 80}, 30, true}));
        EXPECT_NEAR(ground_at(closed, {200, 80}), rough_hills(40)(100, 40) + 50, 1e-3);
    }
}

TEST(ARebake, KeepsAWorldThatIsAllHole) {
    LiveWorld live(level_world({5, 4}));
    must(live.apply(Hole{{2, 2}, 10}));
    const World again = must(build_world(*world_source(live.now(), {2, 2})));
    EXPECT_EQ(again.info().hole_count, 20);
    EXPECT_TRUE(StoredGround(again) == StoredGround(live.now()));
}

TEST(HasEdits, IsSetByEditsAloneAndKeptByEveryCopy) {
    const ScratchFolder folder;
    const Appearance other = must(make_appearance({.layers = {{.name = "turf"}}}));
    const auto copies_say = [&](const LiveWorld& live) {
        const World world = live.now();
        return std::array{world.info().has_edits, saved_and_opened(world, folder).info().has_edits,
                          must(world.with(other)).info().has_edits,
                          must(live.with(other)).now().info().has_edits,
                          must(build_world(*world_source(world, {2, 2}))).info().has_edits};
    };
    LiveWorld live(level_world({30, 20}));
    must(live.apply(Raise{{{9, 9}, 4}, 0}));
    EXPECT_THAT(copies_say(live), testing::Each(false));
    must(live.apply(Paint{{{9, 9}, 4}, 1}));
    EXPECT_THAT(copies_say(live), testing::Each(true));
    LiveWorld later(live.now());
    LiveWorld forgetful(level_world({30, 20}), {.undo_bytes = 1});
    for (LiveWorld* other_live : {&later, &forgetful, &forgetful})
        must(other_live->apply(Raise{{{9, 9}, 4}, 1}));
    for (LiveWorld* each : {&live, &later, &forgetful}) must(each->undo());
    EXPECT_THAT(copies_say(live), testing::Each(false));
    EXPECT_TRUE(later.now().info().has_edits && forgetful.now().info().has_edits);
    must(live.redo());
    EXPECT_TRUE(live.now().info().has_edits);
    EXPECT_THAT(copies_say(LiveWorld(must(World::open(fixture("version1.talus"))))), testing::Each(true));
}

TEST(Provenance, IsThatOfTheLastWriterAlone) {
    const ScratchFolder folder;
    const Provenance baked{"bake", "Z\u00fcrich.tif", 0xfedc'ba98'7654'3210};
    const World first =
        must(build_world(*world_source(level_world({9, 9}), {1, 1}), {}, {.provenance = baked}));
    EXPECT_EQ(must(first.provenance()), baked);
    EXPECT_EQ(must(saved_and_opened(first, folder, {"edit"}).provenance()), Provenance{"edit"});
    EXPECT_EQ(must(saved_and_opened(first, folder).provenance()), Provenance());
    const World borrower = must(level_world({9, 9}).with(first.appearance()));
    EXPECT_EQ(must(saved_and_opened(borrower, folder).provenance()), Provenance());
    for (const Provenance& bad :
         {Provenance{std::string("a\0b", 3)}, Provenance{"bake", std::string(1025, 'x')}})
        EXPECT_THAT(error_of(first.save(folder / "bad.talus", {}, bad)), testing::HasSubstr("provenance"));
}

}  // namespace
}  // namespace talus::test
