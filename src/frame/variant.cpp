#include "frame/variant.hpp"

namespace talus {

static_assert(static_cast<int>(Show::shaded) == shader::show_shaded &&
              static_cast<int>(Show::normals) == shader::show_normals &&
              static_cast<int>(Show::plain) == shader::show_plain &&
              static_cast<int>(Show::wireframe) == shader::show_wireframe &&
              static_cast<int>(Show::factors) == shader::show_factors &&
              static_cast<int>(Show::levels) == shader::show_levels &&
              static_cast<int>(Show::error) == shader::show_error &&
              static_cast<int>(Show::shadow) == shader::show_shadow &&
              static_cast<int>(Show::ao) == shader::show_ao &&
              static_cast<int>(Show::layers) == shader::show_layers &&
              static_cast<int>(Show::albedo) == shader::show_albedo);
static_assert(static_cast<int>(ShadingCost::low) == shader::cost_low &&
              static_cast<int>(ShadingCost::full) == shader::cost_full);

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
