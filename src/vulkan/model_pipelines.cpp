#include "shared/model_frame.hlsli"
#include "spirv/shaders.hpp"
#include "vulkan/pipelines.hpp"

namespace talus::vulkan {
namespace {

/// The values of the shaders' `casts`.
constexpr int casts_for_host = 1;
constexpr int casts_into_cascade = 2;

/// The stages up to the rasteriser. They pass on just what their pixel shader reads.
struct ModelStages {
    Code undivided;
    Code vertex;
    std::array<Code, 3> hulls;  ///< By spacing.
    Code domain;
};

ModelStages surface_stages() {
    return {spirv::model_vertex,
            spirv::divided_model_vertex,
            {spirv::model_hull, spirv::odd_model_hull, spirv::even_model_hull},
            spirv::model_domain};
}

ModelStages forward_stages() {
    ModelStages stages = surface_stages();
    stages.undivided = spirv::forward_model_vertex;
    stages.domain = spirv::forward_model_domain;
    return stages;
}

ModelStages shadow_stages(const ModelStyle& style) {
    if (style.is_cut_out)
        return {spirv::cutout_model_vertex,
                spirv::cutout_divided_model_vertex,
                {spirv::cutout_model_hull, spirv::cutout_odd_model_hull, spirv::cutout_even_model_hull},
                spirv::cutout_model_domain};
    return {spirv::caster_model_vertex,
            spirv::caster_divided_model_vertex,
            {spirv::caster_model_hull, spirv::caster_odd_model_hull, spirv::caster_even_model_hull},
            spirv::caster_model_domain};
}

GraphicsSettings model_drawing(const ModelStages& stages, const Technique& technique,
                               const ModelStyle& style) {
    GraphicsSettings drawing{.vertex = stages.undivided,
                             .variant = {.holed = style.is_cut_out ? 1 : 0,
                                         .displaced = style.displacement_kind,
                                         .normal_mapped = style.has_normal_map ? 1 : 0,
                                         .vertex_colored = style.has_vertex_colors ? 1 : 0},
                             .culling = style.is_double_sided ? VK_CULL_MODE_NONE : VK_CULL_MODE_BACK_BIT,
                             .depth_format = own_depth_format,
                             .front_face = style.winding == Winding::clockwise
                                               ? VK_FRONT_FACE_CLOCKWISE
                                               : VK_FRONT_FACE_COUNTER_CLOCKWISE,
                             .is_of_models = true};
    if (!technique.divides_models) return drawing;
    drawing.vertex = stages.vertex;
    drawing.hull = stages.hulls[static_cast<std::size_t>(style.spacing)];
    drawing.domain = stages.domain;
    return drawing;
}

GraphicsSettings casting(const Technique& technique, const ModelStyle& style, int kind) {
    GraphicsSettings drawing = model_drawing(shadow_stages(style), technique, style);
    if (style.is_cut_out) drawing.pixel = spirv::model_cutout_pixel;
    drawing.variant.casts = kind;
    if (style.is_solid && kind == casts_into_cascade) return drawing;
    // A leaf has one side, and casts a shadow from both.
    drawing.culling = VK_CULL_MODE_NONE;
    drawing.front_face = VK_FRONT_FACE_CLOCKWISE;
    return drawing;
}

VkPipeline shaded_model(PipelineLibrary& library, const Technique& technique, const ModelStyle& style,
                        Show show) {
    GraphicsSettings shaded = in_hosts_pass(model_drawing(forward_stages(), technique, style),
                                            spirv::forward_model_pixel, technique, show);
    shaded.variant.displaced = style.displacement_kind;
    return library.graphics(shaded);
}

}  // namespace

ModelPipelines find_model_pipelines(PipelineLibrary& library, const Technique& technique, Show show,
                                    const ModelStyle& style, shader::uint passes) {
    ModelPipelines pipelines;
    if ((passes & ~shader::seen_in_view) != 0)
        pipelines.shadow = library.graphics(casting(technique, style, casts_into_cascade));
    if ((passes & shader::seen_in_view) == 0) return pipelines;
    if (technique.casts) {
        pipelines.forward =
            library.graphics(for_hosts_shadows(casting(technique, style, casts_for_host), technique));
        return pipelines;
    }
    if (is_overlay(show)) pipelines.overlay = shaded_model(library, technique, style, show);
    if (technique.shading == Shading::forward) {
        pipelines.forward = shaded_model(library, technique, style, is_overlay(show) ? Show::plain : show);
    } else {
        GraphicsSettings drawing = model_drawing(surface_stages(), technique, style);
        drawing.pixel = spirv::model_surface_pixel;
        drawing.color_format = model_surface_format;
        pipelines.surface = library.graphics(drawing);
    }
    return pipelines;
}

}  // namespace talus::vulkan
