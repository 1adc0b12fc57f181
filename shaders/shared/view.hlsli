// Where things are, seen from the eye. The eye is subtracted in integers first, so the result is as exact as
// a float can be at that distance, and depends on the point alone: never on the tile or level that names it.
#ifndef TALUS_SHARED_VIEW
#define TALUS_SHARED_VIEW

#include "shared/surface.hlsli"

TALUS_SHARED_BEGIN

// Levels below 0 halve the cells of level 0 until one step is a single fine unit.
TALUS_CONSTANT int min_level = -fine_bits;
TALUS_CONSTANT int subpixel_bits = 8;
TALUS_CONSTANT int subpixels_per_pixel = 1 << subpixel_bits;

// Bits for the sides of a patch, of a tile or of the map.
TALUS_CONSTANT uint side_west = 1u;
TALUS_CONSTANT uint side_north = 2u;
TALUS_CONSTANT uint side_east = 4u;
TALUS_CONSTANT uint side_south = 8u;

// In rows of 16 bytes, so that every packing rule agrees.
struct ViewGeometry {
    int2 eye_cell;  // With eye_fine and eye_code: the point of the map's lattice nearest the eye.
    int2 eye_fine;

    float3 eye_rest_m;  // From that point to the eye.
    int eye_code;

    float2 spacing_m;
    float step_m;
    float near_m;

    int2 last_sample;
    uint rim_sides;  // The sides of the map that the eye is beyond.
    uint tile_count;

    float3 clip_x;               // Rows of the matrix from eye-relative metres to clip space.
    float split_distance_per_m;  // An error of one metre is too much within this distance.

    float3 clip_y;
    float rim_error_scale;

    float3 clip_w;
    float rim_depth_per_m;

    float2 subpixels_per_ndc;
    float2 ndc_per_subpixel;

    float3 clip_at_eye;  // Its x, y and w: 0, unless the picture is a light's.
    float lead;          // morph_lead, or 0 with no morphing.

    float2 rise_m;  // The least and the most that detail displacement adds.
    int displacement_level;
    int displacement_columns;  // Of its tiles.

    // Displacement fades out with the square of the distance, so that far patches need none of its tiles.
    float fade_end_m2;
    float fade_per_m2;
    float2 unused;
};

// What turns a tile's fine coordinates into places on the map.
struct TileFrame {
    int2 origin;      // The stored tile's corner, in level 0's samples.
    int2 first_fine;  // Below level 0 a tile is only a part of a stored one, which starts here.
    int level;
    uint slot;  // In the pool of stored tiles.
};

// A tile that the CPU picked for a view.
struct ViewTile {
    int4 neighbours;  // West, north, east and south, among the view's tiles; -1 for none.
    int2 origin;
    int2 first_fine;
    int level;
    uint slot;
    uint parent;
    uint quadrants;  // Bits 0 and 1: which of its parent's it is. Bits 4 to 7: which of its own may split.
};

inline TileFrame frame_of(TALUS_IN(ViewTile) tile) {
    TileFrame frame;
    frame.origin = tile.origin;
    frame.first_fine = tile.first_fine;
    frame.level = tile.level;
    frame.slot = tile.slot;
    return frame;
}

struct Box {
    float3 low;
    float3 high;
};

// `corner` counts the tile's own cells.
inline int2 fine_of(TALUS_IN(TileFrame) tile, int2 corner) {
    return tile.first_fine + corner * (1 << (fine_bits + min(tile.level, 0)));
}

// The sample of level 0 at or before a fine coordinate. It may be off the map.
inline int2 sample_of(TALUS_IN(TileFrame) tile, int2 fine) {
    return tile.origin + (fine >> fine_bits) * (1 << max(tile.level, 0));
}

// Points beyond the east or south edge fall onto it, which is what narrows a level's last cell.
inline float2 ground_from_eye(TALUS_IN(ViewGeometry) view, TALUS_IN(TileFrame) tile, int2 fine) {
    const int2 cell = min(sample_of(tile, fine), view.last_sample);
    const int2 fraction = (fine & fine_mask) * min(view.last_sample - cell, int2(1, 1));
    TALUS_PRECISE float2 cells =
        float2(cell - view.eye_cell) + float2(fraction - view.eye_fine) * (1.0f / 65536.0f);
    TALUS_PRECISE float2 metres = cells * view.spacing_m - float2(view.eye_rest_m.x, view.eye_rest_m.z);
    return metres;
}

inline float height_from_eye(TALUS_IN(ViewGeometry) view, int code, uint fraction) {
    TALUS_PRECISE float codes = float(code - view.eye_code) + float(fraction) * (1.0f / 4294967296.0f);
    TALUS_PRECISE float metres = codes * view.step_m - view.eye_rest_m.y;
    return metres;
}

// Detail displacement, at a sample and a fine part of a cell. Only the GPU draws, so only it has this.
#ifdef __cplusplus
inline float ground_displacement_m(int2 /*sample*/, int2 /*fine*/) {
    return 0.0f;
}
#else
float ground_displacement_m(int2 at, int2 fine);
#endif

// How much of its displacement is drawn at a point of the samples' surface.
inline float displacement_fade(TALUS_IN(ViewGeometry) view, float3 from_eye_m) {
    TALUS_PRECISE float fade = (view.fade_end_m2 - from_eye_m.x * from_eye_m.x - from_eye_m.y * from_eye_m.y -
                                from_eye_m.z * from_eye_m.z) *
                               view.fade_per_m2;
    return clamp(fade, 0.0f, 1.0f);
}

inline Box box_from_eye(TALUS_IN(ViewGeometry) view, TALUS_IN(TileFrame) tile, int2 first_corner,
                        int2 last_corner, int low_code, int high_code) {
    const float2 first = ground_from_eye(view, tile, fine_of(tile, first_corner));
    const float2 last = ground_from_eye(view, tile, fine_of(tile, last_corner));
    Box box;
    box.low = float3(first.x, height_from_eye(view, low_code, 0u) + view.rise_m.x, first.y);
    box.high = float3(last.x, height_from_eye(view, high_code, 0u) + view.rise_m.y, last.y);
    return box;
}

// How far a box's nearest point is from the eye along each axis, and its furthest.
inline float3 nearest_in(TALUS_IN(Box) box) {
    return max(max(box.low, -box.high), float3(0.0f, 0.0f, 0.0f));
}

inline float3 furthest_in(TALUS_IN(Box) box) {
    return max(-box.low, box.high);
}

// Nothing is drawn nearer than the near plane.
inline float box_distance(TALUS_IN(ViewGeometry) view, TALUS_IN(Box) box) {
    return max(length(nearest_in(box)), view.near_m);
}

inline float4 clip_position(TALUS_IN(ViewGeometry) view, float3 at) {
    TALUS_PRECISE float x = view.clip_x.x * at.x + view.clip_x.y * at.y + view.clip_x.z * at.z;
    TALUS_PRECISE float y = view.clip_y.x * at.x + view.clip_y.y * at.y + view.clip_y.z * at.z;
    TALUS_PRECISE float w = view.clip_w.x * at.x + view.clip_w.y * at.y + view.clip_w.z * at.z;
    return float4(x, y, view.near_m, w);
}

// A rasteriser decides coverage from vertices rounded to 1/256 px. Some then interpolate depth from the
// unrounded ones, which in a triangle seen edge-on lands far outside it. Rounding beforehand makes the two
// agree.
inline float4 snap_to_subpixels(TALUS_IN(ViewGeometry) view, float4 clip) {
    if (clip.w < view.near_m) return clip;
    TALUS_PRECISE float2 subpixels = round(float2(clip.x, clip.y) / clip.w * view.subpixels_per_ndc);
    TALUS_PRECISE float2 snapped = subpixels * view.ndc_per_subpixel * clip.w;
    return float4(snapped.x, snapped.y, clip.z, clip.w);
}

inline bool reaches_plane(TALUS_IN(Box) box, float3 normal, float at_eye) {
    const float3 furthest = max(box.low * normal, box.high * normal);
    return furthest.x + furthest.y + furthest.z + at_eye >= 0.0f;
}

// The planes pass half a pixel outside the outermost rays, which is far more than any rounding.
inline bool in_frustum(TALUS_IN(ViewGeometry) view, TALUS_IN(Box) box) {
    const float3 at_eye = view.clip_at_eye;
    return reaches_plane(box, view.clip_w + view.clip_x, at_eye.z + at_eye.x) &&
           reaches_plane(box, view.clip_w - view.clip_x, at_eye.z - at_eye.x) &&
           reaches_plane(box, view.clip_w + view.clip_y, at_eye.z + at_eye.y) &&
           reaches_plane(box, view.clip_w - view.clip_y, at_eye.z - at_eye.y) &&
           reaches_plane(box, view.clip_w, at_eye.z);
}

TALUS_SHARED_END
#endif
