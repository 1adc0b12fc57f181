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
};

inline float power_of_two(int exponent) {
    return exponent >= 0 ? float(1 << exponent) : 1.0f / float(1 << -exponent);
}

// What is left of a cell's error at a level.
inline float share_of_cell_error(int level) {
    const float width = power_of_two(min(level, 0));
    return width * width;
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
    facts.inherited_error = float(record.inherited_error) * share_of_cell_error(level);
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
    return facts;
}

inline bool on_map(TALUS_IN(ViewGeometry) view, TALUS_IN(TileFrame) tile, int2 patch) {
    const int2 first = sample_of(tile, fine_of(tile, patch * patch_cells));
    return first.x < view.last_sample.x && first.y < view.last_sample.y;
}

// Which of the map's sides that face the eye a block of patches touches.
inline uint rims_touched(TALUS_IN(ViewGeometry) view, TALUS_IN(TileFrame) tile, int2 first, int2 end) {
    const int2 before = sample_of(tile, fine_of(tile, first * patch_cells) - 1);
    const int2 last = sample_of(tile, fine_of(tile, end * patch_cells));
    return view.rim_sides & ((before.x < 0 ? side_west : 0u) | (before.y < 0 ? side_north : 0u) |
                             (last.x >= view.last_sample.x ? side_east : 0u) |
                             (last.y >= view.last_sample.y ? side_south : 0u));
}

// For one patch, or for a block of them whose facts are the worst of any.
inline bool too_coarse(TALUS_IN(ViewGeometry) view, TALUS_IN(TileFrame) tile, int2 first, int2 end,
                       TALUS_IN(PatchFacts) facts) {
    const float width_m =
        max(view.spacing_m.x, view.spacing_m.y) * float(patch_cells) * power_of_two(tile.level);
    const float own_m = (facts.own_error + float(facts.high - facts.low) * rounding_per_size) * view.step_m;
    const float reach_m =
        (facts.inherited_error + float(facts.reach_high - facts.reach_low) * rounding_per_size) * view.step_m;
    const float rounding_m = width_m * rounding_per_size;
    // A rim hangs below the patches along the map's near edge, and takes half of their allowance.
    const bool near_rim = view.rim_sides != 0u && rims_touched(view, tile, first - 1, end + 1) != 0u;
    const float scale = view.split_distance_per_m * (near_rim ? view.rim_error_scale : 1.0f);

    const Box own = box_from_eye(view, tile, first * patch_cells, end * patch_cells, facts.low, facts.high);
    if ((own_m + rounding_m) * scale > box_distance(view, own)) return true;
    const Box reach = box_from_eye(view, tile, (first - 1) * patch_cells, (end + 1) * patch_cells,
                                   facts.reach_low, facts.reach_high);
    return (reach_m + rounding_m) * scale > box_distance(view, reach);
}

inline bool patch_too_coarse(TALUS_IN(ViewGeometry) view, TALUS_IN(TileFrame) tile, int2 patch,
                             TALUS_IN(PatchRecord) record, TALUS_IN(TileSamples) samples) {
    // The stored record lets most patches below level 0 off without a survey.
    bool coarse = too_coarse(view, tile, patch, patch + 1, stored_facts(record, tile.level));
    if (coarse && tile.level < 0) {
        const Survey own = survey_patches(samples, tile, patch, patch + 1);
        const Survey reach = survey_patches(samples, tile, patch - 1, patch + 2);
        coarse = too_coarse(view, tile, patch, patch + 1, surveyed_facts(own, reach, tile.level));
    }
    return coarse;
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
