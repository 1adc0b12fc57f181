// From instances to their shadows and their pixels.
#include "vulkan/commands.hpp"
#include "vulkan/passes.hpp"

namespace talus::vulkan {
namespace {

/// Mesa's lavapipe needs time quadratic in what one instance of a draw tessellates, and tears it beyond
/// 65,536 vertices. A patch has up to 3,169.
constexpr int cpu_patches_per_draw = 20;

}  // namespace

void Passes::upload_models() {
    ModelFrame& models = record_.models;
    if (models.draws.empty()) return;
    for (const ModelFrame::Dispatch& dispatch : models.dispatches)
        models.model_staging.push_back(dispatch.model->record_upload(commands_));
    copy_buffer(commands_, models.staging, 0, models.instances, models.instance_bytes);
    copy_buffer(commands_, models.staging, models.instance_bytes, models.joints, models.joint_bytes);
    vkCmdFillBuffer(commands_, models.counters.handle(), 0, VK_WHOLE_SIZE, 0);
}

void Passes::bind_model(VkPipelineBindPoint point, VkPipeline pipeline, VkDescriptorSet material,
                        const shader::ModelDraw& constants) {
    vkCmdBindPipeline(commands_, point, pipeline);
    const std::array sets{targets_.ground.set.handle(), record_.models.frame_set(), material};
    vkCmdBindDescriptorSets(commands_, point, pipelines_.model_layout, 0, sets.size(), sets.data(), 0,
                            nullptr);
    vkCmdPushConstants(commands_, pipelines_.model_layout, VK_SHADER_STAGE_ALL, 0, sizeof constants,
                       &constants);
    bound_sets_[point] = VK_NULL_HANDLE;
}

void Passes::prepare_models() {
    if (!technique_.has_models) return;
    const auto scope = label("Models");
    measure_models();
    const bool shows_surface = technique_.shading == Shading::deferred;
    if (targets_.model_shadow_side > 0) draw_model_shadows();
    if (shows_surface) {
        start_attachment(commands_, targets_.model_surface);
        start_attachment(commands_, targets_.model_depth);
        // The surface is read only where there is a depth.
        begin_uncleared_pass(commands_, &targets_.model_surface, targets_.model_depth);
        clear_depth_area(commands_, targets_.size_px);
        set_viewport(commands_, targets_.size_px);
        draw_models(&ModelPipelines::surface, shader::seen_in_view, 1);
        vkCmdEndRendering(commands_);
        finish_attachment(commands_, targets_.model_surface);
        finish_attachment(commands_, targets_.model_depth);
    }
    record_.timer.write(commands_, Timestamp::models_drawn);
}

void Passes::measure_models() {
    const std::vector<ModelFrame::Dispatch>& dispatches = record_.models.dispatches;
    if (dispatches.empty()) return;
    const auto over_each = [&](VkPipeline pipeline, shader::uint ModelFrame::Dispatch::* count) {
        for (const ModelFrame::Dispatch& dispatch : dispatches) {
            shader::ModelDraw constants = dispatch.constants;
            constants.count = dispatch.*count;
            bind_model(VK_PIPELINE_BIND_POINT_COMPUTE, pipeline, dispatch.model->set(0), constants);
            vkCmdDispatch(commands_, (constants.count - 1) / shader::model_group_size + 1,
                          dispatch.instance_count, 1);
        }
        barrier(commands_, use::compute, use::compute);
    };
    over_each(pipelines_.pose_models, &ModelFrame::Dispatch::vertex_count);
    over_each(pipelines_.measure_models, &ModelFrame::Dispatch::triangle_count);
    bind_model(VK_PIPELINE_BIND_POINT_COMPUTE, pipelines_.fit_model_budget, dispatches[0].model->set(0),
               dispatches[0].constants);
    vkCmdDispatch(commands_, 1, 1, 1);
    barrier(commands_, use::compute, use::drawing);
}

void Passes::draw_model_shadows() {
    start_attachment(commands_, targets_.model_shadows);
    begin_uncleared_pass(commands_, nullptr, targets_.model_shadows);
    const glm::ivec2 size(targets_.model_shadow_side);
    for (int cascade = 0; cascade < shader::model_cascade_count; ++cascade) {
        const shader::uint pass = 1U << cascade;
        if (std::ranges::none_of(record_.models.draws,
                                 [&](const ModelFrame::Draw& draw) { return (draw.passes & pass) != 0; }))
            continue;
        const glm::ivec2 corner = glm::ivec2(cascade % 2, cascade / 2) * size;
        clear_depth_area(commands_, size, corner);
        set_viewport(commands_, size, corner);
        draw_models(&ModelPipelines::shadow, pass, 1);
    }
    vkCmdEndRendering(commands_);
    finish_attachment(commands_, targets_.model_shadows);
}

void Passes::draw_models(VkPipeline ModelPipelines::* kind, shader::uint pass, float depth_scale) {
    for (const ModelFrame::Draw& draw : record_.models.draws) {
        if ((draw.passes & pass) == 0 || !(draw.pipelines.*kind)) continue;
        shader::ModelDraw constants = draw.constants;
        constants.cascade = std::countr_zero(pass);
        constants.depth_scale = depth_scale;
        bind_model(VK_PIPELINE_BIND_POINT_GRAPHICS, draw.pipelines.*kind, draw.material, constants);
        const bool in_parts = technique_.tuning == Tuning::cpu && technique_.divides_models;
        const int stride = in_parts ? cpu_patches_per_draw : draw.triangle_count;
        for (int done = 0; done < draw.triangle_count; done += stride) {
            vkCmdDraw(commands_, 3 * std::min(stride, draw.triangle_count - done), draw.instance_count,
                      3 * (draw.first_triangle + done), draw.first_instance);
            ++record_.statistics.draw_calls;
        }
    }
}

}  // namespace talus::vulkan
