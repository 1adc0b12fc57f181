// Edits, the cache, threads and bad arguments.

#include <thread>

#include <gmock/gmock.h>

#include "nav/cell_map.hpp"
#include "support/files.hpp"
#include "support/served_world.hpp"

namespace talus::test {
namespace {

using testing::HasSubstr;

/// It holds the cached tiles as they are.
std::string saved_bytes(const Navmesh& navmesh) {
    const ScratchFolder folder;
    must(navmesh.save(folder / "mesh"));
    return read_file(folder / "mesh");
}

TEST(NavKeeping, ACraterIsRoundedAndOnlyItsTilesAreRebuilt) {
    LiveWorld live(level_world(512));
    const Navmesh navmesh = must(Navmesh::create(live));
    must(navmesh.build(navmesh.info().region));
    ASSERT_EQ(navmesh.statistics().built_tiles, 64);

    must(live.apply(Crater{{224, 224}, 32, 40}));
    EXPECT_EQ(navmesh.revision(), 1);
    const Route path = route(navmesh, {150, 224}, {300, 224});
    ASSERT_EQ(path.status, PathStatus::reached);
    EXPECT_GE(CellMap(live.now()).clearance_m(path.points_m, 0.4), 0.4 - 1e-6);
    EXPECT_GT(path.cost, 160);
    must(navmesh.build(navmesh.info().region));
    EXPECT_EQ(navmesh.statistics().built_tiles, 64 + 9);

    must(live.undo());
    EXPECT_NEAR(route(navmesh, {150, 224}, {300, 224}).length_m, 150, 1e-6);
}

TEST(NavKeeping, AfterEditsItIsTheSameAsAFreshOne) {
    LiveWorld live(level_world(190));
    const NavSettings settings{.agent = {.radius_m = 1.3}, .layer_costs = {1, 3}};
    const Navmesh navmesh = must(Navmesh::create(live, settings));
    std::mt19937 random(3);
    for (int round = 0; round < 18; ++round) {
        must(navmesh.build(navmesh.info().region));
        // Beside the corner of a tile, where a change in one matters to the others.
        const glm::dvec2 at_m = glm::dvec2{random() % 20, random() % 20} + 54.0 + 64.0 * (round % 2);
        const std::array<Edit, 3> edits{Crater{at_m, 2, 4}, Hole{at_m, 1}, Paint{{at_m, 3, 0}, 1}};
        must(live.apply(edits[round % 3]));
        ASSERT_TRUE(saved_bytes(navmesh) == saved_bytes(must(Navmesh::create(live.now(), settings))))
            << round;
    }
}

TEST(NavKeeping, ASmallCacheChangesNoRoute) {
    const World world = level_world(512);
    const Navmesh small = must(Navmesh::create(world, {.cache_bytes = 4000}));
    EXPECT_EQ(route(small, {5, 9}, {500, 400}).points_m,
              route(must(Navmesh::create(world)), {5, 9}, {500, 400}).points_m);
    EXPECT_THAT(small.statistics().cached_bytes, testing::AllOf(testing::Gt(0), testing::Le(4000)));
    EXPECT_THAT(error_of(small.build({{0, 0}, {200, 200}})), HasSubstr("do not fit the cache"));
}

TEST(NavKeeping, BuildingGoesOutwardsAFewTilesAtATime) {
    const Navmesh navmesh = must(Navmesh::create(level_world(192)));
    EXPECT_EQ(must(navmesh.build(navmesh.info().region, 1)), 8);
    const std::vector<NavPolygon> polygons = must(navmesh.polygons(navmesh.info().region));
    ASSERT_FALSE(polygons.empty());
    for (const NavPolygon& polygon : polygons) EXPECT_NEAR(polygon.outline_m[0].x, 96, 32.001);
    EXPECT_EQ(must(navmesh.build(navmesh.info().region, 5)), 3);
}

TEST(NavKeeping, RoutesAreFoundWhileAnotherThreadEdits) {
    LiveWorld live(level_world(190));
    const Navmesh navmesh = must(Navmesh::create(live));
    std::jthread editor([&] {
        for (int crater = 0; crater < 30; ++crater) {
            must(live.apply(Crater{{50 + 3 * crater, 95}, 6, 9}));
            must(navmesh.build(navmesh.info().region));
        }
    });
    for (int trial = 0; trial < 100; ++trial)
        EXPECT_EQ(route(navmesh, {5, 95}, {185, 95}).status, PathStatus::reached);
    editor.join();
    EXPECT_TRUE(saved_bytes(navmesh) == saved_bytes(must(Navmesh::create(live.now()))));
}

TEST(NavKeeping, ADamagedWorldIsAnErrorAndNotAWall) {
    const ScratchFolder folder;
    must(make_world({300, 300}, rough_hills(5)).save(folder / "world.talus"));
    std::string bytes = read_file(folder / "world.talus");
    bytes[bytes.size() / 3] ^= 1;
    write_file(folder / "world.talus", bytes);
    const Navmesh navmesh = must(Navmesh::create(must(World::open(folder / "world.talus"))));
    EXPECT_THAT(error_of(navmesh.build(navmesh.info().region)), HasSubstr("world.talus"));
}

TEST(NavKeeping, AFailingServerIsAskedOnceAndAgainByTheNextCall) {
    const auto server = std::make_shared<ServedWorld>(level_world(600), ReadHints());
    const Navmesh navmesh = must(Navmesh::create(must(World::open(server))));
    server->set_mischief([](std::uint64_t, const std::stop_token&) -> Result<> {
        return tl::unexpected(Error{"the server is busy"});
    });
    const int reads = server->reads();
    EXPECT_THAT(error_of(navmesh.find_path({90, 90}, {110, 110})), HasSubstr("the server is busy"));
    EXPECT_EQ(server->reads() - reads, 1);
    server->set_mischief({});
    EXPECT_EQ(route(navmesh, {90, 90}, {110, 110}).status, PathStatus::reached);
}

TEST(NavKeeping, BadSettingsAreRefusedByName) {
    const World world = level_world(10);
    const std::vector<std::pair<NavSettings, std::string>> cases{
        {{.agent = {.radius_m = NAN}}, "radius"},
        {{.agent = {.radius_m = 900}}, "larger cell"},
        {{.agent = {.height_m = 0}}, "height"},
        {{.agent = {.step_m = -1}}, "step"},
        {{.agent = {.slope_degrees = 90}}, "slope"},
        {{.layer_costs = {0}}, "layer's cost"},
        {{.water = NavWater{.level_m = NAN}}, "level"},
        {{.water = NavWater{.costs = {{1, 2}, {0, 2}}}}, "depth"},
        {{.cell_m = 0}, "cell"},
        {{.fine_cell_m = NAN}, "fine cell"}};
    for (const auto& [settings, word] : cases)
        EXPECT_THAT(error_of(Navmesh::create(world, settings)), HasSubstr(word));
}

TEST(NavKeeping, BadArgumentsAreRefusedByName) {
    Navmesh navmesh = must(Navmesh::create(level_world(10)));
    const glm::dvec2 good_m(5);
    const glm::dvec3 one_m(1);
    const std::vector<std::pair<std::string, std::string>> cases{
        {error_of(navmesh.find_path({NAN, 1}, good_m)), "start is not finite"},
        {error_of(navmesh.find_path(one_m, {1, INFINITY, 1})), "goal is not finite"},
        {error_of(navmesh.find_path(good_m, {11, 1e300})), "off the map"},
        {error_of(navmesh.find_path(good_m, good_m, {.reach_m = NAN})), "reach"},
        {error_of(navmesh.find_path(good_m, good_m, {.max_tiles = 0})), "at least 1"},
        {error_of(navmesh.find_path(good_m, good_m, {.progress = [](Progress) { return false; }})),
         "stopped"},
        {error_of(navmesh.build({{NAN, 0}, good_m})), "not finite"},
        {error_of(navmesh.build({good_m, good_m}, -1)), "0 or more"},
        {error_of(navmesh.polygons({{20, 20}, {1e300, 30}})), "off the map"},
        {error_of(navmesh.add(BoxObstacle{one_m, {1, 0, 1}})), "side of a box"},
        {error_of(navmesh.add(BoxObstacle{one_m, one_m, {0, 0}})), "direction"},
        {error_of(navmesh.add(BoxObstacle{one_m, one_m, {INFINITY, 0}})), "not finite"},
        {error_of(navmesh.add(BoxObstacle{one_m, {1e30, 1, 1}})), "across"},
        {error_of(navmesh.add(CylinderObstacle{{50, 0, 0}, 1, 1})), "off the map"},
        {error_of(navmesh.add(CylinderObstacle{one_m, NAN, 1})), "radius"},
        {error_of(navmesh.add(Building{})), "0 triangles"},
        {error_of(navmesh.add(Building{{one_m}, {{0, 0, 1}}})), "vertex 1"},
        {error_of(navmesh.remove(StructureId{7})), "no structure 7"},
        {error_of(DetourMesh::create(navmesh, 0)), "0 tiles"}};
    for (const auto& [error, words] : cases) EXPECT_THAT(error, HasSubstr(words));
    EXPECT_EQ(navmesh.revision(), 0);
}

}  // namespace
}  // namespace talus::test
