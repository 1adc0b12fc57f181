#include "nav/detour_tile.hpp"

#include <bit>
#include <cstring>

#include <DetourCommon.h>
#include <DetourNavMeshBuilder.h>

#include "core/failure.hpp"

namespace talus::nav {
namespace {

/// Detour joins two tiles where their sides are within twice this in height. Over hills, two straight sides
/// of different lengths part by far more than a step; that matters only where there are storeys to mix up.
double link_tolerance_m(const Layout& layout, const Tile& tile) {
    const double block_m = block_cells * std::max(layout.info.cell_m.x, layout.info.cell_m.y);
    return (layout.storey_gap_m() + (tile.floors.empty() ? block_m * layout.max_gradient : 0)) / 2;
}

void set_bounds(const Layout& layout, const Tile& tile, const DetailMesh& detail,
                dtNavMeshCreateParams& source) {
    const auto [lowest, highest] =
        std::ranges::minmax(detail.points_m, {}, [](glm::vec3 point) { return point.y; });
    const glm::vec2 first_m = layout.place_m(tile.position, {0, 0});
    const glm::vec2 last_m = layout.place_m(tile.position + 1, {0, 0});
    dtVset(source.bmin, first_m.x, lowest.y, first_m.y);
    dtVset(source.bmax, last_m.x, highest.y, last_m.y);
    // With detail triangles, this is only the step of the 16-bit boxes in Detour's tree.
    source.cs = source.ch =
        std::max({last_m.x - first_m.x, highest.y - lowest.y, last_m.y - first_m.y}) / 0x4000;
}

}  // namespace

DetourTile to_detour(const Site& site, const Tile& tile) {
    if (tile.polygons.empty()) return {};
    const DetailMesh detail = build_detail(site, tile);
    std::vector<std::uint16_t> polygons;
    std::vector<std::uint8_t> areas;
    std::vector<glm::vec3> corners_m(tile.corners.size());
    for (const Polygon& polygon : tile.polygons) {
        for (int corner = 0; corner < polygon.count; ++corner)
            corners_m[polygon.corners[corner]] = detail.points_m[detail.polygons[areas.size()].x + corner];
        polygons.insert(polygons.end(), polygon.corners.begin(), polygon.corners.end());
        polygons.insert(polygons.end(), polygon.beyond.begin(), polygon.beyond.end());
        areas.push_back(polygon.area);
    }
    const std::vector<std::uint16_t> flags(areas.size(), 1);
    const std::vector<std::uint16_t> blank_corners(3 * corners_m.size());

    const Agent& agent = site.layout.settings.agent;
    dtNavMeshCreateParams source{.verts = blank_corners.data(),
                                 .vertCount = static_cast<int>(corners_m.size()),
                                 .polys = polygons.data(),
                                 .polyFlags = flags.data(),
                                 .polyAreas = areas.data(),
                                 .polyCount = static_cast<int>(areas.size()),
                                 .nvp = max_corners,
                                 .detailMeshes = &detail.polygons.front().x,
                                 .detailVerts = &detail.points_m.front().x,
                                 .detailVertsCount = static_cast<int>(detail.points_m.size()),
                                 .detailTris = detail.triangles.front().data(),
                                 .detailTriCount = static_cast<int>(detail.triangles.size()),
                                 .tileX = tile.position.x,
                                 .tileY = tile.position.y,
                                 .walkableHeight = static_cast<float>(agent.height_m),
                                 .walkableRadius = static_cast<float>(agent.radius_m),
                                 .walkableClimb = static_cast<float>(link_tolerance_m(site.layout, tile)),
                                 .buildBvTree = true};
    set_bounds(site.layout, tile, detail, source);

    DetourTile result{.polygons = source.polyCount};
    unsigned char* bytes = nullptr;
    if (!dtCreateNavMeshData(&source, &bytes, &result.size_bytes)) throw std::bad_alloc();
    result.bytes.reset(bytes);
    // Detour takes corners only on a square lattice, but keeps them as floats, straight after its header.
    std::memcpy(bytes + dtAlign4(sizeof(dtMeshHeader)), corners_m.data(), std::span(corners_m).size_bytes());
    return result;
}

dtNavMeshParams detour_parameters(const Layout& layout, std::int64_t tile_count) {
    if (tile_count < 1 || tile_count > 1 << reference_bits)
        fail("a Detour mesh cannot have {} tiles; it has from 1 to {}", tile_count, 1 << reference_bits);
    const auto slots = static_cast<int>(std::bit_ceil(static_cast<std::uint64_t>(tile_count)));
    return {.orig = {0, 0, 0},
            .tileWidth = static_cast<float>(layout.info.tile_m.x),
            .tileHeight = static_cast<float>(layout.info.tile_m.y),
            .maxTiles = static_cast<int>(tile_count),
            .maxPolys = (1 << reference_bits) / slots};
}

}  // namespace talus::nav
