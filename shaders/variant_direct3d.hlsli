// Direct3D has no specialisation constants, so a variant is a draw's root constants, as `RootConstants` in
// src/d3d12/root_signature.hpp. TALUS_PLAIN and TALUS_BUILT_IN fix the two that rule out most code.
cbuffer Variant : register(b1) {
    int any_shown;
    int shading_cost;
    int morphs;
    int budgeted;
    int run_length;
    int holed;
    int displaced;
    int any_layer_count;
    int color_mapped;
    int has_decals;
    uint first_instance;
    int unused_constant;
};

#ifdef TALUS_PLAIN
#define shown show_plain
#else
#define shown any_shown
#endif

#if defined(TALUS_PLAIN) || defined(TALUS_BUILT_IN)
#define layer_count 0
#else
#define layer_count any_layer_count
#endif

// What that back end does without.
static const int occludes = 0;
static const int casts = 0;
static const int faceted = 0;
static const int describes = 0;
static const int tracks_motion = 0;
static const int host_shadowed = 0;
static const int draws_water = 0;
static const int has_water = 0;
static const int modelled = 0;
