// Puts into the first column of each cascade the shadow that comes in from beyond it, which the coarser ones
// hold. No pixel reads that column otherwise, and no thread here does.
#define TALUS_WRITES
#include "shadow_ground.hlsli"

[numthreads(TALUS_SWEEP_THREADS, 1, 1)]
void main(uint3 thread: SV_DispatchThreadID) {
    const Cascade cascade = cascades[thread.y];
    // From the map's origin, in this cascade's texels.
    const float2 first = cascade.corner_texels + float2(0.0f, float(thread.x));
    const uint last = uint(shadows.cascade_count - 1);
    float2 highest_m = float2(-1e30f, 0.0f);
    float2 at = first;
    // With no branch, all the loads are in flight at once.
    [unroll]
    for (uint doublings = 1u; doublings < uint(max_cascades); ++doublings) {
        const uint index = thread.y + doublings;
        const Cascade coarser = cascades[min(index, last)];
        const float scale = float(1u << doublings);
        const float2 texel = (at / scale - coarser.corner_texels) * float2(-1.0f, 1.0f) - float2(1.0f, 0.0f);
        const float away_m = (at.x - first.x + scale) * cascade.texel_m;
        const float2 shadow_m = shadow_in(coarser, max(texel, float2(1.0f, 0.0f))) +
                                away_m * float2(-shadows.lower_tangent, 1.0f);
        highest_m = index <= last && shadow_m.x > highest_m.x ? shadow_m : highest_m;
        at.x = coarser.corner_texels.x * scale;
    }
    cascade_texels[uint3(0u, thread.x, uint(cascade.layer))] = pack_shadow(highest_m, cascade.texel_m);
}
