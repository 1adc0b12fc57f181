#include "nav/tile_cache.hpp"

#include "core/failure.hpp"

namespace talus::nav {

TileCache::TileCache(LiveWorld world, const NavSettings& settings)
    : world_(std::move(world)), layout_(world_.now().info(), settings) {
    const World now = world_.now();
    site_ = std::make_shared<Site>(layout_, now, Structures(), now.revision());
}

std::uint64_t TileCache::revision() {
    const std::scoped_lock lock(mutex_);
    return world_.revision() + structure_changes_;
}

NavStatistics TileCache::statistics() {
    const std::scoped_lock lock(mutex_);
    return statistics_;
}

StructureId TileCache::add(Structure structure) {
    auto placed = std::make_shared<const PlacedStructure>(std::move(structure), layout_);
    const std::scoped_lock lock(mutex_);
    const StructureId id{++structure_changes_};
    structures_.emplace(id, std::move(placed));
    return id;
}

void TileCache::remove(StructureId id) {
    const std::scoped_lock lock(mutex_);
    if (structures_.erase(id) == 0) fail("the navmesh has no structure {}", static_cast<std::uint64_t>(id));
    ++structure_changes_;
}

std::shared_ptr<const Site> TileCache::site() {
    const std::scoped_lock lock(mutex_);
    if (world_.revision() + structure_changes_ != site_->revision) catch_up();
    return site_;
}

/// Goes through the rectangle or the cache, whichever is smaller. `visit` may drop its entry.
template <class Visit>
void TileCache::for_each_entry(GridRect positions, const Visit& visit) {
    if (positions.count() < std::ssize(entries_)) {
        positions.for_each([&](glm::ivec2 position) {
            if (const auto found = by_key_.find(key_of(position)); found != by_key_.end())
                visit(found->second);
        });
        return;
    }
    for (auto next = entries_.begin(); next != entries_.end();)
        if (const auto entry = next++; positions.contains(entry->tile->position)) visit(entry);
}

void TileCache::catch_up() {
    const World now = world_.now();
    auto site = std::make_shared<const Site>(layout_, now, structures_, now.revision() + structure_changes_);
    for (const GridRect changed : site->tiles_changed_since(*site_))
        for_each_entry(changed, [&](Entries::iterator entry) { drop(entry); });
    site_ = std::move(site);
}

void TileCache::drop(Entries::iterator entry) {
    statistics_.cached_bytes -= entry->tile->size_bytes();
    --statistics_.cached_tiles;
    by_key_.erase(key_of(entry->tile->position));
    entries_.erase(entry);
}

TilePointer TileCache::find(const Site& site, glm::ivec2 position) {
    const std::scoped_lock lock(mutex_);
    const auto found = by_key_.find(key_of(position));
    if (found == by_key_.end() || found->second->revision > site.revision) return nullptr;
    entries_.splice(entries_.begin(), entries_, found->second);
    return found->second->tile;
}

std::vector<TilePointer> TileCache::find_all(const Site& site, GridRect positions) {
    const std::scoped_lock lock(mutex_);
    std::vector<TilePointer> tiles;
    for_each_entry(positions, [&](Entries::iterator entry) {
        if (entry->revision <= site.revision) tiles.push_back(entry->tile);
    });
    return tiles;
}

TilePointer TileCache::get(const Site& site, glm::ivec2 position) {
    if (TilePointer ready = find(site, position)) return ready;
    TilePointer tile = std::make_shared<const Tile>(build_tile(site, position));

    const std::scoped_lock lock(mutex_);
    ++statistics_.built_tiles;
    if (site.revision != site_->revision || by_key_.contains(key_of(position))) return tile;
    Entries added{{tile, site.revision}};
    by_key_.emplace(key_of(position), added.begin());
    entries_.splice(entries_.begin(), added);
    statistics_.cached_bytes += tile->size_bytes();
    ++statistics_.cached_tiles;
    while (statistics_.cached_bytes > layout_.settings.cache_bytes) drop(std::prev(entries_.end()));
    return tile;
}

Backlog backlog_of(GridRect region, int max_tiles, const std::function<bool(glm::ivec2)>& is_ready) {
    if (max_tiles < 0) fail("{} tiles cannot be built; ask for 0 or more", max_tiles);
    Backlog backlog;
    region.for_each([&](glm::ivec2 tile) {
        if (!is_ready(tile)) backlog.now.push_back(tile);
    });
    std::ranges::sort(backlog.now, {}, [&](glm::ivec2 tile) {
        return std::tuple(glm::length(glm::dvec2(2 * tile + 1 - region.first - region.end)), tile.y, tile.x);
    });
    backlog.later = std::max(0, static_cast<int>(backlog.now.size()) - max_tiles);
    backlog.now.resize(backlog.now.size() - backlog.later);
    return backlog;
}

}  // namespace talus::nav
