#pragma once

#include <array>

#include <boost/container/flat_set.hpp>

#include "lod/frame_plan.hpp"

namespace talus {

/// The tiles that frames to come would lack. It plans each as if every tile were to be had, so it finds
/// whatever a real frame asks for, of every kind. It holds all that it reads, so any one thread may run it.
class Forecast final : private TileProvider {
public:
    /// What a renderer has of one kind of tile.
    struct Pool {
        int capacity = 0;
        std::vector<int> resident;  ///< Sorted.
    };
    using Pools = std::array<Pool, pooled_kind_count>;

    /// Starts afresh, for a list of at most so many tiles. Fill in the pools that it returns.
    Pools& start(const WorldData& world, std::size_t most_tiles);
    /// Lets go of the world.
    void end() { world_.reset(); }

    /// Lists those that are neither listed yet nor on the GPU: shape before shading, and coarse before fine.
    void add(const FrameRequest& request);

    struct Tile {
        TileId id;
        bool is_in_ram;
        bool is_drawn;  ///< Otherwise selection only reads it.
    };
    std::span<const Tile> tiles() const { return tiles_; }
    /// Asks for those that are not in RAM, and returns how many of them have not failed.
    int request(Urgency urgency);

private:
    const WorldData& world() const override { return *world_; }
    int capacity(TileKind kind) const override { return pools_[static_cast<int>(kind)].capacity; }
    const HeightTile* look(TileKey key) override;
    TilePointer look(TileId id) override;
    bool admit(TileKind kind, std::span<const int> tiles) override;
    std::span<const int> admitted(TileKind kind) const override { return admitted_[static_cast<int>(kind)]; }
    bool has(TileId id) const override { return admitted_set_.contains(id.number()); }

    void list(TileId id);

    std::unique_ptr<const WorldData> world_;
    Pools pools_;
    std::size_t most_tiles_ = 0;
    std::vector<Tile> tiles_;
    boost::container::flat_set<std::int64_t> listed_;
    std::vector<TileId> absent_;

    // Of one frame.
    FramePlan plan_;
    std::array<std::vector<int>, pooled_kind_count> admitted_;
    boost::container::flat_set<std::int64_t> admitted_set_;
    std::vector<std::pair<TileId, TilePointer>> looked_at_;
};

}  // namespace talus
