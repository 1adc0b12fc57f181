// The order of a frame.
#include "vulkan/passes.hpp"

#include <utility>

#include "vulkan/commands.hpp"

namespace talus::vulkan {

void Passes::prepare(TilePools& pools, const FramePlan& plan, const SceneryPlan& scenery) {
    const auto scope = label("Talus: prepare");
    record_.timer.reset(commands_);
    record_.timer.write(commands_, Timestamp::start);
    // Earlier frames must be done with the pools and the targets.
    barrier(commands_, use::transfer | use::indirect | use::shaders, use::transfer | use::compute);
    if (record_.targets_are_new) start_images();
    upload(pools, plan, scenery);
    // Beside the first pass of selection, which leaves most of a large GPU idle.
    if (technique_.path == Path::compute) clear_depth(targets_.ground);
    select(plan.constants);
    if (plan.drawing_constants) {
        barrier(commands_, use::compute | use::transfer, use::transfer);
        update(commands_, targets_.constants, std::as_bytes(std::span(&*plan.drawing_constants, 1)));
        barrier(commands_, use::transfer, use::shaders);
    }
    if (technique_.shading == Shading::deferred) {
        const auto depth_scope = label("Depth");
        draw_depth(targets_.ground, pipelines_.ground);
        record_.timer.write(commands_, Timestamp::depth_drawn);
    }
    prepare_water(scenery.water);
    prepare_models();
    run("Light", light_steps(technique_, pipelines_.show, plan.drawn().shadows), use::compute,
        Timestamp::lit);
    if (pipelines_.shade) shade();
    hand_over();
}

/// Gives a hardware path the arguments to draw the compute path's lists.
void Passes::let_draw_again(const PatchTargets& lists) {
    const auto batches = [](shader::uint from, shader::uint to) {
        constexpr std::size_t word = sizeof(shader::uint);
        return VkBufferCopy{(from + shader::list_batches) * word, (to + shader::list_batches) * word, word};
    };
    const std::array copies{batches(shader::drawn_list, shader::drawn_again),
                            batches(shader::slow_path_list, shader::slow_path_again)};
    vkCmdCopyBuffer(commands_, lists.counters.handle(), lists.counters.handle(), copies.size(),
                    copies.data());
    barrier(commands_, use::transfer, use::transfer | use::indirect | use::drawing);
}

/// The counts go to the CPU, and everything else to the host's pass.
void Passes::hand_over() {
    barrier(commands_, use::next_pass, use::shaders | use::transfer);
    if (is_overlay(pipelines_.show) && technique_.path == Path::compute) {
        let_draw_again(targets_.ground);
        if (targets_.water) let_draw_again(*targets_.water);
    }
    const auto read_back = [&](const Buffer& counters, std::size_t place) {
        constexpr std::size_t size_bytes = shader::counter_count * sizeof(shader::uint);
        const VkBufferCopy copy{0, place * size_bytes, size_bytes};
        vkCmdCopyBuffer(commands_, counters.handle(), record_.counters.handle(), 1, &copy);
    };
    read_back(targets_.ground.counters, 0);
    if (targets_.water) read_back(targets_.water->counters, 1);
    if (!record_.models.draws.empty()) read_back(record_.models.counters, 2);
    barrier(commands_, use::transfer, use::host_read);
    record_.timer.write(commands_, Timestamp::prepared);
}

void Passes::draw_in_hosts_pass() {
    const auto scope = label("Talus: draw");
    record_.timer.write(commands_, Timestamp::in_hosts_pass);
    set_viewport(commands_, targets_.size_px);
    if (pipelines_.composite) draw_full_screen(pipelines_.composite);
    draw_models(&ModelPipelines::forward, shader::seen_in_view, record_.host_depth_scale);
    draw_mesh(targets_.ground, pipelines_.ground, &PatchPipelines::forward);
    if (pipelines_.sky && record_.has_sky) draw_full_screen(pipelines_.sky);
    if (targets_.water) draw_mesh(*targets_.water, pipelines_.water, &PatchPipelines::forward);
    if (is_overlay(pipelines_.show)) {
        const auto overlay_scope = label("Overlay");
        draw_mesh(targets_.ground, pipelines_.ground, &PatchPipelines::overlay);
        if (targets_.water) draw_mesh(*targets_.water, pipelines_.water, &PatchPipelines::overlay);
        draw_models(&ModelPipelines::overlay, shader::seen_in_view,
                    record_.host_depth_scale * shader::overlay_depth_scale);
    }
    record_.timer.write(commands_, Timestamp::drawn);
}

void Passes::run(const char* name, const ComputeSteps& steps, Use next, Timestamp done) {
    if (steps.empty()) return;
    const auto scope = label(name);
    for (const ComputeStep& step : steps) {
        if (step.waits && &step != steps.data()) barrier(commands_, use::compute, use::compute);
        dispatch(pipelines_[step.kernel], step.groups);
    }
    barrier(commands_, use::compute, next);
    record_.timer.write(commands_, done);
}

void Passes::bind(const PatchTargets& lists, VkPipelineBindPoint point, VkPipeline pipeline) {
    // The pipeline goes first: lavapipe crashes on a descriptor set bound before any.
    vkCmdBindPipeline(commands_, point, pipeline);
    VkDescriptorSet set = lists.set.handle();
    if (std::exchange(bound_sets_[point], set) != set)
        vkCmdBindDescriptorSets(commands_, point, pipelines_.layout, 0, 1, &set, 0, nullptr);
}

void Passes::dispatch(const PatchTargets& lists, VkPipeline pipeline, glm::ivec3 groups) {
    bind(lists, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline);
    vkCmdDispatch(commands_, groups.x, groups.y, groups.z);
}

void Passes::dispatch_over(const PatchTargets& lists, VkPipeline pipeline, shader::uint list) {
    bind(lists, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline);
    vkCmdDispatchIndirect(commands_, lists.counters.handle(), list * sizeof(shader::uint));
}

}  // namespace talus::vulkan
