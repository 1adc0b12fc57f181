#pragma once

#include <DetourAlloc.h>
#include <DetourNavMesh.h>

#include "nav/tile_cache.hpp"

namespace talus::nav {

/// What Detour's references have for a tile and a polygon together.
inline constexpr int reference_bits = 22;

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
