// A patch's single control point: all that its vertices need, fetched once.
#ifndef TALUS_PATCH_CONTROL_POINT
#define TALUS_PATCH_CONTROL_POINT

#include "shared/patch.hlsli"

struct ControlPoint {
    int4 place : PLACE;  // The tile's origin and first_fine.
    // The three words of the listed patch, then the tile's slot times 64 plus its levels above the finest.
    uint4 listed : LISTED;
};

struct PatchFactors {
    float edges[4] : SV_TessFactor;
    float inside[2] : SV_InsideTessFactor;
};

ControlPoint control_point(ViewTile tile, ListedPatch listed) {
    ControlPoint control;
    control.place = int4(tile.origin, tile.first_fine);
    control.listed = uint4(listed.bits, listed.morph_factors, asuint(listed.rim_depth_m),
                           tile.slot << 6 | uint(tile.level - min_level));
    return control;
}

ListedPatch listed_in(ControlPoint control) {
    const ListedPatch listed = { control.listed.x, control.listed.y, asfloat(control.listed.z) };
    return listed;
}

TileFrame frame_in(ControlPoint control) {
    const TileFrame tile = { control.place.xy, control.place.zw, int(control.listed.w & 63u) + min_level,
                             control.listed.w >> 6 };
    return tile;
}

#endif
