// The classic rules: a uniform grid of patches, each edge of which gets a factor from that edge alone. Its
// two patches must get the same bits, so an edge always runs east or south, and all arithmetic is `precise`,
// which dot, length and lerp would not be.
#ifndef TALUS_SHARED_FACTOR_RULES
#define TALUS_SHARED_FACTOR_RULES

#include "shared/patch.hlsli"

TALUS_SHARED_BEGIN

// As the enums of detail.hpp.
TALUS_CONSTANT uint rule_fixed = 1u;
TALUS_CONSTANT uint rule_distance = 2u;
TALUS_CONSTANT uint rule_exponential = 3u;
TALUS_CONSTANT uint rule_edge = 4u;
TALUS_CONSTANT uint spacing_integer = 0u;
TALUS_CONSTANT uint spacing_odd = 1u;
TALUS_CONSTANT uint spacing_even = 2u;

// A budget lowers factors in this many steps to each halving, until 64 is 1.
TALUS_CONSTANT uint factor_steps_per_halving = 16u;
TALUS_CONSTANT uint last_factor_step = 6u * factor_steps_per_halving;

// In rows of 16 bytes, so that every packing rule agrees.
struct ViewFactors {
    uint rule;
    float least;
    float greatest;
    float fixed;

    float near_m;
    float far_m;
    float halvings_per_m;
    float cutoff_m;

    float segments_per_radian;
    uint smoothly;
    uint inside_is_mean;
    float inside_scale;

    float normal_boost;
    float importance_doublings;  // For white. 0 with no map.
    uint spacing;
    int cells;  // Along a patch, at the level of the view's tiles.

    float3 selecting_eye_m;  // From the eye that draws.
    float width_log2;        // Of a patch, in level 0's cells.

    int2 patch_count;
    int2 level_cells;
};

// Its corners, in its tile's cells. At the map's east and south edges it is narrower.
struct FactorPatch {
    int2 first;
    int2 last;
};

inline FactorPatch factor_patch(TALUS_IN(ViewFactors) rules, TALUS_IN(TileFrame) tile, int2 patch) {
    FactorPatch place;
    place.first = patch * rules.cells;
    place.last = min(place.first + rules.cells, rules.level_cells - (tile.origin >> tile.level));
    return place;
}

inline float squared_length(float3 v) {
    TALUS_PRECISE float sum = v.x * v.x + v.y * v.y + v.z * v.z;
    return sum;
}

// The mean squared distance of nine unit normals along an edge from their mean: from 0 to 1.
inline float normal_variance(TALUS_IN(ViewGeometry) view, TALUS_IN(TileFrame) tile,
                             TALUS_IN(TileSamples) samples, int2 from, int2 to) {
    TALUS_PRECISE float2 slope_per_code = view.step_m / (view.spacing_m * float(2 << tile.level));
    TALUS_PRECISE float3 sum = float3(0.0f, 0.0f, 0.0f);
    for (int eighth = 0; eighth <= 8; ++eighth) {
        const int2 at = from + (to - from) * eighth / 8;
        const int east = sample_code(samples, at + int2(1, 0)) - sample_code(samples, at - int2(1, 0));
        const int south = sample_code(samples, at + int2(0, 1)) - sample_code(samples, at - int2(0, 1));
        TALUS_PRECISE float3 up =
            float3(float(east) * slope_per_code.x, 1.0f, float(south) * slope_per_code.y);
        sum += up / sqrt(squared_length(up));
    }
    TALUS_PRECISE float variance = 1.0f - squared_length(sum) / 81.0f;
    return max(variance, 0.0f);
}

inline float rule_factor(TALUS_IN(ViewFactors) rules, float length_m, float distance_m) {
    TALUS_PRECISE float factor = rules.fixed;
    if (rules.rule == rule_distance) {
        TALUS_PRECISE float share =
            clamp((distance_m - rules.near_m) / (rules.far_m - rules.near_m), 0.0f, 1.0f);
        if (rules.smoothly != 0u) share = share * share * (3.0f - 2.0f * share);
        factor = rules.greatest + (rules.least - rules.greatest) * share;
    } else if (rules.rule == rule_exponential) {
        factor = rules.greatest * exp2(-rules.halvings_per_m * distance_m);
    } else if (rules.rule == rule_edge) {
        // The size of the sphere around the edge. Projecting its ends would fail for one behind the eye.
        factor = rules.segments_per_radian * length_m / max(distance_m, 1e-6f);
    }
    return factor;
}

// `importance` runs from 0 to 255.
inline float edge_factor(TALUS_IN(ViewGeometry) view, TALUS_IN(ViewFactors) rules, TALUS_IN(TileFrame) tile,
                         TALUS_IN(TileSamples) samples, int2 from, int2 to, uint importance) {
    const float3 a = surface_vertex(view, tile, samples, from);
    const float3 b = surface_vertex(view, tile, samples, to);
    TALUS_PRECISE float3 middle = (a + b) * 0.5f - rules.selecting_eye_m;
    TALUS_PRECISE float3 span = b - a;
    const float distance_m = sqrt(squared_length(middle));
    TALUS_PRECISE float factor = rule_factor(rules, sqrt(squared_length(span)), distance_m);
    if (rules.normal_boost > 0.0f)
        factor *= 1.0f + rules.normal_boost * normal_variance(view, tile, samples, from, to);
    factor *= exp2(rules.importance_doublings * max((float(importance) - 128.0f) / 127.0f, -1.0f));
    return rules.rule == rule_edge && distance_m > rules.cutoff_m
               ? 1.0f
               : clamp(factor, rules.least, rules.greatest);
}

struct PatchLevels {
    float4 edges;  // West, north, east and south.
    float inside;
};

inline float factor_share_at(uint step) {
    return exp2(-float(step) / float(factor_steps_per_halving));
}

// What the tessellator is given. In 256ths, which any tessellator holds exactly, so triangles can be counted.
inline PatchLevels patch_levels(TALUS_IN(ViewFactors) rules, float4 edges, uint step) {
    PatchLevels levels;
    TALUS_PRECISE float4 lowered = round(edges * factor_share_at(step) * 256.0f) / 256.0f;
    const float most = max(max(lowered.x, lowered.y), max(lowered.z, lowered.w));
    TALUS_PRECISE float mean = (lowered.x + lowered.y + lowered.z + lowered.w) * 0.25f;
    TALUS_PRECISE float inside = (rules.inside_is_mean != 0u ? mean : most) * rules.inside_scale;
    levels.edges = max(lowered, 1.0f);
    levels.inside = round(clamp(inside, 1.0f, rules.greatest) * 256.0f) / 256.0f;
    return levels;
}

inline int segments_of(uint spacing, float factor) {
    const int whole = int(ceil(factor));
    if (spacing == spacing_odd) return min(whole | 1, 63);
    return spacing == spacing_even ? (whole + 1) & ~1 : whole;
}

// An inner grid, and a ring of triangles that joins it to the edges.
inline uint triangle_count(uint spacing, TALUS_IN(PatchLevels) levels) {
    const int outer = segments_of(spacing, levels.edges.x) + segments_of(spacing, levels.edges.y) +
                      segments_of(spacing, levels.edges.z) + segments_of(spacing, levels.edges.w);
    if (outer == 4 && segments_of(spacing, levels.inside) == 1) return 2u;
    const int inner = segments_of(spacing, max(levels.inside, 1.5f)) - 2;
    return uint(2 * inner * inner + 4 * inner + outer);
}

// A point of the level's bilinear surface, for a point of the patch's domain.
inline float3 factor_vertex(TALUS_IN(ViewGeometry) view, TALUS_IN(TileFrame) tile,
                            TALUS_IN(TileSamples) samples, TALUS_IN(FactorPatch) place, float2 uv) {
    TALUS_PRECISE float2 within = uv * float2((place.last - place.first) << fine_bits);
    const int2 fine = (place.first << fine_bits) + int2(round(within));
    const ExactHeight height = exact_bilinear(cell_corners(samples, fine >> fine_bits), fine & fine_mask);
    const float2 before = ground_from_eye(view, tile, fine & ~fine_mask);
    const float2 after = ground_from_eye(view, tile, (fine | fine_mask) + 1);
    TALUS_PRECISE float2 ground = before + (after - before) * (float2(fine & fine_mask) * (1.0f / 65536.0f));
    // The tile's cells may be coarser than level 0's.
    const int2 past = (fine & fine_mask) << tile.level;
    TALUS_PRECISE float y =
        height_from_eye(view, height.code, height.fraction) +
        ground_displacement_m(sample_of(tile, fine) + (past >> fine_bits), past & fine_mask);
    return float3(ground.x, y, ground.y);
}

TALUS_SHARED_END
#endif
