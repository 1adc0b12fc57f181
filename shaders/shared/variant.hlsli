// What is fixed when a pipeline is made, so that none pays for the code of another. These are specialisation
// constants on Vulkan. Direct3D has none, and takes them as a constant buffer.
#ifndef TALUS_SHARED_VARIANT
#define TALUS_SHARED_VARIANT

#include "shared/language.hlsli"

#if defined(__cplusplus)
#define TALUS_VARIANT_CONSTANT(id, name, usual) int name = usual;
namespace talus::shader {
struct Variant {
#elif defined(TALUS_DIRECT3D)
#define TALUS_VARIANT_CONSTANT(id, name, usual) int name;
cbuffer Variant{
#else
#define TALUS_VARIANT_CONSTANT(id, name, usual) [[vk::constant_id(id)]] const int name = usual;
#endif

    // clang-format off
TALUS_VARIANT_CONSTANT(0, shown, 0)
TALUS_VARIANT_CONSTANT(1, shading_cost, 0)
TALUS_VARIANT_CONSTANT(2, morphs, 0)
TALUS_VARIANT_CONSTANT(3, budgeted, 0)
TALUS_VARIANT_CONSTANT(4, run_length, 1)      // Patches in selection, and cells in the rasteriser.
TALUS_VARIANT_CONSTANT(5, holed, 0)           // For a model: its alpha cuts it out.
TALUS_VARIANT_CONSTANT(6, displaced, 0)       // For a model: the kind.
TALUS_VARIANT_CONSTANT(7, casts, 0)           // The picture is a light's.
TALUS_VARIANT_CONSTANT(8, layer_count, 0)     // 0 for the built-in materials.
TALUS_VARIANT_CONSTANT(9, faceted, 0)
TALUS_VARIANT_CONSTANT(10, describes, 0)      // The surface images are written.
TALUS_VARIANT_CONSTANT(11, encodes_srgb, 0)   // The colour goes into an image that holds sRGB.
TALUS_VARIANT_CONSTANT(12, color_mapped, 0)
TALUS_VARIANT_CONSTANT(13, host_shadowed, 0)
TALUS_VARIANT_CONSTANT(14, has_decals, 0)     // Edits may have left paint or scorch marks.
TALUS_VARIANT_CONSTANT(15, draws_water, 0)    // The listed patches are the water's.
TALUS_VARIANT_CONSTANT(16, has_water, 0)      // The view has water.
TALUS_VARIANT_CONSTANT(17, has_models, 0)
TALUS_VARIANT_CONSTANT(18, normal_mapped, 0)  // Of a model.
TALUS_VARIANT_CONSTANT(19, vertex_colored, 0)
TALUS_VARIANT_CONSTANT(20, draws_halved, 0)   // The rasteriser works through the halved list.

#if defined(__cplusplus) || defined(TALUS_DIRECT3D)
};
#endif
TALUS_SHARED_END
// clang-format on

// Variants that fix the two which rule out the most code.
#ifdef TALUS_PLAIN
#define shown show_plain
#endif
#if defined(TALUS_PLAIN) || defined(TALUS_BUILT_IN)
#define layer_count 0
#endif

#endif
