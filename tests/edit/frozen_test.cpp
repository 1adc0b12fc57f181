// What users have stored must open whole. When one of these fails, mend the reader and leave the file alone.
#include <tuple>
#include <utility>

#include "edit/editing.hpp"
#include "support/appearances.hpp"
#include "support/samples.hpp"
#include "terrain/stream/world_data.hpp"

namespace talus::test {
namespace {

void expect_the_same_to_users(const World& a, const World& b) {
    const auto facts = [](const World& world) {
        const WorldInfo& info = world.info();
        return std::tuple(info.min_m, info.max_m, info.offset_m, info.step_m, info.hole_count,
                          info.filled_count, info.has_edits, info.georeference,
                          world.appearance_info().look.has_value(), world.appearance_info().layers.size());
    };
    EXPECT_EQ(facts(a), facts(b));
    EXPECT_TRUE(StoredGround(a) == StoredGround(b));
    const glm::dvec2 spacing_m = a.info().shape.spacing_m;
    GridRect{{0, 0}, {a.info().shape.width, a.info().shape.height}}.for_each([&](glm::ivec2 at) {
        const auto looks = [&](const World& world) {
            GroundProbe probe = world.data().probe();
            const bool has_layers = !world.appearance_info().layers.empty();
            return std::tuple(world.height_at(glm::dvec2(at) * spacing_m), probe.decals(scorch_plane, at),
                              has_layers ? probe.weights(at) : std::array<float, max_layers>(),
                              has_layers ? glm::vec4(0) : probe.decals(first_paint_plane, at));
        };
        ASSERT_TRUE(looks(a) == looks(b)) << at.x << "," << at.y;
    });
}

TEST(FrozenWorlds, AllOpenAndLoseNothingWhenSavedInTheLatestVersion) {
    const ScratchFolder folder;
    std::vector<int> versions;
    for (const auto& file : std::filesystem::directory_iterator(fixture("."))) {
        if (file.path().extension() != ".talus") continue;
        SCOPED_TRACE(file.path());
        const World frozen = must(World::open(file.path()));
        must(frozen.verify());
        versions.push_back(frozen.info().format_version);
        must(frozen.save(folder / "latest.talus"));
        expect_the_same_to_users(frozen, must(World::open(folder / "latest.talus")));
    }
    for (int version = 1; std::cmp_less_equal(version, file_format::version); ++version)
        EXPECT_THAT(versions, testing::Contains(version));
}

TEST(FrozenWorlds, OfVersionTwoHoldsAllThatItsFormulaSays) {
    const World world = must(World::open(fixture("version2.talus")));
    EXPECT_EQ(must(world.provenance()), (Provenance{"edit", "ramp.tif", 0x0123'4567'89ab'cdef}));
    EXPECT_TRUE(world.info().has_edits);
    EXPECT_EQ(world.info().georeference.value_or(Georeference()).first_sample,
              glm::dvec2(500'000, 4'000'000));
    EXPECT_EQ(world.info().hole_count, 17 + 1);
    EXPECT_EQ(world.info().filled_count, 1);
    const StoredGround ground(world);
    GridRect{{0, 0}, {33, 17}}.for_each([&](glm::ivec2 at) {
        const int index = at.y * 33 + at.x;
        EXPECT_EQ(ground.holes[index], at.x == 0 || at == glm::ivec2(24, 2));
        EXPECT_EQ(ground.filled[index], at.x == 0 || at == glm::ivec2(8, 8));
        EXPECT_TRUE(at.x == 0 || world.data().height_m(ground.codes[index]) == 100 + at.x) << index;
    });
    EXPECT_EQ(must(world.layer_weights_at({24, 12}))[1], 1);
    EXPECT_EQ(must(world.layer_weights_at({14, 12}))[0], 1);
    EXPECT_THAT(world.appearance_info().hidden_paint, testing::ElementsAre("moss"));
    const World mossy =
        covered(world, {.layers = {{}, {.name = "moss", .style = {.rule = {.min_altitude_m = 9000}}}}});
    EXPECT_EQ(must(mossy.layer_weights_at({14, 12}))[1], 1);
}

TEST(FrozenWorlds, KnowTheErrorsOfQuadrantsFromVersionThreeOn) {
    const auto first_patch = [](const World& world) {
        return world.data().height_tile({1, {0, 0}})->patches[0];
    };
    const World spike = must(World::open(fixture("version3.talus")));
    EXPECT_EQ(spike.height_at({5, 3}), 105);
    EXPECT_NEAR(shader::quadrant_error(first_patch(spike), 0) * spike.info().step_m, 5, 0.1);
    // The far one only inherits: 1.1 times half of a quarter of the spike's twist.
    EXPECT_NEAR(shader::quadrant_error(first_patch(spike), 3) * spike.info().step_m, 1.1 * 5 / 8, 0.01);

    const ScratchFolder folder;
    must(must(World::open(fixture("version2.talus"))).save(folder / "latest.talus"));
    EXPECT_EQ(shader::quadrant_code(first_patch(must(World::open(folder / "latest.talus"))), 3),
              shader::unknown_quadrant_code);
}

TEST(FrozenWorlds, OfVersionTwoShowsAFlippedBitInAnyPart) {
    const std::string frozen = read_file(fixture("version2.talus"));
    const ScratchFolder folder;
    for (std::size_t at = 0; at < frozen.size(); at += 7) {
        std::string bytes = frozen;
        bytes[at] = static_cast<char>(bytes[at] ^ 1);
        write_file(folder / "flipped.talus", bytes);
        const Result<World> world = World::open(folder / "flipped.talus");
        ASSERT_THAT(world ? error_of(world->verify()) : error_of(world), testing::HasSubstr("corrupt")) << at;
    }
}

TEST(FrozenEdits, OfEveryKindDecodeAndEncodeAsTheyWere) {
    const Brush brush{{10, -20}, 30, 0.25};
    const std::vector<glm::dvec3> points_m{{1, 2, 3}, {4, 5, 6}};
    const std::vector<Edit> edits{
        Crater{{10, -20}, 30, 4, 0.25, 0.5},
        Raise{brush, 2},
        Lower{brush, 3},
        Flatten{brush, 120, 0.5},
        Smooth{brush, 0.5, 3},
        Stamp{{10, -20}, {8, 6}, {3, 2}, {1, 2, 3, 4, 5, 6}, StampMode::highest, {0.5, 1}, 0.25},
        Road{points_m, 7, 2, 1},
        Paint{brush, 2, 0.5},
        Hole{{10, -20}, 30, true},
        Road{points_m, 7, 2, std::nullopt, "road"},
        Paint{brush, 2, 0.5, "snow"}};
    const std::string file = read_file(fixture("version1.edits"));
    auto rest = std::as_bytes(std::span(file));
    for (const Edit& edit : edits) {
        ASSERT_FALSE(rest.empty());
        const auto record = rest.subspan(1, static_cast<std::size_t>(rest[0]));
        EXPECT_EQ(must(decode_edit(record)), edit);
        EXPECT_TRUE(std::ranges::equal(must(encode_edit(edit)), record)) << edit.index();
        rest = rest.subspan(1 + record.size());
    }
    EXPECT_TRUE(rest.empty());
}

}  // namespace
}  // namespace talus::test
