// Pictures that are stretched over the map, and stream with it in pages.
#ifndef TALUS_SHARED_PAGES
#define TALUS_SHARED_PAGES

#include "shared/tile.hlsli"

TALUS_SHARED_BEGIN

TALUS_CONSTANT int control_virtual_texture = 0;  // Up to four planes, each with the weights of four layers.
TALUS_CONSTANT int color_virtual_texture = 1;    // In sRGB, and multiplied by its alpha.
// The share of the sky's light that arrives; then the mean normal of the terrain that hides the rest.
TALUS_CONSTANT int light_virtual_texture = 2;
TALUS_CONSTANT int scorch_virtual_texture = 3;  // In the first channel.
// In planes like the control maps. What their sum leaves of 1 goes to the weights underneath.
TALUS_CONSTANT int paint_virtual_texture = 4;
TALUS_CONSTANT int virtual_texture_kinds = 5;

// In rows of 16 bytes, so that every packing rule agrees.
struct ViewVirtualTexture {
    float2 texels_per_cell;
    float texels_per_m;  // Of a pixel's footprint. Less than the truth where memory is short.
    int top_level;       // -1 if the view does without this virtual texture.
};

// The displacement tiles of a view are found in a hash table, since a map may have 2^28 of them.
TALUS_CONSTANT int min_displacement_level = -14;
TALUS_CONSTANT int max_displacement_tiles = 512;
TALUS_CONSTANT uint displacement_table_size = 1024u;

struct DisplacementEntry {
    int tile;  // -1 for none.
    uint slot;
};

// A tile is in the first free entry from here on.
inline uint displacement_hash(int tile) {
    return (uint(tile) * 0x9e3779b1u) >> 22;
}

// Drivers pad an image's rows up to a multiple of as many as 128, which would add half to a tile. So the
// pools that are read by whole texels stack this many tiles in a layer. A filtered read would round
// differently in each place of a stack, and a picture must not depend on the slots.
TALUS_CONSTANT uint stacked_tiles = 8u;

// The column, row and layer of a tile's first texel.
inline int3 stacked_origin(uint slot, int side_texels) {
    return int3(0, int(slot % stacked_tiles) * side_texels, int(slot / stacked_tiles));
}

TALUS_SHARED_END
#endif
