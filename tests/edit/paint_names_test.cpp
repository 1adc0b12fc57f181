// Paint follows its layer's name.
#include <random>

#include "edit/editing.hpp"
#include "support/appearances.hpp"
#include "talus/bake.hpp"

namespace talus::test {
namespace {

using Names = std::vector<std::string>;
using testing::ElementsAre;
using testing::HasSubstr;

/// The first covers the ground; the others lie only where they are painted.
Appearance layers_named(const Names& names) {
    AppearanceSettings settings;
    for (const std::string& name : names)
        settings.layers.push_back({.name = name, .style = {.rule = {.min_altitude_m = 9000}}});
    return must(make_appearance(settings));
}

LiveWorld live_with(const Names& names, const GridShape& shape = {40, 20}) {
    return LiveWorld(must(level_world(shape).with(layers_named(names))));
}

void paint(LiveWorld& live, const std::string& name, double x) {
    must(live.apply(Paint{.brush = {{x, 10}, 1.5, 0}, .layer_name = name}));
}

std::string layer_at(const World& world, double x, double z = 10) {
    const auto weights = must(world.layer_weights_at({x, z}));
    return world.appearance_info().layers.at(std::ranges::max_element(weights) - weights.begin()).name;
}

World reopened(const World& world) {
    const ScratchFolder folder;
    must(world.save(folder / "world.talus"));
    return must(World::open(folder / "world.talus"));
}

TEST(PaintByName, StaysWhenALayerIsInsertedInMemoryInAFileAndInABake) {
    LiveWorld live = live_with({"grass", "road"});
    paint(live, "road", 5);
    const Appearance snowy = layers_named({"grass", "snow", "road"});
    for (const World& world : {live.now(), reopened(live.now())}) {
        EXPECT_EQ(layer_at(must(world.with(snowy)), 5), "road");
        EXPECT_EQ(layer_at(reopened(must(world.with(snowy))), 5), "road");
        EXPECT_EQ(layer_at(must(build_world(*world_source(world, {1, 1}), {}, {.appearance = snowy})), 5),
                  "road");
    }
}

TEST(PaintByName, IsHiddenAndKeptWhileNoLayerHasTheName) {
    // One sample, which the coarse levels of a wide map round away.
    LiveWorld live = live_with({"grass", "road", "unused"}, {9000, 12});
    must(live.apply(Paint{.brush = {{7, 7}, 0.5, 0}, .layer_name = "road"}));
    const World without = reopened(must(live.now().with(layers_named({"grass", "snow"}))));
    EXPECT_EQ(layer_at(without, 7, 7), "grass");
    EXPECT_THAT(without.appearance_info().hidden_paint, ElementsAre("road"));
    const World back = must(without.with(layers_named({"grass", "snow", "road"})));
    EXPECT_EQ(layer_at(back, 7, 7), "road");
    EXPECT_THAT(back.appearance_info().hidden_paint, ElementsAre());
}

TEST(PaintByName, IsRefusedRatherThanLostBeyondSixteenHiddenNames) {
    Names names;
    for (int layer = 0; layer < max_layers; ++layer) names.push_back(std::to_string(layer));
    LiveWorld live = live_with(names, {70, 20});
    for (int layer = 0; layer < max_layers; ++layer) paint(live, names[layer], 4 * layer);
    live = must(live.with(layers_named({"last"})));
    EXPECT_EQ(live.now().appearance_info().hidden_paint, names);
    paint(live, "last", 66);
    EXPECT_THAT(error_of(live.with(layers_named({"other"}))), HasSubstr("would lose it"));
}

TEST(PaintByName, FollowsRenamesAndNeverMergesTwo) {
    LiveWorld live = live_with({"grass", "road", "sand", "new"});
    paint(live, "road", 5);
    paint(live, "sand", 15);
    const auto renamed = [](const World& world, const Names& names, const std::vector<LayerRename>& renames) {
        return must(world.with(layers_named(names), renames));
    };
    const World swapped =
        renamed(live.now(), {"grass", "sand", "road"}, {{"road", "sand"}, {"sand", "road"}});
    EXPECT_EQ(layer_at(swapped, 5), "sand");
    EXPECT_EQ(layer_at(swapped, 15), "road");

    const World no_sand = renamed(live.now(), {"grass", "road", "new"}, {});
    EXPECT_EQ(layer_at(renamed(no_sand, {"grass", "dune"}, {{"sand", "dune"}}), 15), "dune");
    EXPECT_EQ(layer_at(renamed(no_sand, {"grass", "road", "sand"}, {{"new", "sand"}}), 15), "sand");
    const World onto_hidden = renamed(no_sand, {"grass", "sand"}, {{"road", "sand"}});
    EXPECT_EQ(layer_at(onto_hidden, 5), "sand");
    EXPECT_EQ(layer_at(onto_hidden, 15), "grass");
    EXPECT_THAT(onto_hidden.appearance_info().hidden_paint, ElementsAre("sand"));
}

TEST(PaintByName, GoesByOrderAmongLayersWithNoName) {
    LiveWorld live = live_with({"", "", ""});
    must(live.apply(Paint{{{5, 10}, 3}, 2}));
    const World fewer = reopened(must(live.now().with(layers_named({"", ""}))));
    EXPECT_EQ(must(fewer.layer_weights_at({5, 10}))[0], 1);
    EXPECT_EQ(must(must(fewer.with(layers_named({"", "moss", "", ""}))).layer_weights_at({5, 10}))[3], 1);
}

/// A layer for each digit, whose colour that decides, and with a name where a letter follows.
Appearance layers_like(std::string_view digits_and_names) {
    AppearanceSettings settings;
    for (const char letter : digits_and_names) {
        if (letter > '9')
            settings.layers.back().name = letter;
        else
            settings.layers.push_back(
                {.style = {.color = {0.1 * (letter - '0'), 0, 0}, .rule = {.min_altitude_m = 9000}}});
    }
    return must(make_appearance(settings));
}

TEST(PaintByName, StaysWithALayerThatHasNoNameOfItsOwn) {
    struct Case {
        std::vector<std::string_view> steps;
        std::array<int, 2> layers;  ///< Where the paints of layers 1 and 2 end up, or 0 if hidden.
    };
    for (const auto& [steps, layers] : std::vector<Case>{{{"012", "0a12"}, {1, 2}},
                                                         {{"012", "01a2"}, {1, 2}},
                                                         {{"012", "012a"}, {1, 2}},
                                                         {{"000", "00a0"}, {1, 2}},
                                                         {{"012", "07a8"}, {1, 2}},
                                                         {{"012", "0a512"}, {2, 3}},
                                                         {{"012", "05a12"}, {2, 3}},
                                                         {{"012", "021"}, {2, 1}},
                                                         {{"012", "02"}, {0, 1}},
                                                         {{"012", "02", "012"}, {1, 2}},
                                                         {{"0a1a2a", "0b1a2a"}, {1, 2}},
                                                         {{"0a1b2c", "0a5b1b2c"}, {2, 3}}}) {
        LiveWorld live(must(level_world({40, 20}).with(layers_like(steps.front()))));
        for (const int layer : {1, 2}) must(live.apply(Paint{{{10 * layer, 10}, 3}, layer}));
        World world = live.now();
        for (const std::string_view step : steps) world = reopened(must(world.with(layers_like(step))));
        for (const int layer : {1, 2})
            EXPECT_EQ(must(world.layer_weights_at({10 * layer, 10}))[layers[layer - 1]], 1)
                << testing::PrintToString(steps) << ", paint " << layer;
    }
}

TEST(PaintByName, HoldsForTheBuiltInLayersOfAVersionOneFile) {
    const World frozen = must(World::open(fixture("version1_marks.talus")));
    EXPECT_EQ(layer_at(must(frozen.with(layers_named({"grass", "snow", "road"}))), 24, 12), "snow");
    const World without = must(frozen.with(layers_named({"grass", "sand", "road"})));
    EXPECT_EQ(layer_at(without, 24, 12), "grass");
    EXPECT_THAT(without.appearance_info().hidden_paint, ElementsAre("snow"));
}

TEST(PaintByName, HidesWhatAVersionOneFileHoldsBeyondItsLayers) {
    const World frozen = must(World::open(fixture("version1_stray_paint.talus")));
    for (const World& world : {frozen, reopened(frozen)}) {
        const World more = must(world.with(layers_named({"turf", "sand", "road"})));
        EXPECT_EQ(layer_at(more, 24, 12), "turf");
        EXPECT_THAT(more.appearance_info().hidden_paint, ElementsAre(""));
        const std::array renames{LayerRename{"", "road"}};
        EXPECT_EQ(layer_at(must(more.with(more.appearance(), renames)), 24, 12), "road");
    }
}

TEST(PaintByName, TravelsInAnEncodedEdit) {
    LiveWorld receiver = live_with({"grass", "snow", "road"});
    for (const Edit& edit :
         {Edit(Paint{.brush = {{5, 10}, 3}, .layer = 1, .layer_name = "road"}),
          Edit(Road{.points_m = {{20, 100, 2}, {20, 100, 18}}, .width_m = 4, .layer_name = "road"})})
        must(receiver.apply(must(decode_edit(must(encode_edit(edit))))));
    EXPECT_EQ(layer_at(receiver.now(), 5), "road");
    EXPECT_EQ(layer_at(receiver.now(), 20), "road");
    EXPECT_THAT(error_of(receiver.apply(Paint{.brush = {{5, 10}, 3}, .layer_name = "tar"})),
                HasSubstr("no layer 'tar' to paint with; this world has 'grass', 'snow', 'road'"));
}

TEST(PaintByName, OfAStepThatWasUndoneWaitsForItsRedo) {
    LiveWorld live = live_with({"grass", "road"});
    paint(live, "road", 5);
    must(live.undo());
    LiveWorld other = must(live.with(layers_named({"grass", "snow"})));
    must(other.redo());
    EXPECT_EQ(layer_at(other.now(), 5), "grass");
    EXPECT_EQ(layer_at(must(other.now().with(live.now().appearance())), 5), "road");
    EXPECT_EQ(live.redo_count(), 1);
}

TEST(PaintByName, EndsAsIfTheLayersHadNeverChangedThroughEditsUndoAndRedo) {
    const Names all{"a", "b", "c", "d", "e", "f", "g", "h", "i"};
    std::mt19937 random(8);
    const auto below = [&](int end) { return static_cast<int>(random() % end); };
    const auto dab = [&](const std::string& name) {
        return Paint{
            .brush = {{230 + below(43), below(20)}, 2.0 + below(14)}, .strength = 0.7, .layer_name = name};
    };
    // Some paint is in the file, across the border of two tiles.
    LiveWorld steady = live_with(all, {273, 20});
    for (const std::string& name : all) must(steady.apply(dab(name)));
    steady = LiveWorld(reopened(steady.now()));
    LiveWorld changing(steady.now());
    for (int round = 0; round < 12; ++round) {
        Names names = all;
        std::ranges::shuffle(names, random);
        names.resize(2 + below(8));
        changing = must(changing.with(layers_named(names)));
        for (int turn = 0; turn < 4; ++turn) {
            const int choice = below(4);
            const Edit edit = dab(names[random() % names.size()]);
            for (LiveWorld* live : {&steady, &changing}) {
                if (choice == 0 && live->undo_count() > 0) {
                    must(live->undo());
                } else {
                    must(choice == 1 && live->redo_count() > 0 ? live->redo() : live->apply(edit));
                }
            }
        }
        ASSERT_EQ(changing.undo_count(), steady.undo_count());
    }
    const Appearance first = steady.now().appearance();
    EXPECT_TRUE(saved_bytes(must(reopened(changing.now()).with(first))) == saved_bytes(steady.now()));
    for (LiveWorld* live : {&steady, &changing})
        while (live->undo_count() > 0) must(live->undo());
    EXPECT_TRUE(saved_bytes(must(changing.now().with(first))) == saved_bytes(steady.now()));
}

}  // namespace
}  // namespace talus::test
