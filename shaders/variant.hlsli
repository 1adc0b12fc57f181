// What is fixed when a pipeline is made, so that none pays for the code of another. As `Variant` in
// src/frame/variant.hpp.
#ifndef TALUS_VARIANT
#define TALUS_VARIANT

#ifdef TALUS_DIRECT3D
#include "variant_direct3d.hlsli"
#else

[[vk::constant_id(0)]]
const int shown = 0;
[[vk::constant_id(1)]]
const int shading_cost = 0;
[[vk::constant_id(2)]]
const int morphs = 0;
[[vk::constant_id(3)]]
const int budgeted = 0;
// Patches in selection, and cells in the rasteriser.
[[vk::constant_id(4)]]
const int run_length = 1;
[[vk::constant_id(5)]]
const int holed = 0;  // For a model: its alpha cuts it out.
[[vk::constant_id(6)]]
const int displaced = 0;  // For a model: the kind.
[[vk::constant_id(7)]]
const int casts = 0;  // The picture is a light's.
[[vk::constant_id(8)]]
const int layer_count = 0;  // 0 for the built-in materials.
[[vk::constant_id(9)]]
const int faceted = 0;
[[vk::constant_id(10)]]
const int describes = 0;  // The surface images are written.
[[vk::constant_id(11)]]
const int tracks_motion = 0;
[[vk::constant_id(12)]]
const int color_mapped = 0;
[[vk::constant_id(13)]]
const int host_shadowed = 0;
[[vk::constant_id(14)]]
const int has_decals = 0;  // Edits may have left paint or scorch marks.

[[vk::constant_id(15)]]
const int draws_water = 0;  // The listed patches are the water's.
[[vk::constant_id(16)]]
const int has_water = 0;  // The view has water.
[[vk::constant_id(17)]]
const int modelled = 0;  // It has models.
[[vk::constant_id(18)]]
const int normal_mapped = 0;  // Of a model.
[[vk::constant_id(19)]]
const int vertex_colored = 0;

static const int occludes = 1;          // A view may have occlusion culling.
static const uint first_instance = 0u;  // Vulkan counts it into SV_InstanceID.
#endif

#endif
