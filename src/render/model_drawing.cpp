#include "render/model_drawing.hpp"

#include "lod/view_constants.hpp"

namespace talus::render {
namespace {

/// The values of the shaders' `casts`.
constexpr int casts_for_host = 1;
constexpr int casts_into_cascade = 2;

/// Mesa's lavapipe needs time quadratic in what one instance of a draw tessellates, and tears it beyond
/// 65,536 vertices. A patch has up to 3,169.
constexpr int cpu_patches_per_draw = 20;

/// What a model's pipeline depends on, beside the frame and the pass.
struct ModelStyle {
    FactorSpacing spacing;
    Winding winding;
    int displacement_kind;
    bool is_cut_out;
    bool is_double_sided;
    bool has_normal_map;
    bool has_vertex_colors;
    bool is_solid;

    bool operator==(const ModelStyle&) const = default;
};

/// The stages up to the rasteriser pass on just what their pixel shader reads.
gpu::PipelineDescription model_stages(const FrameContext& frame, const ModelStyle& style, ModelPass pass) {
    const bool casts = pass == ModelPass::shadow || pass == ModelPass::caster;
    const std::string_view corners = macro_if(casts, style.is_cut_out ? "CUTOUT" : "CASTER");
    const std::string_view outputs = casts ? corners : macro_if(pass != ModelPass::surface, "FORWARD");
    gpu::PipelineDescription drawing{
        .control_points = 3,
        .culling = style.is_double_sided ? gpu::Culling::none : gpu::Culling::back,
        .is_front_clockwise = style.winding == Winding::clockwise};
    if (frame.technique.divides_models) {
        drawing.vertex = frame.shaders.find("model_corner_vertex", {corners});
        drawing.hull = frame.shaders.find("model_hull", {spacing_macro(style.spacing), corners});
        drawing.domain = frame.shaders.find("model_domain", {outputs});
    } else {
        drawing.vertex = frame.shaders.find("model_vertex", {outputs});
    }
    return drawing;
}

const gpu::Pipeline& model_pipeline(FrameContext& frame, const ModelStyle& style, ModelPass pass) {
    gpu::PipelineDescription drawing = model_stages(frame, style, pass);
    shader::Variant variant{.holed = style.is_cut_out ? 1 : 0,
                            .normal_mapped = style.has_normal_map ? 1 : 0,
                            .vertex_colored = style.has_vertex_colors ? 1 : 0};
    if (pass == ModelPass::surface) {
        drawing.pixel = frame.shaders.find("model_surface_pixel");
    } else if (pass == ModelPass::forward || pass == ModelPass::overlay) {
        const Show shown =
            pass == ModelPass::overlay ? frame.technique.show : frame.technique.shown_beneath();
        drawing.pixel = frame.shaders.find("forward_model_pixel");
        drawing.is_decal = pass == ModelPass::overlay;
        drawing.is_wireframe = shown == Show::wireframe;
        variant = frame.technique.with_shading(variant, shown);
    } else {
        if (style.is_cut_out) drawing.pixel = frame.shaders.find("model_cutout_pixel");
        variant.casts = pass == ModelPass::shadow ? casts_into_cascade : casts_for_host;
        // A leaf has one side, and casts a shadow from both. The host's matrix may mirror.
        if (!style.is_solid || pass == ModelPass::caster) {
            drawing.culling = gpu::Culling::none;
            drawing.is_front_clockwise = true;
        }
    }
    variant.displaced = style.displacement_kind;
    drawing.specialisation = specialise(variant);
    if (pass == ModelPass::shadow) return frame.device.pipeline(frame.in_own_pass(drawing));
    return frame.device.pipeline(pass == ModelPass::surface ? frame.in_own_pass(drawing, model_surface_format)
                                                            : frame.in_hosts_pass(drawing));
}

float depth_scale_of(const FrameContext& frame, ModelPass pass) {
    if (pass == ModelPass::shadow || pass == ModelPass::surface) return 1;
    const auto scale = static_cast<float>(frame.view.camera.near_m / frame.view.camera.ground_near_m());
    return pass == ModelPass::overlay ? scale * shader::overlay_depth_scale : scale;
}

gpu::Sampler sampler_for(const Sampling& sampling) {
    static_assert(static_cast<int>(Wrapping::clamp) == static_cast<int>(gpu::Wrap::clamp) &&
                  static_cast<int>(Wrapping::mirror) == static_cast<int>(gpu::Wrap::mirror));
    return {sampling.is_pixelated ? gpu::Filter::pixelated : gpu::Filter::anisotropic,
            static_cast<gpu::Wrap>(sampling.along_u), static_cast<gpu::Wrap>(sampling.along_v)};
}

void draw_run(FrameContext& frame, const ModelData::Run& run, shader::ModelDraw constants,
              int instance_count) {
    constants.color = run.material.color;
    constants.roughness = run.material.roughness;
    constants.normal_scale = run.material.normal_scale;
    constants.alpha_cutoff = run.material.alpha_cutoff;
    const bool in_parts = frame.technique.tuning == Tuning::cpu && frame.technique.divides_models;
    const int stride = in_parts ? cpu_patches_per_draw : run.triangle_count;
    for (int done = 0; done < run.triangle_count; done += stride) {
        constants.first_corner = 3 * (run.first_triangle + done);
        frame.commands.push(constants);
        frame.commands.draw(
            gpu::Draw{static_cast<std::uint32_t>(3 * std::min(stride, run.triangle_count - done)),
                      static_cast<std::uint32_t>(instance_count)});
    }
}

}  // namespace

shader::ModelDraw bind_model(FrameContext& frame, const ModelPlan::Batch& batch) {
    const ResidentModel& resident = frame.shared.model(*batch.model);
    frame.commands.bind("model_vertices", *resident.vertices);
    frame.commands.bind("model_corners", *resident.corners);
    frame.commands.bind("displacement_map", *resident.displacement);
    return {.displacement = (*batch.model)->displacement,
            .first_instance = static_cast<shader::uint>(batch.first_instance),
            .max_triangles = counted_budget(frame.settings.detail.max_model_triangles)};
}

void draw_models(FrameContext& frame, ModelPass pass, int cascade) {
    const shader::uint wanted = pass == ModelPass::shadow ? 1U << cascade : shader::seen_in_view;
    // A model may have thousands of materials, and most have the style of the last.
    ModelStyle last_style{};
    const gpu::Pipeline* pipeline = nullptr;
    for (const ModelPlan::Batch& batch : frame.scenery.models.batches) {
        if ((batch.passes & wanted) == 0) continue;
        const ModelData& model = **batch.model;
        const ResidentModel& resident = frame.shared.model(*batch.model);
        shader::ModelDraw constants = bind_model(frame, batch);
        constants.cascade = std::countr_zero(wanted);
        constants.depth_scale = depth_scale_of(frame, pass);
        for (std::size_t index = 0; index < model.runs.size(); ++index) {
            const ModelMaterial& material = model.runs[index].material;
            const ModelStyle style{batch.spacing,
                                   batch.winding,
                                   model.displacement.kind,
                                   material.alpha_cutoff > 0,
                                   material.is_double_sided,
                                   !material.normal.empty(),
                                   model.has_vertex_colors,
                                   model.is_solid};
            if (!pipeline || style != last_style) pipeline = &model_pipeline(frame, style, pass);
            last_style = style;
            frame.commands.bind("model_albedo", *resident.materials[index].albedo);
            frame.commands.bind("model_normals", *resident.materials[index].normals);
            frame.commands.bind("model_sampler", sampler_for(material.sampling));
            frame.commands.set_pipeline(*pipeline);
            draw_run(frame, model.runs[index], constants, batch.instance_count);
        }
    }
}

}  // namespace talus::render
