#include "frame/variant.hpp"

namespace talus {

static_assert(static_cast<int>(Show::shaded) == gpu::show_shaded &&
              static_cast<int>(Show::normals) == gpu::show_normals &&
              static_cast<int>(Show::plain) == gpu::show_plain &&
              static_cast<int>(Show::wireframe) == gpu::show_wireframe &&
              static_cast<int>(Show::factors) == gpu::show_factors &&
              static_cast<int>(Show::levels) == gpu::show_levels &&
              static_cast<int>(Show::error) == gpu::show_error &&
              static_cast<int>(Show::shadow) == gpu::show_shadow &&
              static_cast<int>(Show::ao) == gpu::show_ao &&
              static_cast<int>(Show::layers) == gpu::show_layers &&
              static_cast<int>(Show::albedo) == gpu::show_albedo);
static_assert(static_cast<int>(ShadingCost::low) == gpu::cost_low &&
              static_cast<int>(ShadingCost::full) == gpu::cost_full);

Variant selection_variant(const FrameTechnique& technique) {
    return {.morphs = technique.morphs ? 1 : 0,
            .budgeted = technique.weighs_patches ? 1 : 0,
            .run_length = technique.patches_per_thread()};
}

Variant mesh_variant(const FrameTechnique& technique) {
    return {.morphs = technique.morphs ? 1 : 0,
            .holed = technique.holed ? 1 : 0,
            .displaced = technique.displaced ? 1 : 0,
            .casts = technique.casts ? 1 : 0,
            .draws_water = technique.draws_water ? 1 : 0};
}

Variant with_shading(Variant variant, const FrameTechnique& technique, Show show) {
    variant.shown = static_cast<std::int32_t>(show);
    variant.shading_cost =
        static_cast<std::int32_t>(show == Show::shaded ? technique.shading_cost : ShadingCost::full);
    variant.displaced = technique.displaced ? 1 : 0;
    variant.layer_count = technique.layer_count;
    variant.faceted = technique.faceted ? 1 : 0;
    variant.color_mapped = technique.color_mapped ? 1 : 0;
    variant.has_decals = technique.has_decals ? 1 : 0;
    variant.host_shadowed = technique.host_shadowed ? 1 : 0;
    variant.has_water = technique.has_water ? 1 : 0;
    variant.modelled = technique.has_models ? 1 : 0;
    return variant;
}

}  // namespace talus
