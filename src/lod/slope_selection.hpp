#pragma once

#include <span>
#include <vector>

#include "lod/view_constants.hpp"

namespace talus {

/// The slope tiles that shading a view may read. They go by the size of a texel on screen, not by error.
class SlopeSelection {
public:
    /// If more than `max_tiles` are needed, the shading is made coarser until they fit.
    /// `stray_per_m` bounds the mesh's distance from the surface, for each metre from the eye.
    void select(const WorldData& world, int max_tiles, float stray_per_m, gpu::ViewConstants& constants);

    /// Their indices, coarsest first.
    std::span<const int> tiles() const { return tiles_; }

private:
    bool try_select(const WorldData& world, int max_tiles, float stray_per_m,
                    const gpu::ViewConstants& constants);

    std::vector<TileKey> keys_;
    std::vector<int> tiles_;
};

}  // namespace talus
