#pragma once

#include <DetourAlloc.h>
#include <DetourNavMesh.h>
#include <glm/vec4.hpp>

#include "nav/tile_cache.hpp"

namespace talus::nav {

/// What Detour's references have for a tile and a polygon together.
inline constexpr int reference_bits = 22;

/// The triangles that give Detour a polygon's heights, laid out as in `rcPolyMeshDetail`. Recast would make
/// them from voxels, which the ground has none of.
struct DetailMesh {
    std::vector<glm::uvec4> polygons;  ///< The first point and their count; the first triangle and theirs.
    std::vector<glm::vec3> points_m;   ///< From the world's origin. Each polygon's start with its corners.
    /// Three of the polygon's points, and 2 bits for each side, which are 1 on the polygon's outline.
    std::vector<std::array<std::uint8_t, 4>> triangles;
};

DetailMesh build_detail(const Site& site, const Tile& tile);

/// A tile as `dtNavMesh::addTile` takes it. With nothing to walk on, it has no bytes.
struct DetourTile {
    struct Free {
        void operator()(unsigned char* memory) const { dtFree(memory); }
    };

    std::unique_ptr<unsigned char, Free> bytes;
    int size_bytes = 0;
    int polygons = 0;
};

DetourTile to_detour(const Site& site, const Tile& tile);

/// The bits that the tiles leave go to polygons.
dtNavMeshParams detour_parameters(const Layout& layout, std::int64_t tile_count);

SavedNavmesh save_tile_set(TileCache& cache, const std::filesystem::path& path, GridRect tiles,
                           const ProgressCallback& progress);

}  // namespace talus::nav
