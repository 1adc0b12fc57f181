#include "query/held_tiles.hpp"

namespace talus::query {
namespace {

constexpr std::size_t most_wanted = 64;
/// Those around a corner, so that even the smallest cache does not read at every step across a border.
constexpr int always_allowed = 4;

}  // namespace

TilePointer HeldTiles::get_once(TileId id, Patience patience) {
    if (patience == Patience::wait) return wait_for(id);
    TilePointer tile = data_->find(id);
    if (!tile) want(id);
    return tile;
}

TilePointer HeldTiles::wait_for(TileId id) {
    if (const auto failed = failures_.find(id.number()); failed != failures_.end())
        std::rethrow_exception(failed->second);
    try {
        return data_->tile(id);
    } catch (const std::exception&) {
        failures_.emplace(id.number(), std::current_exception());
        throw;
    }
}

const HeldTiles::Entry* HeldTiles::fetch(TileKey key, Patience patience) {
    const TileId id{data_->layout().index(key)};
    // Levels in between are used if a renderer has loaded them, but are not worth a read.
    const bool is_worth_reading = key.level == 0 || key.level == data_->layout().base_level();
    TilePointer owner = is_worth_reading ? get_once(id, patience) : data_->find(id);
    if (!owner) return nullptr;

    const int slot = slot_of(key);
    drop(slot);
    if (allowance_.held >= allowance_.most) allowance_.empty_idle_holders();
    if (allowance_.held >= allowance_.most && count_ >= always_allowed) drop_all();
    const auto& tile = std::get<HeightTile>(*owner);
    entries_[slot] = {&tile, key_of(key.position), key.level == 0 && tile.voids != decltype(tile.voids){},
                      key.level == 0 && tile.filled != decltype(tile.filled){}};
    owners_[slot] = std::move(owner);
    ids_[slot] = id;
    ++count_;
    ++allowance_.held;
    return &entries_[slot];
}

void HeldTiles::copy_tops(const HeightTile& tile, std::vector<std::int32_t>& copy) {
    copy.resize(tile.patches.size());
    std::ranges::transform(tile.patches, copy.begin(), &shader::PatchRecord::high);
}

void HeldTiles::drop(int slot) {
    if (!owners_[slot]) return;
    entries_[slot] = {};
    tops_[slot] = {};
    owners_[slot].reset();
    --count_;
    --allowance_.held;
}

void HeldTiles::drop_all() {
    for (int slot = 0; slot < slot_count && count_ > 0; ++slot) drop(slot);
}

void HeldTiles::move_to(const WorldData& data) {
    for (int slot = 0; slot < slot_count; ++slot)
        if (owners_[slot] &&
            revision_of(data.tile_source(), ids_[slot]) != revision_of(data_->tile_source(), ids_[slot]))
            drop(slot);
    data_ = &data;
}

void HeldTiles::want(TileId id) {
    has_news_ = true;
    std::erase(wanted_, id);
    if (wanted_.size() == most_wanted) wanted_.pop_back();
    wanted_.insert(wanted_.begin(), id);
}

void HeldTiles::post_wanted() {
    has_news_ = false;
    try {
        std::erase_if(wanted_, [&](TileId id) { return data_->find(id) != nullptr; });
        data_->request_tiles(this, Urgency::now, wanted_);
    } catch (const std::exception&) {
        has_news_ = true;  // The next query tries again.
    }
}

}  // namespace talus::query
