#pragma once

#include <span>
#include <vector>

#include "lod/view_constants.hpp"

namespace talus {

/// The CPU's half of selection: the tiles, at every level, in which a view may need a patch. It never leaves
/// out a tile that the GPU's rule would ask for, and after its first use it allocates nothing.
class TileSelection {
public:
    struct Limits {
        int view_tiles;    ///< Those below level 0 count too.
        int stored_tiles;  ///< At least 1.
    };

    /// Selects for the pixel error, relaxed evenly as far as the limits demand. Sets the geometry's detail
    /// and tile count, and returns the error that it used.
    double select(const WorldData& world, const Camera& camera, double pixel_error, Limits limits,
                  gpu::ViewGeometry& geometry);

    /// Parents come before their children.
    std::span<const gpu::ViewTile> tiles() const { return tiles_; }
    /// The indices of the stored tiles that they read.
    std::span<const int> stored_tiles() const { return stored_tiles_; }
    /// The stored tile that one of `tiles` reads.
    TileKey stored_key(std::size_t tile) const { return nodes_[tile].stored; }

    /// Tells the tiles where the pool holds their samples.
    template <class SlotOf>
    void set_slots(const SlotOf& slot_of) {
        for (std::size_t i = 0; i < tiles_.size(); ++i) tiles_[i].slot = slot_of(stored_key(i));
    }

private:
    struct Node {
        TileKey stored;
        const HeightTile* finest = nullptr;  // From level 0 down, during a walk.
        glm::ivec4 children{-1};
    };

    bool try_select(const WorldData& world, const gpu::ViewGeometry& geometry, Limits limits);
    void add_children(const WorldData& world, const gpu::ViewGeometry& geometry, int parent);
    void link_neighbours();

    std::vector<gpu::ViewTile> tiles_;
    std::vector<Node> nodes_;  // Beside tiles_.
    std::vector<int> stored_tiles_;
    // Each is asked of the cache once in a walk: a lookup costs several misses in a cold processor cache.
    std::vector<std::shared_ptr<const HeightTile>> held_;
};

}  // namespace talus
