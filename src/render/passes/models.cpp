// Poses the instances, finds their factors, and draws their shadows and, for deferred shading, their surface.
#include <algorithm>

#include "core/failure.hpp"
#include "lod/model_shadows.hpp"
#include "render/frame.hpp"
#include "render/model_drawing.hpp"

namespace talus::render {
namespace {

void start_model_buffers(FrameContext& frame) {
    const ModelPlan& plan = frame.scenery.models;
    const std::size_t posed_bytes = plan.vertex_count * sizeof(shader::PosedVertex);
    if (posed_bytes > frame.device.capabilities().max_buffer_bytes)
        fail(
            "the instances in view have {} vertices, too many for one buffer of this device; use coarser "
            "models",
            plan.vertex_count);
    // They are asked for even while nothing is in view, so that the view keeps them.
    constexpr std::size_t least_bytes = 1024;
    const auto upload = [&](std::string_view name, std::span<const std::byte> bytes) {
        frame.upload(name, bytes, std::max(bytes.size(), least_bytes));
    };
    upload("instances", std::as_bytes(std::span(plan.instances)));
    upload("joints", std::as_bytes(std::span(plan.joints)));
    const Lifetime lifetime =
        frame.technique.draws_patches_in_hosts_pass() ? Lifetime::view : Lifetime::scratch;
    frame.buffer("posed_vertices", std::max(posed_bytes, least_bytes), lifetime);
    frame.buffer("patch_factors", std::max(plan.patch_count * sizeof(shader::float4), least_bytes), lifetime);
    constexpr std::size_t counters_bytes =
        sizeof(shader::uint) * (shader::counter_count + shader::budget_steps);
    gpu::Buffer& counters = frame.buffer("model_counters", counters_bytes, lifetime);
    frame.commands.clear(counters, counters_bytes);
    frame.report_counters(counters, CounterBlock::models);
    frame.commands.bind("displacement_sampler",
                        gpu::Sampler{gpu::Filter::anisotropic, gpu::Wrap::repeat, gpu::Wrap::repeat});
}

/// A dispatch for each model, over all its instances. Each writes a part of the buffers of its own.
void over_each_model(FrameContext& frame, std::string_view file, std::size_t (*count_of)(const ModelData&)) {
    const gpu::Pipeline& kernel = frame.kernel(file);
    const std::vector<ModelPlan::Batch>& batches = frame.scenery.models.batches;
    for (auto batch = batches.begin(); batch != batches.end();) {
        const ModelData& model = **batch->model;
        shader::ModelDraw constants = bind_model(frame, *batch);
        constants.count = static_cast<shader::uint>(count_of(model));
        if (batch != batches.begin()) frame.commands.overlap();
        int instance_count = 0;
        for (; batch != batches.end() && batch->model->get() == &model; ++batch)
            instance_count += batch->instance_count;
        frame.commands.dispatch(kernel, constants,
                                {(constants.count - 1) / shader::model_group_size + 1, instance_count, 1});
    }
}

void measure_models(FrameContext& frame) {
    over_each_model(frame, "pose_models", [](const ModelData& model) { return model.vertices.size(); });
    over_each_model(frame, "measure_model_patches",
                    [](const ModelData& model) { return model.corners.size() / 3; });
    const gpu::Pipeline& fit = frame.kernel(frame.shaders.find("fit_budget", {"MODELS"}));
    if (const auto& batches = frame.scenery.models.batches; !batches.empty())
        frame.commands.dispatch(fit, bind_model(frame, batches.front()), {1, 1, 1});
}

/// The cascades are the quarters of one texture.
void draw_model_shadows(FrameContext& frame) {
    const glm::ivec2 size_px(
        frame.technique.casts ? 0 : model_shadow_side(frame.view.camera.size_px, frame.view.look));
    if (size_px.x == 0) return;
    gpu::Texture& maps = frame.texture("model_shadow_maps",
                                       {2 * size_px, gpu::Format::depth32_float, gpu::TextureKind::target});
    frame.commands.begin_pass({.depth = &maps, .clears = false});
    for (int cascade = 0; cascade < shader::model_cascade_count; ++cascade) {
        if (std::ranges::none_of(frame.scenery.models.batches, [&](const ModelPlan::Batch& batch) {
                return (batch.passes >> cascade & 1) != 0;
            }))
            continue;
        const gpu::Area quarter{size_px, glm::ivec2(cascade % 2, cascade / 2) * size_px};
        frame.commands.clear_depth(quarter);
        frame.commands.set_viewport(quarter);
        draw_models(frame, ModelPass::shadow, cascade);
    }
    frame.commands.end_pass();
}

void draw_model_surface(FrameContext& frame) {
    const auto target = [&](std::string_view name, gpu::Format format) {
        return &frame.texture(name, {frame.size_px, format, gpu::TextureKind::target});
    };
    // The surface is read only where there is a depth, so it needs no clearing.
    frame.commands.begin_pass({.color = target("model_surface", model_surface_format),
                               .depth = target("model_depth", gpu::Format::depth32_float),
                               .clears = false});
    frame.commands.clear_depth({frame.size_px});
    draw_models(frame, ModelPass::surface);
    frame.commands.end_pass();
}

}  // namespace

void prepare_models(FrameContext& frame) {
    if (!frame.technique.has_models) return;
    start_model_buffers(frame);
    measure_models(frame);
    draw_model_shadows(frame);
    if (frame.technique.shading == Shading::deferred) draw_model_surface(frame);
}

}  // namespace talus::render
