#include "core/failure.hpp"
#include "core/jobs.hpp"
#include "nav/detour_tile.hpp"
#include "terrain/stream/world_data.hpp"

namespace talus {

struct DetourMesh::State {
    std::shared_ptr<nav::TileCache> cache;
    std::shared_ptr<const nav::Site> site;
    dtNavMesh mesh;
    std::map<std::uint64_t, bool> is_current;  ///< For each tile that it holds, empty ones too.

    void remove(glm::ivec2 position) {
        if (const dtTileRef tile = mesh.getTileRefAt(position.x, position.y, 0); tile != 0)
            mesh.removeTile(tile, nullptr, nullptr);
    }

    void move_to(GridRect tiles) {
        const std::shared_ptr<const nav::Site> now = cache->site();
        const std::vector<GridRect> changes =
            now == site ? std::vector<GridRect>() : now->tiles_changed_since(*site);
        site = now;
        for (auto next = is_current.begin(); next != is_current.end();) {
            const auto held = next++;
            const glm::ivec2 position = nav::tile_of(held->first);
            if (!tiles.contains(position)) {
                remove(position);
                is_current.erase(held);
            } else if (std::ranges::any_of(changes,
                                           [&](GridRect change) { return change.contains(position); })) {
                held->second = false;
            }
        }
    }

    void replace(glm::ivec2 position, nav::DetourTile tile) {
        if (tile.polygons > mesh.getParams()->maxPolys)
            fail(
                "tile {}, {} has {} polygons, and this Detour mesh has room for {}; create it for fewer "
                "tiles",
                position.x, position.y, tile.polygons, mesh.getParams()->maxPolys);
        remove(position);
        if (tile.bytes) {
            if (dtStatusFailed(
                    mesh.addTile(tile.bytes.get(), tile.size_bytes, DT_TILE_FREE_DATA, 0, nullptr)))
                fail("Detour has no room for tile {}, {}", position.x, position.y);
            std::ignore = tile.bytes.release();
        }
        is_current[nav::key_of(position)] = true;
    }
};

DetourMesh::DetourMesh(std::unique_ptr<State> state) : state_(std::move(state)) {}
DetourMesh::DetourMesh(DetourMesh&& other) noexcept = default;
DetourMesh& DetourMesh::operator=(DetourMesh&& other) noexcept = default;
DetourMesh::~DetourMesh() = default;

Result<DetourMesh> DetourMesh::create(const Navmesh& navmesh, int max_tiles) {
    return guarded([&] {
        auto state = std::make_unique<State>();
        state->cache = navmesh.state_;
        state->site = state->cache->site();
        const dtNavMeshParams parameters = nav::detour_parameters(state->cache->layout(), max_tiles);
        if (dtStatusFailed(state->mesh.init(&parameters))) throw std::bad_alloc();
        return DetourMesh(std::move(state));
    });
}

Result<int> DetourMesh::update(const Region& region, int max_tiles) {
    return guarded([&] {
        State& state = *state_;
        const GridRect tiles = state.cache->layout().tiles_asked_for(region);
        if (tiles.count() > state.mesh.getParams()->maxTiles)
            fail("the region has {} tiles, and this Detour mesh was created for {}", tiles.count(),
                 state.mesh.getParams()->maxTiles);
        state.move_to(tiles);

        const nav::Backlog backlog = nav::backlog_of(tiles, max_tiles, [&](glm::ivec2 position) {
            const auto held = state.is_current.find(nav::key_of(position));
            return held != state.is_current.end() && held->second;
        });
        std::vector<nav::DetourTile> built(backlog.now.size());
        parallel_for(state.site->world.data().jobs(), static_cast<int>(built.size()), [&](int index) {
            built[index] = nav::to_detour(*state.site, *state.cache->get(*state.site, backlog.now[index]));
        });
        for (std::size_t index = 0; index < built.size(); ++index)
            state.replace(backlog.now[index], std::move(built[index]));
        return backlog.later;
    });
}

dtNavMesh* DetourMesh::get() const {
    return &state_->mesh;
}

}  // namespace talus
