// Drawing depth from compute shaders. Positive floats sort as their bits do, so one atomic is the depth test.
#ifndef TALUS_RASTERISER
#define TALUS_RASTERISER

#include "holes.hlsli"
#include "work_lists.hlsli"

TALUS_IMAGE_FORMAT(format_r32ui)
RWTexture2D<uint> depth_bits;
RWStructuredBuffer<Band> bands;

// Costs are in pixels. Finding a row's ends takes about as long as drawing this many.
static const float row_cost_px = 8.0f;
// A frame waits for its slowest thread, so a triangle that costs more than this is shared out.
static const float thread_budget_px = 160.0f;
// On a CPU sharing only repeats work. But lavapipe cuts a thread's loops short after 65,535 turns in all.
static const float cpu_thread_budget_px = 1024.0f;
static const float band_cost_px = 4096.0f;
// A band is drawn by a square of threads this wide.
#define TALUS_BAND_THREADS 8
static const int band_threads = TALUS_BAND_THREADS;

// Every `stride`th pixel of every `stride`th row, starting at `offset`.
void draw_rows(ScreenTriangle corners, int2 rows, int2 offset, int stride) {
    for (int row = rows.x + offset.y; row < rows.y; row += stride) {
        const Span span = span_of(corners, row);
        const int end = min(span.right.column, shading.size_px.x);
        for (int column = max(span.left.column, 0) + offset.x; column < end; column += stride) {
            const float depth = depth_in(span, column);
            if (!is_in_hole(ray_through(float2(column, row) + 0.5f) * (geometry.near_m / depth)))
                InterlockedMax(depth_bits[int2(column, row)], asuint(depth));
        }
    }
}

// Returns the first row that found no room in the list.
int list_bands(ScreenTriangle corners, int2 rows, float cost_px) {
    const int height =
        (int(float(rows.y - rows.x) * band_cost_px / cost_px) / band_threads + 1) * band_threads;
    int row = rows.x;
    while (row < rows.y) {
        const uint index = claim_entry(band_list, band_capacity);
        if (index >= band_capacity) break;
        const Band band = { corners, row, min(row + height, rows.y) };
        bands[index] = band;
        row += height;
    }
    return row;
}

// A triangle that costs more than the budget is left to the pass that draws bands.
void draw_triangle(ScreenVertex a, ScreenVertex b, ScreenVertex c, float budget_px) {
    const ScreenTriangle corners = from_top(a, b, c);
    int2 rows = clamp(rows_of(corners), 0, shading.size_px.y);
    const int2 columns = clamp(int2(pixel_from(min(a.x, min(b.x, c.x))), pixel_from(max(a.x, max(b.x, c.x)))),
                               0, shading.size_px.x);
    const float area_px = min(most_area_px(corners), float((rows.y - rows.x) * (columns.y - columns.x)));
    if (area_px <= 0.0f) return;

    const float cost_px = area_px + row_cost_px * float(rows.y - rows.x);
    if (cost_px > budget_px) {
        // Half of the list is kept for the triangles that would hold a thread up longest.
        if (cost_px > band_cost_px || counters[band_list + list_length] < band_capacity / 2u)
            rows.x = list_bands(corners, rows, cost_px);
    }
    draw_rows(corners, rows, int2(0, 0), 1);
}

// The x, y and w of a vertex in clip space.
float3 clip_vertex(TileFrame tile, ListedPatch listed, int2 corner) {
    return clip_position(geometry, listed_vertex(tile, listed, corner)).xyw;
}

#endif
