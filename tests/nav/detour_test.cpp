#include <fstream>

#include <DetourNavMeshQuery.h>
#include <gmock/gmock.h>

#include <glm/gtc/type_ptr.hpp>

#include "nav/cell_map.hpp"
#include "support/files.hpp"

namespace talus::test {
namespace {

/// As docs/guides/navigation.md describes the file.
void load_tile_set(const std::filesystem::path& path, dtNavMesh& mesh) {
    std::ifstream file(path, std::ios::binary);
    const auto read = [&](auto value) {
        file.read(reinterpret_cast<char*>(&value), sizeof value);
        return value;
    };
    ASSERT_EQ(read(0), 0x4D534554);
    ASSERT_EQ(read(0), 1);
    const int tiles = read(0);
    const dtNavMeshParams parameters = read(dtNavMeshParams());
    ASSERT_EQ(mesh.init(&parameters), DT_SUCCESS);
    for (int tile = 0; tile < tiles; ++tile) {
        const dtTileRef reference = read(dtTileRef());
        const int size_bytes = read(0);
        void* bytes = dtAlloc(size_bytes, DT_ALLOC_PERM);
        file.read(static_cast<char*>(bytes), size_bytes);
        ASSERT_EQ(mesh.addTile(static_cast<unsigned char*>(bytes), size_bytes, DT_TILE_FREE_DATA, reference,
                               nullptr),
                  DT_SUCCESS);
    }
    EXPECT_EQ(file.peek(), EOF);
}

/// A host's own use of Detour.
class DetourHost {
public:
    DetourHost(const dtNavMesh& mesh, const World& world) : world_(world) { query_.init(&mesh, 0xFFFF); }

    bool has_way(glm::dvec2 from_m, glm::dvec2 to_m) const {
        std::array<glm::vec3, 2> ends{};
        const dtPolyRef first = nearest(from_m, ends[0]);
        const dtPolyRef last = nearest(to_m, ends[1]);
        std::vector<dtPolyRef> corridor(4096);
        int count = 0;
        query_.findPath(first, last, glm::value_ptr(ends[0]), glm::value_ptr(ends[1]), &filter_,
                        corridor.data(), &count, 4096);
        return count > 0 && corridor[count - 1] == last;
    }

private:
    /// Fails the test unless the mesh is within a cell of the ground there, and follows its height.
    dtPolyRef nearest(glm::dvec2 position_m, glm::vec3& found) const {
        const glm::dvec3 origin_m = world_.info().origin_m;
        const glm::vec3 point =
            glm::dvec3(position_m.x, world_.height_at(position_m).value_or(NAN), position_m.y) - origin_m;
        const glm::vec3 reach(static_cast<float>(world_.info().shape.spacing_m.x));
        dtPolyRef polygon = 0;
        query_.findNearestPoly(glm::value_ptr(point), glm::value_ptr(reach), &filter_, &polygon,
                               glm::value_ptr(found));
        EXPECT_NE(polygon, 0);
        const glm::dvec3 found_m = origin_m + glm::dvec3(found);
        EXPECT_NEAR(found_m.y, world_.height_at({found_m.x, found_m.z}).value_or(NAN), reach.y / 2);
        return polygon;
    }

    const World& world_;
    dtNavMeshQuery query_;
    dtQueryFilter filter_;
};

TEST(NavDetour, PlainDetourFindsInASavedFileWhatDijkstraDoes) {
    const ScratchFolder folder;
    for (const World& world : {broken_world({1, 1}), broken_world({30, 34}, {9e7, -5e7, -7e7})}) {
        const SavedNavmesh saved = must(must(Navmesh::create(world)).save(folder / "mesh"));
        EXPECT_EQ(saved.tiles, 9);
        EXPECT_EQ(saved.bytes, std::filesystem::file_size(folder / "mesh"));
        EXPECT_TRUE(saved.fits_one_mesh);
        dtNavMesh mesh;
        ASSERT_NO_FATAL_FAILURE(load_tile_set(folder / "mesh", mesh));

        const DetourHost host(mesh, world);
        const CellMap cells(world);
        std::mt19937 random(6);
        for (int trial = 0; trial < 8; ++trial) {
            const glm::ivec2 from = cells.any_walkable(random);
            const Grid<double> distances_m = cells.distances_m(from);
            for (int goal = 0; goal < 25; ++goal) {
                const glm::ivec2 to = cells.any_walkable(random);
                EXPECT_EQ(host.has_way(cells.centre_m(from), cells.centre_m(to)),
                          distances_m(to.x, to.y) < INFINITY);
            }
        }
    }
}

TEST(NavDetour, AStoppedSaveKeepsTheOlderFile) {
    const ScratchFolder folder;
    const Navmesh navmesh = must(Navmesh::create(level_world(200)));
    write_file(folder / "mesh", "older");
    EXPECT_THAT(error_of(navmesh.save(folder / "mesh", {}, [](Progress) { return false; })),
                testing::HasSubstr("stopped"));
    EXPECT_EQ(read_file(folder / "mesh"), "older");
    EXPECT_EQ(must(navmesh.save(folder / "mesh", Region{{70, 10}, {130, 20}})).tiles, 2);
}

TEST(NavDetour, AMeshFollowsEditsStructuresAndItsRegion) {
    LiveWorld live(make_world({301, 41}, [](int x, int z) { return 3 * std::sin(z * 0.25) + 0.1 * x; }));
    Navmesh navmesh = must(Navmesh::create(live));
    DetourMesh mesh = must(DetourMesh::create(navmesh, 4));
    const World world = live.now();
    const DetourHost host(*mesh.get(), world);
    const Region west{{0, 0}, {250, 40}};
    const auto is_open = [&] {
        must(mesh.update(west));
        return host.has_way({10, 20}, {240, 20}) && host.has_way({240, 20}, {10, 20});
    };
    EXPECT_EQ(must(mesh.update(west, 1)), 3);
    EXPECT_TRUE(is_open());

    must(live.apply(Hole{{100, 20}, 22}));
    EXPECT_EQ(must(mesh.update(west, 0)), 3);
    EXPECT_FALSE(is_open());
    Building ramp{{{70, 4.2, 18}, {130, 10.2, 18}, {130, 10.2, 20}, {70, 4.2, 20}}, {{0, 1, 2}, {0, 2, 3}}};
    const StructureId bridge = must(navmesh.add(ramp));
    EXPECT_TRUE(is_open());
    must(navmesh.remove(bridge));
    EXPECT_FALSE(is_open());

    must(mesh.update({{200, 0}, {300, 40}}));
    EXPECT_EQ(mesh.get()->getTileAt(0, 0, 0), nullptr);
    EXPECT_TRUE(host.has_way({200, 20}, {290, 20}));
    EXPECT_THAT(error_of(mesh.update(navmesh.info().region)), testing::HasSubstr("created for 4"));
}

}  // namespace
}  // namespace talus::test
