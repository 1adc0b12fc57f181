// A patch that is to be drawn, and where its 9x9 vertices are.
#ifndef TALUS_SHARED_PATCH
#define TALUS_SHARED_PATCH

#include "shared/view.hlsli"

TALUS_SHARED_BEGIN

TALUS_CONSTANT int patch_triangles = 2 * patch_cells * patch_cells;
TALUS_CONSTANT int halved_triangles = 2 * halved_cells * halved_cells;
TALUS_CONSTANT int patch_side_vertices = patch_cells + 1;
TALUS_CONSTANT int patch_vertices = patch_side_vertices * patch_side_vertices;

TALUS_CONSTANT int morph_bits = 6;
TALUS_CONSTANT uint full_morph = (1u << morph_bits) - 1u;

// The patch is drawn through every second vertex, as its parent would have been.
TALUS_CONSTANT uint halved_bit = 1u << 31;

// An entry of the patch list.
struct ListedPatch {
    uint bits;  // From the lowest: column 5, row 5, stitched sides 4, rim side 4, tile 13, halved 1.
    // From the lowest, its geomorph factor, and those of its neighbours to the west, north, east and south.
    uint morph_factors;
    float rim_depth_m;
};

inline ListedPatch list_patch(uint tile, int2 patch, uint stitched_sides, uint rim_side, uint morph_factors,
                              float rim_depth_m) {
    ListedPatch listed;
    listed.bits = uint(patch.x) | uint(patch.y) << 5 | stitched_sides << 10 | rim_side << 14 | tile << 18;
    listed.morph_factors = morph_factors;
    listed.rim_depth_m = rim_depth_m;
    return listed;
}

inline uint tile_of(TALUS_IN(ListedPatch) listed) {
    return (listed.bits & ~halved_bit) >> 18;
}

inline bool is_halved(TALUS_IN(ListedPatch) listed) {
    return (listed.bits & halved_bit) != 0u;
}

// Along a side.
inline int cells_of(TALUS_IN(ListedPatch) listed) {
    return is_halved(listed) ? halved_cells : patch_cells;
}

inline uint triangles_of(TALUS_IN(ListedPatch) listed) {
    return uint(2 * cells_of(listed) * cells_of(listed));
}

inline int2 patch_in(TALUS_IN(ListedPatch) listed) {
    return int2(int(listed.bits & 31u), int((listed.bits >> 5) & 31u));
}

inline uint stitched_sides_of(TALUS_IN(ListedPatch) listed) {
    return (listed.bits >> 10) & 15u;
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

// Diagonals alternate, so that four cells' meet in the middle. Those eight triangles can lie flat on either
// pair of the coarser cell, and on the stitch, so neither a split nor the end of a stitch need move anything.
inline bool falls_eastwards(int2 cell) {
    return ((cell.x + cell.y) & 1) == 0;
}

// The vertices of one of a cell's two triangles, clockwise from above, in a grid of some vertices a row.
inline int3 triangle_vertices(int2 cell, int which, int row_vertices) {
    const int north = cell.y * row_vertices + cell.x;
    const int south = north + row_vertices;
    const bool falls = falls_eastwards(cell);
    return which == 0 ? int3(north, north + 1, falls ? south + 1 : south)
                      : int3(falls ? north : north + 1, south + 1, south);
}

// Displacement as it is drawn, at a point of the samples' surface.
#ifdef __cplusplus
inline float faded_displacement_m(float3 /*from_eye_m*/, int2 /*sample*/, int2 /*fine*/) {
    return 0.0f;
}
#else
float faded_displacement_m(float3 from_eye_m, int2 at, int2 fine);
#endif

// The point of the surface at a corner of a tile's cells.
inline float3 surface_vertex(TALUS_IN(ViewGeometry) view, TALUS_IN(TileFrame) tile,
                             TALUS_IN(TileSamples) samples, int2 corner) {
    const int2 fine = fine_of(tile, corner);
    ExactHeight height;
    if (tile.level < 0) {
        height = exact_bilinear(cell_corners(samples, fine >> fine_bits), fine & fine_mask);
    } else {
        height.code = sample_code(samples, fine >> fine_bits);
        height.fraction = 0u;
    }
    const float2 ground = ground_from_eye(view, tile, fine);
    const float3 bare = float3(ground.x, height_from_eye(view, height.code, height.fraction), ground.y);
    TALUS_PRECISE float y = bare.y + faded_displacement_m(bare, sample_of(tile, fine), fine & fine_mask);
    return float3(ground.x, y, ground.y);
}

// A new vertex is morphed as much as any patch that it is in, so those on both sides of an edge agree.
inline uint morph_factor_at(uint morph_factors, int2 corner) {
    const int across_x = corner.x == 0 ? 1 : (corner.x == patch_cells ? 3 : 0);
    const int beside = corner.y == 0 ? 2 : (corner.y == patch_cells ? 4 : across_x);
    const uint factor =
        max(morph_factors & full_morph, (morph_factors >> (beside * morph_bits)) & full_morph);
    return ((corner.x | corner.y) & 1) != 0 ? factor : 0u;
}

// `corner` runs from 0 to 8. On a halved patch, those beyond 4 fall onto its edge.
inline float3 patch_vertex(TALUS_IN(ViewGeometry) view, TALUS_IN(TileFrame) tile,
                           TALUS_IN(TileSamples) samples, TALUS_IN(ListedPatch) listed, int2 corner) {
    corner = is_halved(listed) ? min(2 * corner, patch_cells) : stitch(corner, stitched_sides_of(listed));

    // A ray from off the map may come in above the surface but below the drawn edge, and would then run on
    // under the mesh. A rim catches it: a patch folded down over the edge, up to the pixel error deep.
    const uint rim = (listed.bits >> 14) & 15u;
    int fold = 0;
    if (rim != 0u) {
        const bool across_x = (rim & (side_west | side_east)) != 0u;
        const int edge = (rim & (side_west | side_north)) != 0u ? 0 : patch_cells;
        fold = abs(patch_cells - edge - (across_x ? corner.x : corner.y));
        corner = across_x ? int2(edge, corner.y) : int2(corner.x, edge);
    }

    const int2 at = patch_in(listed) * patch_cells + corner;
    TALUS_PRECISE float3 vertex = surface_vertex(view, tile, samples, at);
    const uint morph_factor = morph_factor_at(listed.morph_factors, corner);
    if (morph_factor != 0u) {
        // It starts in the middle of an edge of the coarser mesh. In a level's narrower last cell that is
        // also some way to the side.
        const int2 along = (corner & 1) * int2(1, falls_eastwards(corner >> 1) ? 1 : -1);
        TALUS_PRECISE float3 start = (surface_vertex(view, tile, samples, at - along) +
                                      surface_vertex(view, tile, samples, at + along)) *
                                     0.5f;
        vertex += (start - vertex) * (float(morph_factor) * (1.0f / float(full_morph)));
    }
    vertex.y -= listed.rim_depth_m * (float(fold) / float(patch_cells));
    return vertex;
}

TALUS_SHARED_END
#endif
