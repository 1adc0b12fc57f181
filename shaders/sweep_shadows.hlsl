// A group for each row of each cascade. Leaning the heights by the sun's elevation turns the search for what
// casts a shadow into a running maximum.
#define TALUS_WRITES
#include "shadow_ground.hlsli"

static const int block_runs = 8;

// Each thread's run of columns is followed by a gap, to spread the runs over the banks of memory.
groupshared uint row[max_cascade_side + sweep_threads];
groupshared float2 run_tops[sweep_threads];
groupshared float2 block_tops[sweep_threads / block_runs];

// A top is a leant height and its column.
float2 higher(float2 earlier, float2 later) {
    return later.x >= earlier.x ? later : earlier;
}

// A ridge is seldom just at a texel, so the ground half way to the one before counts too.
float casting_height_m(Cascade cascade, float2 at_m) {
    const Foothold hold = foothold_at(map_place(at_m.xyy), cascade.level);
    const float half_m = 0.5f * cascade.texel_m;
    return max(height_beside(hold, float2(0.0f, 0.0f)),
               height_beside(hold, light.sunwards * half_m) - half_m * shadows.lower_tangent) +
           casting_displacement_m(at_m);
}

[numthreads(TALUS_SWEEP_THREADS, 1, 1)]
void main(uint3 group: SV_GroupID, uint index: SV_GroupIndex) {
    const int thread = int(index);
    const Cascade cascade = cascades[group.y];
    const int run = shadows.side / sweep_threads;
    const float drop_m = cascade.texel_m * shadows.lower_tangent;
    const float2 first_m = cascade.corner_m + float2(0.0f, float(group.x) * cascade.texel_m);
    const float2 no_top = float2(-1e30f, 0.0f);

    for (int column = thread; column < shadows.side; column += sweep_threads) {
        const float2 at_m = sun_frame(first_m - float2(float(column) * cascade.texel_m, 0.0f));
        float height_m = no_top.x;
        if (all(at_m >= shadows.map_m.xy) && all(at_m <= shadows.map_m.zw))
            height_m = casting_height_m(cascade, at_m);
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
        cascade_texels[int3(stored, group.xy)] = row[stored + stored / run];
}
