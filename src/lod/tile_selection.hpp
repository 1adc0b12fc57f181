#pragma once

#include <span>
#include <vector>

#include "lod/tile_provider.hpp"
#include "lod/view_constants.hpp"

namespace talus {

struct TileLimits {
    int view_tiles;                        ///< Those below level 0 count too.
    int stored_tiles;                      ///< With the world's base, for which there must be room.
    float displacement_held_m = INFINITY;  ///< The view has the displacement tiles within this of the eye.
};

/// The world's base, and the stored tiles whose indices stand in place of these tiles' slots: each once, and
/// the coarsest first.
void list_stored_tiles(const TileLayout& layout, std::span<const shader::ViewTile> tiles,
                       std::vector<int>& stored_tiles);

/// The CPU's half of selection: the tiles, at every level, in which a view may need a patch. It never leaves
/// out a tile that the GPU's rule would ask for, and after its first use it allocates nothing.
class TileSelection {
public:
    /// Selects for the pixel error, relaxed evenly as far as the limits demand. Sets the geometry's detail,
    /// and returns the error that it used. It goes below level 0 only in tiles that `provider`, if any,
    /// shows it.
    double select(const WorldData& world, TileProvider* provider, const Camera& camera, double pixel_error,
                  TileLimits limits, shader::ViewGeometry& geometry);

    /// Falls back to the parents of the tiles that `provider` lacks, and those that would be two levels
    /// finer than the ground beside them as a result. Their parents' patches then do not split. False if
    /// there were none.
    bool fall_back_to_parents(const TileProvider& provider);

    /// After that: how far an eye must rise to be clear of ground that is coarser than it should be.
    double depth_in_coarse_ground_m(TileProvider& provider, glm::dvec3 eye_m) const;

    /// Parents come before their children. In place of a slot, each has the index of the stored tile that it
    /// reads.
    std::span<const shader::ViewTile> tiles() const { return tiles_; }
    /// The indices of the stored tiles that the selection reads, missing or not: the base, and then from
    /// coarse to fine.
    std::span<const int> stored_tiles() const { return stored_tiles_; }

private:
    struct Node {
        TileKey stored;
        const HeightTile* finest = nullptr;  // From level 0 down, during a walk.
        glm::ivec4 children{-1};
        int kept_as = 0;                    // Its place among the tiles that are kept, or -1.
        shader::uint missing_children = 0;  // A bit for each quadrant.
    };

    bool try_select(const WorldData& world, TileProvider* provider, const shader::ViewGeometry& geometry,
                    TileLimits limits);
    void add_children(const WorldData& world, TileProvider* provider, const shader::ViewGeometry& geometry,
                      int parent);
    void link_neighbours();

    std::vector<shader::ViewTile> tiles_;
    std::vector<Node> nodes_;  // Beside tiles_.
    std::vector<int> stored_tiles_;
};

}  // namespace talus
