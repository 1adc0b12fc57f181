// A group for each row of each cascade that has changed. Leaning the heights by the sun's elevation turns the
// search for what casts a shadow into a running maximum.
#define TALUS_WRITES
#include "shadow_ground.hlsli"

// The indices of those cascades, in four bits each.
TALUS_PUSHED(uint2 swept);

static const int block_runs = 8;

// Each thread's run of columns is followed by a gap, to spread the runs over the banks of memory.
groupshared uint row[max_cascade_side + sweep_threads];
groupshared float2 run_tops[sweep_threads];
groupshared float2 block_tops[sweep_threads / block_runs];

// A top is a leant height and its column.
float2 higher(float2 earlier, float2 later) {
    return later.x >= earlier.x ? later : earlier;
}

float height_over_floor_m(int4 corners, float2 fraction) {
    return shadows.lowest_code_m + float(corners.x - shadows.lowest_code) * geometry.step_m +
           rise_in_cell_m(corners, fraction);
}

// A ridge is seldom just at a texel, so the ground half way to the one before counts too.
float casting_height_m(Cascade cascade, MapPlace place) {
    const Foothold hold = foothold_at(place, cascade.level);
    int4 corners = cell_corners(hold.page.slot, hold.cell);
    const float own_m = height_over_floor_m(corners, hold.fraction);
    const float half_m = 0.5f * cascade.texel_m;
    const float2 cells = cells_beside(hold, light.sunwards * half_m);
    // Loads are most of the cost, and that ground is mostly in the same cell.
    [branch]
    if (any(floor(cells) != 0.0f)) corners = cell_corners(hold.page.slot, hold.cell + int2(floor(cells)));
    return max(own_m, height_over_floor_m(corners, frac(cells)) - half_m * shadows.lower_tangent);
}

[numthreads(TALUS_SWEEP_THREADS, 1, 1)]
void main(uint3 group: SV_GroupID, uint index: SV_GroupIndex) {
    const int thread = int(index);
    const Cascade cascade = cascades[((group.y < 8u ? swept.x : swept.y) >> (group.y % 8u * 4u)) & 15u];
    const int run = shadows.side / sweep_threads;
    const float drop_m = cascade.texel_m * shadows.lower_tangent;
    const float2 west_north = float2(-cascade.corner_cell);
    const float2 east_south = float2(geometry.last_sample - cascade.corner_cell);
    const float2 no_top = float2(-1e30f, 0.0f);

    for (int column = thread; column < shadows.side; column += sweep_threads) {
        const float2 from_corner_m = sun_frame(float2(-float(column), float(group.x)) * cascade.texel_m);
        const float2 cells = cascade.corner_fraction + from_corner_m / geometry.spacing_m;
        float height_m = no_top.x;
        if (all(cells >= west_north) && all(cells <= east_south)) {
            const MapPlace place = place_from(cascade.corner_cell, cells);
            height_m = casting_height_m(cascade, place);
            const float fade = disc_fade(cascade, from_corner_m - cascade.disc_from_corner_m);
            if (fade > 0.0f) height_m += fade * displacement_at(place);
        }
        row[column + column / run] = asuint(height_m + float(column) * drop_m);
    }
    GroupMemoryBarrierWithGroupSync();

    float2 top = no_top;
    for (int step = 0; step < run; ++step)
        top = higher(top, float2(asfloat(row[thread * (run + 1) + step]), float(thread * run + step)));
    run_tops[thread] = top;
    GroupMemoryBarrierWithGroupSync();

    const int block = thread / block_runs;
    top = no_top;
    for (int earlier = block * block_runs; earlier < thread; ++earlier) top = higher(top, run_tops[earlier]);
    if (thread % block_runs == block_runs - 1) block_tops[block] = higher(top, run_tops[thread]);
    GroupMemoryBarrierWithGroupSync();

    for (int before = block - 1; before >= 0; --before) top = higher(block_tops[before], top);
    for (int next = 0; next < run; ++next) {
        const float at = float(thread * run + next);
        top = higher(top, float2(asfloat(row[thread * (run + 1) + next]), at));
        row[thread * (run + 1) + next] =
            pack_shadow(float2(top.x - at * drop_m, (at - top.y) * cascade.texel_m), cascade.texel_m);
    }
    GroupMemoryBarrierWithGroupSync();

    for (int stored = thread; stored < shadows.side; stored += sweep_threads)
        cascade_texels[int3(stored, group.x, cascade.layer)] = row[stored + stored / run];
}
