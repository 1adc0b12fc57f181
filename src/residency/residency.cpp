#include "residency/residency.hpp"

#include <algorithm>

#include "residency/forecaster.hpp"

namespace talus {

Residency::Residency(const WorldData& world, PoolSizes sizes)
    : world_(&world), pooled_heights_(sizes.terrain) {
    for (const TileKind kind : pooled_kinds) {
        pools_.push_back({SlotPool(sizes.of(kind))});
        pool_of(kind).revisions.resize(sizes.of(kind));
        pool_of(kind).admitted.reserve(sizes.of(kind));
        pool_of(kind).arriving.reserve(sizes.of(kind));
        pool_of(kind).is_admitted.resize(sizes.of(kind));
    }
    for (const TileKind kind : pooled_kinds) {
        if (!pool_info(kind).follows_terrain) continue;
        for (int tile = world.layout().first_base_tile(); tile < world.layout().tile_count(); ++tile)
            missing_.push_back({tile, kind});
    }
    wait_for_missing();
    std::swap(base_, held_);
    held_.reserve(sizes.terrain);
}

Residency::~Residency() {
    for (const std::shared_ptr<Forecaster>& forecaster : forecasters_) forecaster->close();
}

void Residency::pause_growth() {
    for (Pool& each : pools_) each.pool.pause_growth();
}

void Residency::next_frame() {
    ++frame_;
    for (Pool& each : pools_) each.pool.next_frame();
    // Their views are gone.
    std::erase_if(forecasters_, [](const auto& forecaster) { return forecaster.use_count() == 1; });
}

std::shared_ptr<Forecaster> Residency::add_forecaster() {
    return forecasters_.emplace_back(std::make_shared<Forecaster>(world_->jobs()));
}

void Residency::start_forecast(Forecast& forecast, std::size_t other_tiles) const {
    // The cache has 1.4 blocks for each slot of the pools. The heights that are on the GPU take up to half a
    // block of those, and the frame's own tiles pass through what these leave.
    std::size_t slots = 0;
    for (const TileKind kind : pooled_kinds) slots += capacity(kind);
    Forecast::Pools& pools = forecast.start(*world_, slots * 3 / 4 - std::min(other_tiles, slots * 3 / 4));
    for (const TileKind kind : pooled_kinds) {
        pools[static_cast<int>(kind)].capacity = capacity(kind);
        pool(kind).list_tiles(pools[static_cast<int>(kind)].resident);
    }
}

void Residency::follow(const WorldData& world) {
    world_ = &world;
    release();
    for (auto& [id, tile] : base_)
        if (!is_resident(id)) tile = world.store().updated(id, tile, world.edits());
}

void Residency::start(int upload_allowance) {
    for (Pool& each : pools_) {
        each.admitted.clear();
        each.arriving.clear();
        each.is_admitted.assign(each.is_admitted.size(), false);
        each.early.clear();
    }
    missing_.clear();
    renewed_.clear();
    has_stale_ground_ = false;
    upload_count_ = deferred_count_ = 0;
    upload_allowance_ = static_cast<int>(base_.size());
    for (const Held& tile : base_) admit(tile.id);
    upload_allowance_ = upload_allowance;
}

const TilePointer* Residency::held(TileId id) const {
    for (const std::vector<Held>* list : {&base_, &held_})
        if (const auto found = std::ranges::find(*list, id, &Held::id); found != list->end())
            return &found->tile;
    return nullptr;
}

const TileData* Residency::find(TileId id) {
    if (const TilePointer* tile = held(id)) return tile->get();
    if (std::ranges::find(missing_, id) != missing_.end()) return nullptr;
    if (TilePointer tile = world_->find(id)) return held_.emplace_back(id, std::move(tile)).tile.get();
    missing_.push_back(id);
    return nullptr;
}

const HeightTile* Residency::look(TileKey key) {
    const TileId id{world_->layout().index(key)};
    const int slot = pool(TileKind::heights).slot_of(id.index);
    if (slot == SlotPool::none) return std::get_if<HeightTile>(find(id));
    PooledHeights& own = pooled_heights_[slot];
    if (is_old(id, own.revision))
        own = {world_->store().updated(id, own.tile, world_->edits()), world_->edits().revision};
    return std::get_if<HeightTile>(own.tile.get());
}

/// If not, it brings `revision` forward, so that the next call is quick.
bool Residency::is_old(TileId id, Revision& revision) const {
    const Revision latest = world_->edits().revision;
    if (revision != latest && revision_of(world_->tile_source(), id) <= revision) revision = latest;
    return revision != latest;
}

bool Residency::spend_upload(TileId id) {
    if (!find(id)) return false;
    if (upload_allowance_ <= 0) {
        ++deferred_count_;
        return false;
    }
    --upload_allowance_;
    ++upload_count_;
    return true;
}

bool Residency::has(TileId id) const {
    const Pool& own = pool_of(id.kind);
    const int slot = own.pool.slot_of(id.index);
    return slot != SlotPool::none ? own.is_admitted[slot] : own.arriving.contains(id.index);
}

bool Residency::admit(TileId id) {
    Pool& own = pool_of(id.kind);
    const int slot = own.pool.slot_of(id.index);
    if (slot != SlotPool::none ? own.is_admitted[slot] : own.arriving.contains(id.index)) return true;
    if (std::ssize(own.admitted) == capacity(id.kind)) return false;
    if (slot == SlotPool::none) {
        if (!spend_upload(id)) return false;
        own.arriving.insert(id.index);
    } else if (is_old(id, own.revisions[slot]) && is_derived(world_->tile_source(), id)) {
        if (spend_upload(id)) {
            renewed_.push_back(id);
        } else if (pool_info(id.kind).shapes_ground) {
            has_stale_ground_ = true;
        }
    }
    own.admitted.push_back(id.index);
    if (slot != SlotPool::none) own.is_admitted[slot] = true;
    return true;
}

bool Residency::admit(TileKind kind, std::span<const int> tiles) {
    bool has_all = true;
    for (const int tile : tiles) has_all = admit({tile, kind}) && has_all;
    return has_all;
}

bool Residency::admit_early(TileId id, int most_uploads) {
    // Other views may need the rest of the allowance.
    if (upload_count_ >= std::min(most_uploads, upload_allowance_)) return false;
    if (has(id) || is_resident(id)) return true;
    if (!held(id)) {
        TilePointer tile = world_->find(id);
        if (!tile) return true;
        held_.emplace_back(id, std::move(tile));
    }
    pool_of(id.kind).early.push_back(id.index);
    --upload_allowance_;
    ++upload_count_;
    return true;
}

/// Those that this view has asked for, and cannot have yet.
int Residency::count_awaited(TileKind kind) const {
    if (missing_.empty() && deferred_count_ == 0) return 0;
    const auto is_deferred = [&](const Held& tile) { return tile.id.kind == kind && !has(tile.id); };
    return static_cast<int>(std::ranges::count(missing_, kind, &TileId::kind) +
                            std::ranges::count_if(held_, is_deferred));
}

std::span<const TileId> Residency::missing() {
    // A tile is of no use without the coarser ones, which have the greater indices. Shape goes before
    // shading.
    std::ranges::sort(missing_, {}, [](TileId id) { return std::pair(id.kind, -id.index); });
    return missing_;
}

bool Residency::wait_for_missing() {
    if (missing_.empty()) return false;
    const std::vector<TilePointer> tiles = world_->load_now(missing_);
    for (std::size_t i = 0; i < tiles.size(); ++i) held_.push_back({missing_[i], tiles[i]});
    missing_.clear();
    return true;
}

std::span<const Residency::Upload> Residency::plan_uploads() {
    uploads_.clear();
    for (const TileKind kind : pooled_kinds) {
        Pool& own = pool_of(kind);
        for (const SlotPool::Move& move : own.pool.plan(own.admitted, own.early, count_awaited(kind)))
            uploads_.push_back({move, kind, held({move.tile, kind})->get()});
    }
    for (const TileId id : renewed_)
        uploads_.push_back(
            {{id.index, pool(id.kind).slot_of(id.index), SlotPool::none}, id.kind, held(id)->get()});
    plan_partial_updates();
    return uploads_;
}

bool Residency::is_growing() const {
    return std::ranges::any_of(pools_, [](const Pool& each) { return each.pool.is_growing(); });
}

void Residency::plan_partial_updates() {
    partial_updates_.clear();
    delta_.pieces.clear();
    delta_.words.clear();
    if (world_->edits().revision == 0) return;
    const TileSource source = world_->tile_source();
    for (const TileKind kind : pooled_kinds) {
        for (const int tile : admitted(kind)) {
            const int slot = pool(kind).slot_of(tile);
            if (slot == SlotPool::none || !is_old({tile, kind}, pool_of(kind).revisions[slot]) ||
                is_derived(source, {tile, kind}))
                continue;
            const std::size_t first_piece = delta_.pieces.size();
            info_of(kind).producer->add_delta(source, tile, pool_of(kind).revisions[slot], delta_);
            partial_updates_.push_back({kind, slot, first_piece, delta_.pieces.size()});
        }
    }
}

void Residency::commit() {
    const Revision revision = world_->edits().revision;
    for (const auto& [move, kind, tile] : uploads_) {
        if (kind == TileKind::heights) pooled_heights_[move.slot] = {*held({move.tile, kind}), revision};
        pool_of(kind).revisions[move.slot] = revision;
    }
    for (const PartialUpdate& update : partial_updates_)
        pool_of(update.kind).revisions[update.slot] = revision;
    for (Pool& each : pools_) each.pool.commit();
    release();
}

void Residency::assign_slots(FramePlan& plan) const {
    const auto assign = [&](TileKind kind, shader::uint& tile) {
        if (tile != shader::no_tile) tile = pool(kind).planned_slot_of(static_cast<int>(tile));
    };
    for (shader::ViewTile& tile : plan.tiles) assign(TileKind::heights, tile.slot);
    for (shader::uint& page : plan.reference_pages) assign(TileKind::heights, page);
    for (shader::DisplacementEntry& entry : plan.displacement_table)
        assign(TileKind::displacement, entry.slot);
}

}  // namespace talus
