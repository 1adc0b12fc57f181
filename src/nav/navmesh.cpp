#include "talus/navmesh.hpp"

#include <atomic>

#include "core/failure.hpp"
#include "core/jobs.hpp"
#include "nav/detour_tile.hpp"
#include "nav/plane.hpp"
#include "nav/search.hpp"
#include "terrain/stream/world_data.hpp"

namespace talus {

const char* describe(PathStatus status) {
    switch (status) {
        case PathStatus::reached:
            return "the goal is reached";
        case PathStatus::unreachable:
            return "the goal is unreachable";
        case PathStatus::start_not_walkable:
            return "the start is not on walkable ground";
        case PathStatus::goal_not_walkable:
            return "the goal is not on walkable ground";
        case PathStatus::search_limit:
            break;
    }
    return "the search gave up at its limit of tiles";
}

Result<Navmesh> Navmesh::create(const World& world, const NavSettings& settings) {
    return guarded([&] { return value_or_fail(create(LiveWorld(world), settings)); });
}

Result<Navmesh> Navmesh::create(const LiveWorld& world, const NavSettings& settings) {
    return guarded([&] { return Navmesh(std::make_shared<State>(world, settings)); });
}

const NavInfo& Navmesh::info() const {
    return state_->layout().info;
}

NavStatistics Navmesh::statistics() const {
    return state_->statistics();
}

std::uint64_t Navmesh::revision() const {
    return state_->revision();
}

Result<StructureId> Navmesh::add(Structure structure) {
    return guarded([&] { return state_->add(std::move(structure)); });
}

Result<> Navmesh::remove(StructureId id) {
    return guarded([&] { state_->remove(id); });
}

Result<Route> Navmesh::find_path(glm::dvec2 from_m, glm::dvec2 to_m, const PathSettings& settings) const {
    return guarded([&] { return nav::find_route(*state_, {from_m}, {to_m}, settings); });
}

Result<Route> Navmesh::find_path(glm::dvec3 from_m, glm::dvec3 to_m, const PathSettings& settings) const {
    return guarded([&] {
        return nav::find_route(*state_, {nav::from_above(from_m), from_m.y}, {nav::from_above(to_m), to_m.y},
                               settings);
    });
}

Result<int> Navmesh::build(const Region& region, int max_tiles) const {
    return guarded([&] {
        const GridRect tiles = state_->layout().tiles_asked_for(region);
        const auto check_room = [&, most = state_->layout().settings.cache_bytes](std::size_t bytes) {
            if (bytes > most)
                fail(
                    "the region's {} navmesh tiles do not fit the cache of {} bytes; raise it, or build less",
                    tiles.count(), most);
        };
        check_room(tiles.count() * sizeof(nav::Tile));

        const std::shared_ptr<const nav::Site> site = state_->site();
        std::atomic<std::size_t> bytes = 0;
        const nav::Backlog backlog = nav::backlog_of(tiles, max_tiles, [&](glm::ivec2 position) {
            const nav::TilePointer ready = state_->find(*site, position);
            if (ready) bytes += ready->size_bytes();
            return ready != nullptr;
        });
        parallel_for(site->world.data().jobs(), static_cast<int>(backlog.now.size()), [&](int index) {
            check_room(bytes += state_->get(*site, backlog.now[index])->size_bytes());
        });
        return backlog.later;
    });
}

Result<std::vector<NavPolygon>> Navmesh::polygons(const Region& region) const {
    return guarded([&] {
        const nav::Layout& layout = state_->layout();
        const std::shared_ptr<const nav::Site> site = state_->site();
        std::vector<NavPolygon> found;
        for (const nav::TilePointer& tile : state_->find_all(*site, layout.tiles_asked_for(region)))
            for (const nav::Polygon& polygon : tile->polygons) {
                found.push_back({{}, layout.info.area_costs[polygon.area], polygon.area, polygon.floor != 0});
                for (int side = 0; side < polygon.count; ++side)
                    tile->drape(*site, polygon, tile->corner_m(layout, polygon, side),
                                tile->corner_m(layout, polygon, side + 1), found.back().outline_m);
            }
        return found;
    });
}

Result<SavedNavmesh> Navmesh::save(const std::filesystem::path& path, const std::optional<Region>& region,
                                   const ProgressCallback& progress) const {
    return guarded([&] {
        const GridRect tiles = state_->layout().tiles_asked_for(region.value_or(info().region));
        return nav::save_tile_set(*state_, path, tiles, progress);
    });
}

}  // namespace talus
