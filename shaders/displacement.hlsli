// Detail displacement, read from the tiles that the CPU has made of it. Within a frame it depends on the
// place alone, so patches of any two levels agree on a vertex. It is 0 where the view has no tile.
#ifndef TALUS_DISPLACEMENT
#define TALUS_DISPLACEMENT

Texture2DArray<float> displacement_pool;
// Constants, because on lavapipe a patch's last vertex in a domain shader reads 0 from any storage buffer.
cbuffer DisplacementTable {
    int4 displacement_pairs[displacement_table_size / 2u];
};

DisplacementEntry displacement_entry(uint index) {
    const int4 pair = displacement_pairs[index % displacement_table_size / 2u];
    const DisplacementEntry entry = { index % 2u == 0u ? pair.x : pair.z,
                                      uint(index % 2u == 0u ? pair.y : pair.w) };
    return entry;
}

uint displacement_slot(int2 position) {
    const int tile = position.y * geometry.displacement_columns + position.x;
    uint index = displacement_hash(tile);
    DisplacementEntry entry = displacement_entry(index);
    while (entry.tile != tile && entry.tile >= 0) entry = displacement_entry(++index);
    return entry.tile >= 0 && position.x < geometry.displacement_columns ? entry.slot : no_tile;
}

// The lattice's point at or before a sample and a fine part of a cell.
int2 lattice_point(int2 at, int2 fine) {
    const int halvings = -geometry.displacement_level;
    return (at << halvings) + (fine >> (fine_bits - halvings));
}

// Between a point of a tile and the next ones to the east and south.
float rise_in_tile_m(uint slot, int2 within, float2 weight) {
    const int3 origin = stacked_origin(slot, page_texels);
    const int2 first = origin.xy + within;
    const int2 last = origin.xy + min(within + 1, int2(tile_cells, tile_cells));
    const float2 west = float2(displacement_pool.Load(int4(first, origin.z, 0)),
                               displacement_pool.Load(int4(first.x, last.y, origin.z, 0)));
    const float2 east = float2(displacement_pool.Load(int4(last.x, first.y, origin.z, 0)),
                               displacement_pool.Load(int4(last, origin.z, 0)));
    precise float2 rows = west + (east - west) * weight.x;
    precise float rise_m = rows.x + (rows.y - rows.x) * weight.y;
    return rise_m;
}

float ground_displacement_m(int2 at, int2 fine) {
    if (displaced == 0) return 0.0f;
    at = min(at, geometry.last_sample);
    fine *= min(geometry.last_sample - at, int2(1, 1));
    const int2 lattice = lattice_point(at, fine);
    const int2 weight = (fine << -geometry.displacement_level) & fine_mask;

    // A point on a tile's west or north edge is in the tile before it too.
    const int2 shared_edge = int2(((lattice % tile_cells) | weight) == int2(0, 0)) * min(lattice, int2(1, 1));
    const int sides = shared_edge.x + 2 * shared_edge.y;
    int2 position = lattice / tile_cells;
    uint slot = no_tile;
    for (int before = 0; before <= sides && slot == no_tile; ++before) {
        position = lattice / tile_cells - int2(before & sides & 1, (before & sides) >> 1);
        slot = displacement_slot(position);
    }
    if (slot == no_tile) return 0.0f;
    return rise_in_tile_m(slot, lattice - position * tile_cells, float2(weight) / 65536.0f);
}

float faded_displacement_m(float3 from_eye_m, int2 at, int2 fine) {
    if (displaced == 0) return 0.0f;
    const float fade = displacement_fade(geometry, from_eye_m - factor_rules.selecting_eye_m);
    precise float rise_m = 0.0f;
    if (fade > 0.0f) rise_m = fade * ground_displacement_m(at, fine);
    return rise_m;
}

#endif
