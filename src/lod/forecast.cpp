#include "lod/forecast.hpp"

#include <algorithm>

namespace talus {

Forecast::Pools& Forecast::start(const WorldData& world, std::size_t most_tiles) {
    world_ = std::make_unique<WorldData>(world);
    most_tiles_ = most_tiles;
    tiles_.clear();
    listed_.clear();
    return pools_;
}

void Forecast::add(const FrameRequest& request) {
    if (tiles_.size() >= most_tiles_) return;
    for (std::vector<int>& tiles : admitted_) tiles.clear();
    admitted_set_.clear();
    looked_at_.clear();
    plan_.make(*this, request);
    for (const TileKind kind : pooled_kinds) {
        for (const int index : admitted(kind)) list({index, kind});
        for (const auto& [id, tile] : looked_at_)
            if (id.kind == kind) list(id);
    }
    looked_at_.clear();
}

void Forecast::list(TileId id) {
    // Selection can read the heights that are on the GPU, but no other kind.
    const bool is_drawn = has(id);
    const bool is_at_hand = (is_drawn || id.kind == TileKind::heights) &&
                            std::ranges::binary_search(pools_[static_cast<int>(id.kind)].resident, id.index);
    // Looking for a tile also keeps it in RAM.
    if (!is_at_hand && tiles_.size() < most_tiles_ && listed_.insert(id.number()).second)
        tiles_.push_back({id, world().find(id) != nullptr, is_drawn});
}

int Forecast::request(Urgency urgency) {
    absent_.clear();
    for (const Tile& tile : tiles_)
        if (!tile.is_in_ram) absent_.push_back(tile.id);
    return static_cast<int>(absent_.size()) - world().request_tiles(this, urgency, absent_);
}

const HeightTile* Forecast::look(TileKey key) {
    return std::get_if<HeightTile>(look(world().id_of(key, TileKind::heights)).get());
}

TilePointer Forecast::look(TileId id) {
    const auto found = std::ranges::find(looked_at_, id, &std::pair<TileId, TilePointer>::first);
    return found != looked_at_.end() ? found->second : looked_at_.emplace_back(id, world().find(id)).second;
}

bool Forecast::admit(TileKind kind, std::span<const int> tiles) {
    std::vector<int>& own = admitted_[static_cast<int>(kind)];
    for (const int index : tiles) {
        if (has({index, kind})) continue;
        if (std::ssize(own) == capacity(kind)) return false;
        own.push_back(index);
        admitted_set_.insert(TileId{index, kind}.number());
    }
    return true;
}

}  // namespace talus
