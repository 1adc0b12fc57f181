// A listed patch of the factor rules, and its edges' factors, for the pass that counts and the hull shader.
#ifndef TALUS_FACTOR_PATCH
#define TALUS_FACTOR_PATCH

#include "resources.hlsli"

// A byte for each of the map's patches.
StructuredBuffer<uint> importance_table;

uint factor_patch_bits(uint tile, int2 patch) {
    return uint(patch.x) | uint(patch.y) << 8 | tile << 18;
}

int2 factor_patch_in(uint bits) {
    return int2(bits & 255u, (bits >> 8) & 255u);
}

uint importance_at(int2 patch) {
    patch = clamp(patch, int2(0, 0), factor_rules.patch_count - 1);
    const uint index = uint(patch.y * factor_rules.patch_count.x + patch.x);
    return (importance_table[index / 4u] >> (8u * (index % 4u))) & 255u;
}

// West, north, east and south.
float4 edge_factors(TileFrame tile, int2 patch) {
    const FactorPatch place = factor_patch(factor_rules, tile, patch);
    const int2 on_map = (tile.origin >> tile.level) / factor_rules.cells + patch;
    float4 factors = float4(1.0f, 1.0f, 1.0f, 1.0f);
    [loop]
    for (int side = 0; side < 4; ++side) {
        const int2 from =
            int2(side == 2 ? place.last.x : place.first.x, side == 3 ? place.last.y : place.first.y);
        const int2 to =
            int2(side == 0 ? place.first.x : place.last.x, side == 1 ? place.first.y : place.last.y);
        const int2 across = int2(1 - side % 2, side % 2) * (side < 2 ? -1 : 1);
        uint importance = 0u;
        if (factor_rules.importance_doublings != 0.0f)
            importance = max(importance_at(on_map), importance_at(on_map + across));
        factors =
            float4(factors.yzw, edge_factor(geometry, factor_rules, tile, tile.slot, from, to, importance));
    }
    return factors;
}

#endif
