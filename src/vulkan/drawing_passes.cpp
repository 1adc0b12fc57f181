// From the list of patches to depth.
#include "vulkan/commands.hpp"
#include "vulkan/passes.hpp"

namespace talus::vulkan {

void Passes::clear_depth(const PatchTargets& lists) {
    const Use clearing = pipelines_.clear_depth ? use::compute : use::transfer;
    transition(commands_, lists.depth, use::shaders, VK_IMAGE_LAYOUT_UNDEFINED, clearing,
               VK_IMAGE_LAYOUT_GENERAL);
    if (pipelines_.clear_depth) {
        dispatch(lists, pipelines_.clear_depth, groups_over(targets_.size_px, {16, 64}));
    } else {
        const VkClearColorValue furthest{};
        const VkImageSubresourceRange range = lists.depth.range();
        vkCmdClearColorImage(commands_, lists.depth.handle(), VK_IMAGE_LAYOUT_GENERAL, &furthest, 1, &range);
        barrier(commands_, use::transfer, use::shaders);
    }
}

void Passes::draw_depth(const PatchTargets& lists, const PatchPipelines& pipelines) {
    if (technique_.path == Path::compute) {
        rasterise_in_compute(lists, pipelines);
    } else {
        barrier(commands_, use::compute, use::drawing);
        start_attachment(commands_, lists.depth);
        begin_pass(commands_, nullptr, lists.depth);
        set_viewport(commands_, targets_.size_px);
        draw_mesh(lists, pipelines, &PatchPipelines::depth);
        vkCmdEndRendering(commands_);
        finish_attachment(commands_, lists.depth);
    }
    barrier(commands_, use::compute, use::compute);
}

void Passes::rasterise_in_compute(const PatchTargets& lists, const PatchPipelines& pipelines) {
    dispatch_over(lists, pipelines.rasterise_clipped_patches, shader::slow_path_list);
    dispatch_over(lists, pipelines.rasterise_patches, shader::drawn_list);
    barrier(commands_, use::next_pass, use::next_pass);
    dispatch_over(lists, pipelines.rasterise_bands, shader::band_list);
}

void Passes::draw_mesh(const PatchTargets& lists, const PatchPipelines& pipelines,
                       MeshPipelines PatchPipelines::* kind) {
    const auto [ordinary, sheer] = pipelines.*kind;
    if (!ordinary) return;
    bind(lists, VK_PIPELINE_BIND_POINT_GRAPHICS, ordinary);
    if (technique_.path != Path::tessellation)
        vkCmdBindIndexBuffer(commands_, lists.indices.handle(), 0, VK_INDEX_TYPE_UINT16);
    if (pipelines.mesh == GroundMesh::chunks) {
        draw_chunks();
        return;
    }
    const auto arguments = [&](shader::uint list, shader::uint again) {
        return (technique_.path == Path::compute ? again : list) * sizeof(shader::uint);
    };
    const auto draw = technique_.path == Path::tessellation ? vkCmdDrawIndirect : vkCmdDrawIndexedIndirect;
    draw(commands_, lists.counters.handle(), arguments(shader::drawn_list, shader::drawn_again), 1, 0);
    ++record_.statistics.draw_calls;
    if (!sheer) return;
    bind(lists, VK_PIPELINE_BIND_POINT_GRAPHICS, sheer);
    vkCmdDrawIndirect(commands_, lists.counters.handle(),
                      arguments(shader::slow_path_list, shader::slow_path_again), 1, 0);
    ++record_.statistics.draw_calls;
}

void Passes::draw_chunks() {
    for_each_chunk_draw(record_.chunks, [&](const ChunkDraw& draw) {
        vkCmdDrawIndexed(commands_, draw.index_count, draw.instance_count, draw.first_index, 0,
                         draw.first_instance);
        ++record_.statistics.draw_calls;
    });
}

void Passes::draw_full_screen(VkPipeline pipeline) {
    bind(targets_.ground, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline);
    vkCmdDraw(commands_, 3, 1, 0, 0);
    ++record_.statistics.draw_calls;
}

}  // namespace talus::vulkan
