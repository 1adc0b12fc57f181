#pragma once

#include <span>
#include <vector>

#include <boost/container/flat_set.hpp>

#include "lod/pool_sizes.hpp"
#include "lod/slot_pool.hpp"

namespace talus {

/// Which tiles a frame can have: those in the GPU's pools, and those in RAM that it may still upload. The
/// world's base is always among them. Only `wait_for_missing` waits.
///
/// For each view: `start`, selection, `plan_uploads`, and `commit` once nothing can fail.
class Residency {
public:
    /// Waits for the base. The pools of heights and slopes must hold it.
    Residency(const WorldData& world, PoolSizes sizes);

    const WorldData& world() const { return *world_; }
    /// A later revision of the same world, which must outlive its use here. Each tile in a pool catches up
    /// when it is next admitted.
    void follow(const WorldData& world);
    int slot_count(TileKind kind = TileKind::heights) const { return pool(kind).slot_count(); }
    const SlotPool& pool(TileKind kind) const { return pool_of(kind).pool; }

    /// The base does not count towards the allowance.
    void start(int upload_allowance);

    /// For selection to read. Null if it is not in RAM, and then until the next `start`.
    const HeightTile* look(TileKey key);
    /// Likewise for a tile of any kind.
    TilePointer share(TileId id) { return find(id) ? *held(id) : nullptr; }
    /// Takes each of the tiles that is to be had, in this order. True if all were.
    bool admit(TileKind kind, std::span<const int> tiles);
    bool has(TileId id) const { return pool_of(id.kind).admitted_set.contains(id.index); }
    std::span<const int> admitted(TileKind kind) const { return pool_of(kind).admitted; }

    /// Asked for and not in RAM, the most needed first.
    std::span<const TileId> missing();
    /// Admitted, and not on the GPU yet.
    int upload_count() const { return upload_count_; }
    /// In RAM, but beyond the allowance.
    int deferred_count() const { return deferred_count_; }
    /// Whether an admitted displacement tile is from before an edit. Like light, it serves until the new one
    /// is there.
    bool has_old_displacement() const { return has_old_displacement_; }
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
    std::span<const PartialUpdate> partial_updates() const { return partial_updates_; }
    const TileDelta& delta() const { return delta_; }
    void commit();
    /// Lets go of the tiles that were kept for a frame, as `commit` does.
    void release() { held_.clear(); }

private:
    struct Pool {
        SlotPool pool;
        std::vector<int> admitted;
        boost::container::flat_set<int> admitted_set;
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
    bool has_old_displacement_ = false;
    int upload_allowance_ = 0;
    int upload_count_ = 0;
    int deferred_count_ = 0;
};

}  // namespace talus
