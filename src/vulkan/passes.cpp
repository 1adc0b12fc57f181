#include "vulkan/passes.hpp"

#include "shared/patch.hlsli"
#include "vulkan/commands.hpp"

namespace talus::vulkan {

void Passes::bind(VkPipelineBindPoint point, const OwnedPipeline& pipeline) const {
    // The pipeline goes first: lavapipe crashes on a descriptor set bound before any.
    vkCmdBindPipeline(commands_, point, pipeline.get());
    VkDescriptorSet set = targets_.set.handle();
    vkCmdBindDescriptorSets(commands_, point, pipelines_.layout.get(), 0, 1, &set, 0, nullptr);
}

void Passes::begin() const {
    record_.timer.reset(commands_);
    record_.timer.mark(commands_, Mark::start);
    barrier(commands_, use::transfer | use::compute | use::indirect | use::drawing,
            use::transfer | use::compute);
}

void Passes::upload_view(const gpu::ViewConstants& constants, std::span<const gpu::ViewTile> tiles) const {
    std::array<gpu::uint, gpu::counter_count> counters{};
    counters[gpu::counter_vertices] = gpu::patches_per_instance;
    update(commands_, targets_.counters, std::as_bytes(std::span(counters)));
    update(commands_, targets_.constants, std::as_bytes(std::span(&constants, 1)));
    update(commands_, targets_.tiles, std::as_bytes(tiles));
    barrier(commands_, use::transfer, use::compute | use::drawing);
    record_.timer.mark(commands_, Mark::uploaded);
}

void Passes::select_patches(std::uint32_t tile_count) const {
    constexpr std::uint32_t groups_per_tile = gpu::tile_patches / 8;
    bind(VK_PIPELINE_BIND_POINT_COMPUTE, pipelines_.split_patches);
    vkCmdDispatch(commands_, 1, groups_per_tile, tile_count);
    barrier(commands_, use::compute, use::compute);
    bind(VK_PIPELINE_BIND_POINT_COMPUTE, pipelines_.list_patches);
    vkCmdDispatch(commands_, 1, groups_per_tile, tile_count);
    barrier(commands_, use::compute, use::indirect | use::drawing | use::transfer);

    const VkBufferCopy counters{.size = targets_.counters.size_bytes()};
    vkCmdCopyBuffer(commands_, targets_.counters.handle(), record_.counters.handle(), 1, &counters);
    record_.timer.mark(commands_, Mark::selected);
}

void Passes::draw_depth() const {
    transition(commands_, targets_.depth, use::compute | use::drawing, VK_IMAGE_LAYOUT_UNDEFINED,
               use::depth_attachment, VK_IMAGE_LAYOUT_ATTACHMENT_OPTIMAL);
    begin_pass(commands_, nullptr, targets_.depth);
    bind(VK_PIPELINE_BIND_POINT_GRAPHICS, pipelines_.patch_depth);
    set_viewport(commands_, targets_.depth.size());
    vkCmdDrawIndirect(commands_, targets_.counters.handle(), 0, 1, 0);
    ++record_.statistics.draw_calls;
    vkCmdEndRendering(commands_);
    transition(commands_, targets_.depth, use::depth_attachment, VK_IMAGE_LAYOUT_ATTACHMENT_OPTIMAL,
               use::compute | use::drawing, sampled_layout);
    record_.timer.mark(commands_, Mark::depth_drawn);
}

void Passes::shade() const {
    transition(commands_, targets_.color, use::compute | use::drawing, VK_IMAGE_LAYOUT_UNDEFINED,
               use::compute, VK_IMAGE_LAYOUT_GENERAL);
    bind(VK_PIPELINE_BIND_POINT_COMPUTE, pipelines_.shade);
    const glm::ivec2 group(16, 8);
    const glm::ivec2 groups = (targets_.color.size() + group - 1) / group;
    vkCmdDispatch(commands_, groups.x, groups.y, 1);
    barrier(commands_, use::compute | use::transfer, use::drawing | use::host_read);
    record_.timer.mark(commands_, Mark::shaded);
}

void Passes::composite() const {
    record_.timer.mark(commands_, Mark::composite_start);
    bind(VK_PIPELINE_BIND_POINT_GRAPHICS, pipelines_.composite);
    set_viewport(commands_, targets_.color.size());
    vkCmdDraw(commands_, 3, 1, 0, 0);
    ++record_.statistics.draw_calls;
    record_.timer.mark(commands_, Mark::composited);
}

}  // namespace talus::vulkan
