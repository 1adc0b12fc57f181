// Which layers cover a place, and where in their maps. Shading and displacement must agree on both.
#ifndef TALUS_SHARED_LAYERS
#define TALUS_SHARED_LAYERS

#include "shared/language.hlsli"

TALUS_SHARED_BEGIN

TALUS_CONSTANT int layer_capacity = 16;
TALUS_CONSTANT int built_in_layers = 3;
TALUS_CONSTANT uint layer_painted = 1u;
TALUS_CONSTANT uint layer_ruled = 2u;
TALUS_CONSTANT uint layer_shuffled = 4u;

// Patterns repeat after this many cells, or repeats of a map, so a float can always address them.
TALUS_CONSTANT int pattern_period = 1 << 14;
TALUS_CONSTANT int shuffle_period = 256;
TALUS_CONSTANT float fine_pattern_cell_m = 1.0f / 16.0f;
TALUS_CONSTANT float broad_pattern_cell_m = 16.0f;

// In rows of 16 bytes, so that every packing rule agrees.
struct Layer {
    float3 color;
    float roughness;

    float3 eye_in_repeats;
    float repeats_per_m;

    float2 least;  // Of the rule: the slope in degrees, and the altitude.
    float2 greatest;

    float2 per_blend;
    float normal_strength;
    uint flags;

    float3 mean_albedo;
    float mean_height;
};

// From -1 to 1.
inline float lattice_value(int x, int z, int period) {
    uint bits = uint(x & (period - 1)) * 0x9e3779b1u + uint(z & (period - 1)) * 0x85ebca77u;
    bits = (bits ^ (bits >> 15)) * 0x2c1b3c6du;
    bits = (bits ^ (bits >> 12)) * 0x297a2d39u;
    return float(bits >> 8) / 8388608.0f - 1.0f;
}

// A value from -1 to 1, then its gradient per cell.
inline float3 value_noise(float2 cells, int period) {
    const int2 cell = int2(floor(cells));
    const float2 west =
        float2(lattice_value(cell.x, cell.y, period), lattice_value(cell.x, cell.y + 1, period));
    const float2 rise =
        float2(lattice_value(cell.x + 1, cell.y, period), lattice_value(cell.x + 1, cell.y + 1, period)) -
        west;
    const float2 t = cells - floor(cells);
    const float2 fade = t * t * (3.0f - 2.0f * t);
    const float2 rows = west + rise * fade.x;
    const float2 gradient =
        float2(rise.x + (rise.y - rise.x) * fade.y, rows.y - rows.x) * 6.0f * t * (1.0f - t);
    return float3(rows.x + (rows.y - rows.x) * fade.y, gradient.x, gradient.y);
}

// What makes a rule's limits ragged, in blends. `place_m` is wrapped for the broad pattern.
inline float raggedness(float2 place_m, float footprint_m) {
    const float2 cells = float2(place_m.x + place_m.y, place_m.x - place_m.y) / broad_pattern_cell_m;
    const float texels = broad_pattern_cell_m / footprint_m;
    return 0.3f * value_noise(cells, pattern_period).x * clamp(0.25f * texels - 0.5f, 0.0f, 1.0f) +
           0.5f * value_noise(cells / 8.0f, pattern_period / 8).x * clamp(2.0f * texels - 0.5f, 0.0f, 1.0f);
}

// Layers are weighed from the last to the first, each taking its share of what those on top have left.
struct Weighing {
    float2 site;  // The slope in degrees, and the altitude.
    float ragged;
    float per_paint;
    float bare;    // Of the share that no control map claims, what no rule has taken.
    float unseen;  // The paint of the layers still to come, with that.
    float left;
    float weight;  // Of the layer last weighed.
};

// `paint` is the sum of the control maps. Under an unpainted first layer they are masks, and need not sum
// to 1.
inline Weighing start_weighing(uint first_flags, float paint, float2 site, float ragged) {
    Weighing weighing;
    weighing.site = site;
    weighing.ragged = ragged;
    weighing.bare = max(1.0f - paint * ((first_flags & layer_painted) != 0u ? 64.0f : 1.0f), 0.0f);
    weighing.per_paint = (1.0f - weighing.bare) / max(paint, 1e-6f);
    weighing.unseen = 1.0f;
    weighing.left = 1.0f;
    weighing.weight = 0.0f;
    return weighing;
}

// For all but the first layer, which has what is left.
inline Weighing weigh_layer(Weighing weighing, TALUS_IN(Layer) layer, float paint) {
    float cover = 0.0f;
    if ((layer.flags & layer_ruled) != 0u) {
        const float2 above = (weighing.site - layer.least) * layer.per_blend + weighing.ragged;
        const float2 below = (layer.greatest - weighing.site) * layer.per_blend - weighing.ragged;
        const float2 within = clamp(min(above, below) + 0.5f, 0.0f, 1.0f);
        cover = within.x * within.y;
    }
    if ((layer.flags & layer_painted) != 0u) {
        const float claim = paint * weighing.per_paint + cover * weighing.bare;
        weighing.bare -= cover * weighing.bare;
        cover = min(claim / max(weighing.unseen, 1e-6f), 1.0f);
        weighing.unseen -= claim;
    }
    weighing.weight = weighing.left * cover;
    weighing.left -= weighing.weight;
    return weighing;
}

// A layer's weight once edits have painted over the place. Rounding may take all their paint beyond 1.
inline float under_paint(float weight, float paint, float all_paint) {
    return weight * max(1.0f - all_paint, 0.0f) + paint / max(all_paint, 1.0f);
}

// The layer of a place, in labels and queries alike, is the one for which this is greatest. Of equal weights
// the first layer's wins, however each was rounded.
inline float label_rank(float weight, int layer) {
    return weight - 1e-4f * float(layer);
}

// Noise picks one of a few shifts of a map for each place, and two are blended where they meet.
struct Shuffle {
    float2 first;
    float2 second;
    float blend;
};

inline Shuffle shuffle_at(uint flags, float2 repeats) {
    float pick = 0.0f;
    if ((flags & layer_shuffled) != 0u)
        pick = 2.5f *
               value_noise(float2(repeats.x + repeats.y, repeats.x - repeats.y) * 0.5f, shuffle_period / 2).x;
    const float2 step = float2(0.7549f, 0.5698f);
    Shuffle shuffle;
    shuffle.first = repeats + floor(pick) * step;
    shuffle.second = shuffle.first + step;
    shuffle.blend = clamp((pick - floor(pick)) * 4.0f - 1.5f, 0.0f, 1.0f);
    return shuffle;
}

TALUS_SHARED_END
#endif
