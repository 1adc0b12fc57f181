// When a patch is too coarse. If a patch splits, so do its parent and the parents of its edge neighbours,
// because their reach holds its reach and their inherited error exceeds its errors. So each patch can be
// judged alone, and neighbours still differ by one level at most.
#ifndef TALUS_SHARED_SPLIT_RULE
#define TALUS_SHARED_SPLIT_RULE

#include "shared/view.hlsli"

TALUS_SHARED_BEGIN

// Vertices and clipping round in proportion to a patch's width and height. Counting that as error keeps even
// a flat patch, or a sheer one, from being vastly larger than its distance.
TALUS_CONSTANT float rounding_per_size = 1.0f / 16384.0f;

// As PatchRecord, but with errors that can be fractions of a code.
struct PatchFacts {
    int low;
    int high;
    int reach_low;
    int reach_high;
    float own_error;
    float inherited_error;
    float displacement_error_m;  // What displacement adds to both, where it is drawn in full.
};

TALUS_CONSTANT float unknown_error_m = 1e30f;

inline float power_of_two(int exponent) {
    return exponent >= 0 ? float(1 << exponent) : 1.0f / float(1 << -exponent);
}

// What is left of a cell's error at a level.
inline float share_of_cell_error(int level) {
    const float width = power_of_two(min(level, 0));
    return width * width;
}

// The most that displacement can add to a patch's errors. Triangles coarser than its lattice can miss by its
// whole range, and must still grow by over 1 + morph_lead a level. On the lattice they miss by a quarter of a
// cell's twist.
inline float most_displacement_error_m(TALUS_IN(ViewGeometry) view, int level) {
    const int above = level - view.displacement_level;
    const float share = above > 0 ? exp2(0.142f * float(above - 1)) : 0.5f * share_of_cell_error(above);
    return (view.rise_m.y - view.rise_m.x) * share;
}

// By how much the samples' surface can miss the displaced one.
inline float greatest_rise_m(TALUS_IN(ViewGeometry) view) {
    return max(-view.rise_m.x, view.rise_m.y);
}

// Which stored record describes a patch. Below level 0 it is that of the patch which holds it.
inline int record_index(TALUS_IN(TileFrame) tile, int2 patch) {
    const int2 stored = (fine_of(tile, patch * patch_cells) >> fine_bits) / patch_cells;
    return stored.y * tile_patches + stored.x;
}

// Exact from level 0 up. Below, never less than the truth.
inline PatchFacts stored_facts(TALUS_IN(PatchRecord) record, int level) {
    PatchFacts facts;
    facts.low = record.low;
    facts.high = record.high;
    facts.reach_low = record.reach_low;
    facts.reach_high = record.reach_high;
    facts.own_error = float(record.own_error) * share_of_cell_error(level);
    // One that has stopped growing in the file must still grow from level to level.
    facts.inherited_error =
        float(record.inherited_error) *
        (record.inherited_error == max_error_code ? power_of_two(level) : share_of_cell_error(level));
    facts.displacement_error_m = unknown_error_m;
    return facts;
}

// Below level 0: the block of patches from `first` up to `end`.
inline Survey survey_patches(TALUS_IN(TileSamples) samples, TALUS_IN(TileFrame) tile, int2 first, int2 end) {
    return survey_surface(samples, fine_of(tile, first * patch_cells), fine_of(tile, end * patch_cells));
}

inline PatchFacts surveyed_facts(TALUS_IN(Survey) own, TALUS_IN(Survey) reach, int level) {
    PatchFacts facts;
    facts.low = own.low;
    facts.high = own.high;
    facts.reach_low = reach.low;
    facts.reach_high = reach.high;
    facts.own_error = float(own.twist) * 0.25f * share_of_cell_error(level);
    facts.inherited_error = float(reach.twist) * 0.125f * share_of_cell_error(level);
    facts.displacement_error_m = unknown_error_m;
    return facts;
}

inline bool on_map(TALUS_IN(ViewGeometry) view, TALUS_IN(TileFrame) tile, int2 patch) {
    const int2 first = sample_of(tile, fine_of(tile, patch * patch_cells));
    return first.x < view.last_sample.x && first.y < view.last_sample.y;
}

// Which of the map's sides a block of patches touches.
inline uint sides_touched(TALUS_IN(ViewGeometry) view, TALUS_IN(TileFrame) tile, int2 first, int2 end) {
    const int2 before = sample_of(tile, fine_of(tile, first * patch_cells) - 1);
    const int2 last = sample_of(tile, fine_of(tile, end * patch_cells));
    return (before.x < 0 ? side_west : 0u) | (before.y < 0 ? side_north : 0u) |
           (last.x >= view.last_sample.x ? side_east : 0u) | (last.y >= view.last_sample.y ? side_south : 0u);
}

inline Box own_box(TALUS_IN(ViewGeometry) view, TALUS_IN(TileFrame) tile, int2 first, int2 end,
                   TALUS_IN(PatchFacts) facts) {
    return box_from_eye(view, tile, first * patch_cells, end * patch_cells, facts.low, facts.high);
}

inline Box reach_box(TALUS_IN(ViewGeometry) view, TALUS_IN(TileFrame) tile, int2 first, int2 end,
                     TALUS_IN(PatchFacts) facts) {
    return box_from_eye(view, tile, (first - 1) * patch_cells, (end + 1) * patch_cells, facts.reach_low,
                        facts.reach_high);
}

// Distances from the eye: to a patch's box in x, and to the box of its reach in y.
struct SplitRange {
    float2 needed_m;  // Within either, the patch's own triangles break the bound.
    float2 lead_m;    // It splits this much further out, to morph on the way in.
};

// For one patch, or for a block of them whose facts are the worst of any.
inline SplitRange split_range(TALUS_IN(ViewGeometry) view, TALUS_IN(TileFrame) tile, int2 first, int2 end,
                              TALUS_IN(PatchFacts) facts) {
    // A rim hangs below the patches along the map's near edge, and may take a part of their allowance.
    const bool near_rim =
        view.rim_sides != 0u && (view.rim_sides & sides_touched(view, tile, first - 1, end + 1)) != 0u;
    const float scale = view.split_distance_per_m * (near_rim ? view.rim_error_scale : 1.0f);
    const float width_m =
        max(view.spacing_m.x, view.spacing_m.y) * float(patch_cells) * power_of_two(tile.level);
    // What is drawn of the displacement has its error, and what has faded out is missing altogether.
    const Box reach = reach_box(view, tile, first, end, facts);
    const float drawn_m = displacement_fade(view, nearest_in(reach)) *
                          min(facts.displacement_error_m, most_displacement_error_m(view, tile.level));
    const float faded_m = (1.0f - displacement_fade(view, furthest_in(reach))) * greatest_rise_m(view);
    const float2 error_m = float2(facts.own_error, facts.inherited_error) * view.step_m +
                           (width_m * rounding_per_size + drawn_m);
    const float2 height_m = float2(facts.high - facts.low, facts.reach_high - facts.reach_low) * view.step_m;

    SplitRange range;
    range.needed_m = (error_m + height_m * rounding_per_size + faded_m) * scale;
    // Vertices move by up to the own error, so neither lead may be shorter than that calls for.
    range.lead_m = float2(error_m.x, max(error_m.x, error_m.y)) * (scale * view.lead);
    return range;
}

inline bool too_coarse(TALUS_IN(ViewGeometry) view, TALUS_IN(TileFrame) tile, int2 first, int2 end,
                       TALUS_IN(PatchFacts) facts) {
    const SplitRange range = split_range(view, tile, first, end, facts);
    const float2 within_m = range.needed_m + range.lead_m;
    if (within_m.x > box_distance(view, own_box(view, tile, first, end, facts))) return true;
    return within_m.y > box_distance(view, reach_box(view, tile, first, end, facts));
}

struct SplitDecision {
    bool splits;
    PatchFacts facts;  // If it splits, the closest that are known.
};

inline SplitDecision evaluate_split(TALUS_IN(ViewGeometry) view, TALUS_IN(TileFrame) tile, int2 patch,
                                    TALUS_IN(PatchRecord) record, TALUS_IN(TileSamples) samples,
                                    float displacement_error_m) {
    SplitDecision decision;
    // The stored record lets most patches below level 0 off without a survey.
    decision.facts = stored_facts(record, tile.level);
    decision.facts.displacement_error_m = displacement_error_m;
    decision.splits = too_coarse(view, tile, patch, patch + 1, decision.facts);
    if (decision.splits && tile.level < 0) {
        const Survey own = survey_patches(samples, tile, patch, patch + 1);
        const Survey reach = survey_patches(samples, tile, patch - 1, patch + 2);
        decision.facts = surveyed_facts(own, reach, tile.level);
        decision.facts.displacement_error_m = displacement_error_m;
        decision.splits = too_coarse(view, tile, patch, patch + 1, decision.facts);
    }
    return decision;
}

// Of a patch that splits.
struct Urgency {
    float excess;  // It splits until the error is relaxed by this factor.
    // How far its children's new vertices still are from the surface: 1 on its own triangles, and 0 once the
    // split is needed. As the eye moves by a share s of their distance, they move by s / morph_lead of the
    // pixel error at most.
    float morph_factor;
};

// The geomorph factor is for an error that is `relaxed` by some factor.
inline Urgency urgency_of(TALUS_IN(ViewGeometry) view, TALUS_IN(TileFrame) tile, int2 patch,
                          TALUS_IN(PatchFacts) facts, float relaxed) {
    const SplitRange range = split_range(view, tile, patch, patch + 1, facts);
    const float2 distance_m = float2(box_distance(view, own_box(view, tile, patch, patch + 1, facts)),
                                     box_distance(view, reach_box(view, tile, patch, patch + 1, facts)));
    const float2 excess = (range.needed_m + range.lead_m) / distance_m;
    const float2 morph_factor = (distance_m * relaxed - range.needed_m) / max(range.lead_m, 1e-30f);
    Urgency urgency;
    urgency.excess = max(excess.x, excess.y);
    urgency.morph_factor = clamp(min(morph_factor.x, morph_factor.y), 0.0f, 1.0f);
    return urgency;
}

// A patch that splits may keep some quadrants as they are: the child there is drawn halved, with 4x4 cells.
// A quadrant's error covers those of its child and the child's edge neighbours, and its box their reaches. So
// none of them splits beside a halved patch. `urgency` is the patch's.
inline Urgency quadrant_urgency(TALUS_IN(ViewGeometry) view, TALUS_IN(TileFrame) tile, int2 patch,
                                TALUS_IN(PatchRecord) record, PatchFacts facts, TALUS_IN(Urgency) urgency,
                                int quadrant, float relaxed) {
    if (tile.level < 0 || quadrant_code(record, quadrant) == unknown_quadrant_code) return urgency;
    // Level 0's has only the twist of its own cells.
    facts.inherited_error =
        max(quadrant_error(record, quadrant), tile.level == 0 ? facts.inherited_error : 0.0f);
    facts.own_error = facts.inherited_error;
    const SplitRange range = split_range(view, tile, patch, patch + 1, facts);
    const int2 first = patch * patch_cells + int2(quadrant & 1, quadrant >> 1) * halved_cells;
    const float distance_m =
        box_distance(view, box_from_eye(view, tile, first - 2 * halved_cells, first + 3 * halved_cells,
                                        facts.reach_low, facts.reach_high));
    Urgency own;
    own.excess = min(urgency.excess, (range.needed_m.y + range.lead_m.y) / distance_m);
    own.morph_factor = clamp((distance_m * relaxed - range.needed_m.y) / max(range.lead_m.y, 1e-30f),
                             urgency.morph_factor, 1.0f);
    return own;
}

inline Box patch_box(TALUS_IN(ViewGeometry) view, TALUS_IN(TileFrame) tile, int2 patch,
                     TALUS_IN(PatchRecord) record, TALUS_IN(TileSamples) samples) {
    const int2 first = patch * patch_cells;
    const int2 last = first + patch_cells;
    int2 codes = int2(record.low, record.high);
    if (tile.level < 0) {
        const Survey survey = survey_patches(samples, tile, patch, patch + 1);
        codes = int2(survey.low, survey.high);
    }
    return box_from_eye(view, tile, first, last, codes.x, codes.y);
}

TALUS_SHARED_END
#endif
