// Draws the patches that need no clipping. A thread takes a run of cells in one row, and finds their vertices
// itself, which costs less than sharing them through a barrier.
#include "rasteriser.hlsli"

// As many as a patch has cells.
[numthreads(64, 1, 1)]
void main(uint3 thread: SV_DispatchThreadID) {
    uint list = drawn_list;
    int cells = patch_cells;
    if (draws_halved != 0) {
        list = halved_list;
        cells = halved_cells;
    }
    const int first = int(thread.x) * run_length;
    const uint index = thread.y * batch_size + uint(first / (cells * cells));
    if (index >= counters[list + list_length]) return;
    ListedPatch listed = patch_list[uint(draws_halved) * counters[counter_capacity] + index];
    // It is so already, but now the compiler knows.
    listed.bits = draws_halved != 0 ? listed.bits | halved_bit : listed.bits & ~halved_bit;
    const TileFrame tile = frame_of(view_tiles[tile_of(listed)]);
    float budget_px = cpu_thread_budget_px;
    if (run_length == 1) budget_px = thread_budget_px;

    int2 corner = int2(first % cells, first / cells % cells);
    ScreenVertex north = to_screen(geometry, clip_vertex(tile, listed, corner));
    ScreenVertex south = to_screen(geometry, clip_vertex(tile, listed, corner + int2(0, 1)));
    for (int cell = 0; cell < run_length; ++cell) {
        const bool falls = falls_eastwards(corner);
        corner.x += 1;
        const ScreenVertex north_east = to_screen(geometry, clip_vertex(tile, listed, corner));
        const ScreenVertex south_east = to_screen(geometry, clip_vertex(tile, listed, corner + int2(0, 1)));
        draw_triangle(north, north_east, either(falls, south_east, south), budget_px);
        draw_triangle(either(falls, north, north_east), south_east, south, budget_px);
        north = north_east;
        south = south_east;
    }
}
