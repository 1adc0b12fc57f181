// A group for each tile of slopes finds how near its holes come in each sector. It reads the very bits by
// which pixels are dropped, so it misses none that a ray can go through.
#include "holes.hlsli"

#define TALUS_HOLE_THREADS 256
static const int row_words = tile_cells / 32;
// A thread takes one word of each of these rows, and bounds their holes by one box.
static const int block_rows = tile_hole_words / TALUS_HOLE_THREADS;

StructuredBuffer<HoleTile> hole_tiles;
// By sector: the rings from its nearest hole outwards, or 0 for none.
RWStructuredBuffer<uint> rings_behind_holes;

groupshared uint tiles_rings[horizon_sectors];

void mark_bearings(float2 bearings, uint rings) {
    const int2 sectors = sectors_between(horizon, bearings);
    for (int sector = sectors.x; sector < sectors.y; ++sector) InterlockedMax(tiles_rings[sector], rings);
}

void mark_block(HoleTile tile, uint slot, int2 first_cell) {
    uint columns = 0u;
    uint rows = 0u;
    [unroll]
    for (int row = 0; row < block_rows; ++row) {
        const uint word =
            hole_pool[slot * tile_hole_words + (first_cell.y + row) * row_words + first_cell.x / 32];
        columns |= word;
        rows |= min(word, 1u) << row;
    }
    if (columns == 0u) return;

    const TileFrame frame = { tile.origin, int2(0, 0), tile.level, slot };
    const int2 first = first_cell + int2(firstbitlow(columns), firstbitlow(rows));
    const int2 end = first_cell + int2(firstbithigh(columns), firstbithigh(rows)) + 1;
    const Box box =
        with_margin(horizon, box_from_eye(geometry, frame, first, end, geometry.eye_code, geometry.eye_code));
    const float2 bearings = bearings_over(horizon, box);
    const uint rings = uint(horizon_rings - ring_at(horizon, nearest_level_m(box)));
    mark_bearings(bearings, rings);
    mark_bearings(bearings - full_turn, rings);
}

[numthreads(TALUS_HOLE_THREADS, 1, 1)]
void main(uint3 group: SV_GroupID, uint index: SV_GroupIndex) {
    const int thread = int(index);
    for (int cleared = thread; cleared < horizon_sectors; cleared += TALUS_HOLE_THREADS)
        tiles_rings[cleared] = 0u;
    GroupMemoryBarrierWithGroupSync();

    const HoleTile tile = hole_tiles[group.x];
    const uint slot = page_table[tile.page];
    const int2 first_cell = int2(thread % row_words * 32, thread / row_words * block_rows);
    const int2 quadrant = first_cell / (tile_cells / 2);
    if (slot != no_tile && ((tile.quadrants >> (quadrant.x + 2 * quadrant.y)) & 1) != 0)
        mark_block(tile, slot, first_cell);
    GroupMemoryBarrierWithGroupSync();

    for (int sector = thread; sector < horizon_sectors; sector += TALUS_HOLE_THREADS)
        if (tiles_rings[sector] != 0u) InterlockedMax(rings_behind_holes[sector], tiles_rings[sector]);
}
