#pragma once

#include <array>
#include <cstdint>

#include "shared/tile.hlsli"
#include "terrain/model/band.hpp"
#include "terrain/model/tile_layout.hpp"

namespace talus {

/// Upper bounds, in height steps, on how far a patch's triangles are from the surface anywhere.
struct MeshError {
    double own = 0;       ///< Its cells, split on either diagonal.
    double stitched = 0;  ///< What finer patches draw along its edges, and in its narrow cells as they morph.
    /// The greater of the two, as if each 4x4 cells were a patch. They count along x first.
    std::array<double, 4> quadrants{};
};

/// A level is measured against this many levels finer, whose own error is then added. That keeps the work
/// for a patch bounded and local, and is within a few per cent of the exact figure.
inline constexpr int reference_depth = 3;

struct ErrorReference {
    const Band<std::int32_t>& heights;  ///< Of level max(level - reference_depth, 0).
    const Band<shader::PatchRecord>& patches;
};

/// For levels above 0. Of the patch's cells and those around it, it looks at the ones in `among`.
MeshError measure_mesh_error(const TileLayout& layout, int level, glm::ivec2 patch, GridRect among,
                             const ErrorReference& reference);

}  // namespace talus
