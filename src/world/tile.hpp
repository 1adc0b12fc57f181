#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "base/grid.hpp"
#include "shared/tile.hlsli"

namespace talus {

/// Codes stay within this of zero, so that a sum of four cannot overflow.
inline constexpr std::int32_t max_code = 1 << 28;
inline constexpr std::int32_t max_error_code = 4 * max_code;

/// A tile's samples with their border. Beyond the map they repeat its edge.
struct SampleTile {
    std::array<std::int32_t, std::size_t{gpu::tile_samples} * gpu::tile_samples> codes;

    /// From -tile_border to tile_cells + tile_border.
    std::int32_t& operator()(int x, int z) { return codes[index(x, z)]; }
    std::int32_t operator()(int x, int z) const { return codes[index(x, z)]; }

    /// Copies the tile whose sample (0, 0) is at `origin` in `samples`, repeating their edge beyond them.
    void cut_from(const Grid<std::int32_t>& samples, glm::ivec2 origin) {
        for (int z = -gpu::tile_border; z <= gpu::tile_cells + gpu::tile_border; ++z)
            for (int x = -gpu::tile_border; x <= gpu::tile_cells + gpu::tile_border; ++x)
                (*this)(x, z) = samples.clamped(origin.x + x, origin.y + z);
    }

private:
    static int index(int x, int z) {
        return (z + gpu::tile_border) * gpu::tile_samples + x + gpu::tile_border;
    }
};

/// What geometry is made from.
struct HeightTile {
    SampleTile samples;
    /// Row by row. Those beyond the map repeat the last within it.
    std::array<gpu::PatchRecord, std::size_t{gpu::tile_patches} * gpu::tile_patches> patches;
};

/// What normals are made from: dy/dx and dy/dz at each sample, as two half floats.
using SlopeTile = std::array<std::uint32_t, std::size_t{gpu::tile_slopes} * gpu::tile_slopes>;

/// Enough to decide whether a view needs a tile without reading it. All in codes.
struct TileSummary {
    std::int32_t low = max_code;
    std::int32_t high = -max_code;
    std::int32_t error = 0;  ///< The greatest of either kind among its patches.
    /// The same, and the bounds of the reach, for the parents of its patches.
    std::int32_t parent_error = 0;
    std::int32_t parent_reach_low = max_code;
    std::int32_t parent_reach_high = -max_code;

    void add_patch(const gpu::PatchRecord& patch) {
        low = std::min(low, patch.low);
        high = std::max(high, patch.high);
        error = std::max({error, patch.own_error, patch.inherited_error});
    }

    void add_parent(const gpu::PatchRecord& parent) {
        parent_error = std::max({parent_error, parent.own_error, parent.inherited_error});
        parent_reach_low = std::min(parent_reach_low, parent.reach_low);
        parent_reach_high = std::max(parent_reach_high, parent.reach_high);
    }
};

}  // namespace talus
