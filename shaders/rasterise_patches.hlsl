// Draws the patches that need no clipping. A thread takes a run of cells in one row, and finds their vertices
// itself, which costs less than sharing them through a barrier.
#include "rasteriser.hlsli"

// As many as a patch has cells.
[numthreads(64, 1, 1)]
void main(uint3 thread: SV_DispatchThreadID) {
    const int first = int(thread.x) * run_length;
    const uint index = thread.y * batch_size + uint(first / (patch_cells * patch_cells));
    if (index >= counters[drawn_list + list_length]) return;
    const ListedPatch listed = patch_list[index];
    const int cells = cells_of(listed);
    const int run = min(run_length, cells);
    const int within = first % (patch_cells * patch_cells) / run_length * run;
    if (within >= cells * cells) return;
    const TileFrame tile = frame_of(view_tiles[tile_of(listed)]);
    float budget_px = cpu_thread_budget_px;
    if (run_length < patch_cells) budget_px = thread_budget_px;

    int2 corner =
        int2(within & (cells - 1), is_halved(listed) ? within / halved_cells : within / patch_cells);
    ScreenVertex north = to_screen(geometry, clip_vertex(tile, listed, corner));
    ScreenVertex south = to_screen(geometry, clip_vertex(tile, listed, corner + int2(0, 1)));
    for (int cell = 0; cell < run_length && cell < cells; ++cell) {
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
