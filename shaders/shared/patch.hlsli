// A patch that is to be drawn, and where its 9x9 vertices are.
#ifndef TALUS_SHARED_PATCH
#define TALUS_SHARED_PATCH

#include "shared/view.hlsli"

TALUS_SHARED_BEGIN

TALUS_CONSTANT int patch_triangles = 2 * patch_cells * patch_cells;
TALUS_CONSTANT int patch_side_vertices = patch_cells + 1;
TALUS_CONSTANT int patch_vertices = patch_side_vertices * patch_side_vertices;

// An entry of the patch list.
struct ListedPatch {
    uint bits;  // From the lowest: column 5, row 5, stitched sides 4, rim side 4, tile 14.
    float rim_depth_m;
};

inline ListedPatch list_patch(uint tile, int2 patch, uint stitched_sides, uint rim_side, float rim_depth_m) {
    ListedPatch listed;
    listed.bits = uint(patch.x) | uint(patch.y) << 5 | stitched_sides << 10 | rim_side << 14 | tile << 18;
    listed.rim_depth_m = rim_depth_m;
    return listed;
}

inline uint tile_of(TALUS_IN(ListedPatch) listed) {
    return listed.bits >> 18;
}

// Beside a coarser patch, the odd vertices of an edge move onto even ones, so both sides share whole edges
// and there is no T-junction. They move towards the nearer corner, which keeps a corner cell from folding.
inline int2 stitch(int2 corner, uint sides) {
    const uint row = (corner.y == 0 ? side_north : 0u) | (corner.y == patch_cells ? side_south : 0u);
    const uint column = (corner.x == 0 ? side_west : 0u) | (corner.x == patch_cells ? side_east : 0u);
    const int2 even = (corner + ((corner / (patch_cells / 2)) & 1)) & ~1;
    return int2((row & sides) != 0u ? even.x : corner.x, (column & sides) != 0u ? even.y : corner.y);
}

// Vertices are numbered row by row.
inline int2 corner_of(int vertex) {
    return int2(vertex % patch_side_vertices, vertex / patch_side_vertices);
}

// The vertices of one of a cell's two triangles, clockwise from above.
inline int3 triangle_vertices(int2 cell, int which) {
    const int first = cell.y * patch_side_vertices + cell.x;
    const int opposite = first + patch_side_vertices + 1;
    return which == 0 ? int3(first, first + 1, opposite) : int3(first, opposite, opposite - 1);
}

// `corner` runs from 0 to 8.
inline float3 patch_vertex(TALUS_IN(ViewGeometry) view, TALUS_IN(TileFrame) tile,
                           TALUS_IN(TileSamples) samples, TALUS_IN(ListedPatch) listed, int2 corner) {
    corner = stitch(corner, (listed.bits >> 10) & 15u);

    // A ray from off the map may come in above the surface but below the drawn edge, and would then run on
    // under the mesh. A rim catches it: a patch folded down over the edge, less than the pixel error deep.
    const uint rim = (listed.bits >> 14) & 15u;
    int fold = 0;
    if (rim != 0u) {
        const bool across_x = (rim & (side_west | side_east)) != 0u;
        const int edge = (rim & (side_west | side_north)) != 0u ? 0 : patch_cells;
        fold = abs(patch_cells - edge - (across_x ? corner.x : corner.y));
        corner = across_x ? int2(edge, corner.y) : int2(corner.x, edge);
    }

    const int2 patch = int2(int(listed.bits & 31u), int((listed.bits >> 5) & 31u));
    const int2 fine = fine_of(tile, patch * patch_cells + corner);
    ExactHeight height;
    if (tile.level < 0) {
        height = exact_bilinear(cell_corners(samples, fine >> fine_bits), fine & fine_mask);
    } else {
        height.code = sample_code(samples, fine >> fine_bits);
        height.fraction = 0u;
    }
    const float2 ground = ground_from_eye(view, tile, fine);
    TALUS_PRECISE float y = height_from_eye(view, height.code, height.fraction) -
                            listed.rim_depth_m * (float(fold) / float(patch_cells));
    return float3(ground.x, y, ground.y);
}

TALUS_SHARED_END
#endif
