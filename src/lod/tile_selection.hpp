#pragma once

#include <span>
#include <vector>

#include "lod/view_constants.hpp"

namespace talus {

struct TileLimits {
    int view_tiles;    ///< Those below level 0 count too.
    int stored_tiles;  ///< At least 1.
};

/// The stored tiles whose indices stand in place of these tiles' slots, each once.
void list_stored_tiles(std::span<const gpu::ViewTile> tiles, std::vector<int>& stored_tiles);

/// The CPU's half of selection: the tiles, at every level, in which a view may need a patch. It never leaves
/// out a tile that the GPU's rule would ask for, and after its first use it allocates nothing.
class TileSelection {
public:
    /// Selects for the pixel error, relaxed evenly as far as the limits demand. Sets the geometry's detail
    /// and tile count, and returns the error that it used.
    double select(const WorldData& world, const Camera& camera, double pixel_error, TileLimits limits,
                  gpu::ViewGeometry& geometry);

    /// Parents come before their children. In place of a slot, each has the index of the stored tile that it
    /// reads.
    std::span<const gpu::ViewTile> tiles() const { return tiles_; }
    /// The indices of the stored tiles that they read.
    std::span<const int> stored_tiles() const { return stored_tiles_; }

private:
    struct Node {
        TileKey stored;
        const HeightTile* finest = nullptr;  // From level 0 down, during a walk.
        glm::ivec4 children{-1};
    };

    bool try_select(const WorldData& world, const gpu::ViewGeometry& geometry, TileLimits limits);
    void add_children(const WorldData& world, const gpu::ViewGeometry& geometry, int parent);
    void link_neighbours();

    std::vector<gpu::ViewTile> tiles_;
    std::vector<Node> nodes_;  // Beside tiles_.
    std::vector<int> stored_tiles_;
    // Each is asked of the cache once in a walk: a lookup costs several misses in a cold processor cache.
    std::vector<std::shared_ptr<const HeightTile>> held_;
};

}  // namespace talus
