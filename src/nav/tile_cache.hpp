#pragma once

#include <list>
#include <mutex>
#include <unordered_map>

#include "nav/tile.hpp"

namespace talus::nav {

using TilePointer = std::shared_ptr<const Tile>;

/// Keeps the host's structures and the finished tiles, and drops the tiles that a change touches. Any thread
/// may call it. Tiles are built outside its lock.
class TileCache {
public:
    TileCache(LiveWorld world, const NavSettings& settings);

    const Layout& layout() const { return layout_; }
    std::uint64_t revision();
    NavStatistics statistics();

    StructureId add(Structure structure);
    void remove(StructureId id);

    /// The world and the structures as they stand.
    std::shared_ptr<const Site> site();

    /// Null unless it is ready, and holds for that site.
    TilePointer find(const Site& site, glm::ivec2 position);
    /// Builds it if need be.
    TilePointer get(const Site& site, glm::ivec2 position);
    /// Those that are ready.
    std::vector<TilePointer> find_all(const Site& site, GridRect positions);

private:
    struct Entry {
        TilePointer tile;
        std::uint64_t revision = 0;  // It holds from this one up to that of `site_`.
    };
    using Entries = std::list<Entry>;

    void catch_up();
    template <class Visit>
    void for_each_entry(GridRect positions, const Visit& visit);
    void drop(Entries::iterator entry);

    LiveWorld world_;
    Layout layout_;

    std::mutex mutex_;
    Structures structures_;
    std::uint64_t structure_changes_ = 0;
    std::shared_ptr<const Site> site_;
    Entries entries_;  // The one used last comes first.
    std::unordered_map<std::uint64_t, Entries::iterator> by_key_;
    NavStatistics statistics_;
};

/// The tiles of a region that are not ready.
struct Backlog {
    std::vector<glm::ivec2> now;  ///< Up to `max_tiles`, from the centre outwards.
    int later = 0;
};

Backlog backlog_of(GridRect region, int max_tiles, const std::function<bool(glm::ivec2)>& is_ready);

}  // namespace talus::nav

struct talus::Navmesh::State : talus::nav::TileCache {
    using TileCache::TileCache;
};
