#pragma once

#include <span>
#include <vector>

#include <boost/container/flat_set.hpp>

#include "lod/tile_provider.hpp"
#include "residency/pool_sizes.hpp"
#include "residency/slot_pool.hpp"

namespace talus {

class Forecast;
class Forecaster;
class FramePlan;

/// Which tiles a frame can have: those in the GPU's pools, and those in RAM that it may still upload. The
/// world's base is always among them. Only `wait_for_missing` waits.
///
/// For each view: `start`, selection, `plan_uploads`, and `commit` once nothing can fail.
class Residency final : public TileProvider {
public:
    /// Waits for the base. The pools that follow the terrain must hold it.
    Residency(const WorldData& world, PoolSizes sizes);
    Residency(const Residency&) = delete;
    Residency& operator=(const Residency&) = delete;
    ~Residency() override;

    const WorldData& world() const override { return *world_; }
    /// A later revision of the same world, which must outlive its use here. Each tile in a pool catches up
    /// when it is next admitted.
    void follow(const WorldData& world);
    int capacity(TileKind kind) const override { return pool(kind).most_slots(); }
    const SlotPool& pool(TileKind kind) const { return pool_of(kind).pool; }

    /// Tells the pools, which grow rather than evict what the last few frames have used.
    void next_frame();
    void pause_growth();
    /// Counts the frames.
    std::uint64_t frame() const { return frame_; }

    /// The base does not count towards the allowance.
    void start(int upload_allowance);

    const HeightTile* look(TileKey key) override;
    TilePointer look(TileId id) override { return find(id) ? *held(id) : nullptr; }
    bool admit(TileKind kind, std::span<const int> tiles) override;
    std::span<const int> admitted(TileKind kind) const override { return pool_of(kind).admitted; }
    bool has(TileId id) const override;
    bool is_resident(TileId id) const { return pool(id.kind).slot_of(id.index) != SlotPool::none; }

    /// After selection: uploads a tile that a later frame will want, if it is in RAM and a slot is spare.
    /// False if this view has its `most_uploads` already, or half of its allowance.
    bool admit_early(TileId id, int most_uploads);
    /// Tells it what the pools hold, and how many tiles the cache has room for beside `other_tiles`.
    void start_forecast(Forecast& forecast, std::size_t other_tiles) const;
    /// It is closed when this ends, so that a view which outlives its renderer keeps no world and no job.
    std::shared_ptr<Forecaster> add_forecaster();

    /// Asked for and not in RAM, the most needed first.
    std::span<const TileId> missing();
    /// In RAM, but beyond the allowance.
    int deferred_count() const { return deferred_count_; }
    bool has_stale_ground() const override { return has_stale_ground_; }
    /// Loads the missing tiles, and keeps them until `commit`. False if there were none.
    bool wait_for_missing();

    struct Upload {
        SlotPool::Move move;
        TileKind kind;
        const TileData* tile;
    };
    /// Finds slots for the admitted tiles that have none.
    std::span<const Upload> plan_uploads();
    /// An admitted tile that stays in its slot, and takes these of `delta`'s pieces.
    struct PartialUpdate {
        TileKind kind;
        int slot;
        std::size_t first_piece;
        std::size_t end_piece;
    };
    /// Known after `plan_uploads`.
    bool is_growing() const;
    std::span<const PartialUpdate> partial_updates() const { return partial_updates_; }
    const TileDelta& delta() const { return delta_; }
    void commit();
    /// After `commit`: turns the indices of tiles, in a plan's `tiles`, `reference_pages` and
    /// `displacement_table`, into their slots.
    void assign_slots(FramePlan& plan) const;
    /// Lets go of the tiles that were kept for a frame, as `commit` does.
    void release() { held_.clear(); }

private:
    struct Pool {
        SlotPool pool;
        std::vector<int> admitted;
        boost::container::flat_set<int> arriving;  // Those of them that have no slot.
        std::vector<bool> is_admitted;             // By slot.
        std::vector<int> early;
        std::vector<Revision> revisions;  // By slot: the world's, when it was last known to be up to date.
    };
    struct PooledHeights {
        TilePointer tile;
        Revision revision = 0;
    };
    struct Held {
        TileId id;
        TilePointer tile;
    };

    Pool& pool_of(TileKind kind) { return pools_[static_cast<int>(kind)]; }
    const Pool& pool_of(TileKind kind) const { return pools_[static_cast<int>(kind)]; }
    const TilePointer* held(TileId id) const;
    const TileData* find(TileId id);
    bool admit(TileId id);
    bool spend_upload(TileId id);
    int count_awaited(TileKind kind) const;
    void plan_partial_updates();
    bool is_old(TileId id, Revision& revision) const;

    const WorldData* world_;
    std::vector<Pool> pools_;  // By kind.
    /// By slot. Selection reads them, and must not find one gone from the cache that is still on the GPU.
    std::vector<PooledHeights> pooled_heights_;
    std::vector<Held> base_;
    std::vector<Held> held_;
    std::vector<TileId> missing_;
    std::vector<Upload> uploads_;
    std::vector<TileId> renewed_;  // Uploaded afresh, into the slots that they have.
    std::vector<PartialUpdate> partial_updates_;
    TileDelta delta_;
    std::vector<std::shared_ptr<Forecaster>> forecasters_;
    std::uint64_t frame_ = 0;
    bool has_stale_ground_ = false;
    int upload_allowance_ = 0;
    int upload_count_ = 0;
    int deferred_count_ = 0;
};

}  // namespace talus
