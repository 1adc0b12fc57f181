#include "vulkan/passes.hpp"

#include <utility>

#include "vulkan/commands.hpp"

namespace talus::vulkan {
namespace {

constexpr Use next_pass = use::compute | use::indirect;

/// Empty lists, whose arguments lack only the number of batches.
std::array<gpu::uint, gpu::counter_count> first_counters(const Pipelines& pipelines) {
    const Path path = pipelines.settings.path;
    std::array<gpu::uint, gpu::counter_count> counters{};
    const auto for_dispatch = [&](gpu::uint list, gpu::uint groups_per_batch) {
        counters[list] = groups_per_batch;
        counters[list + 2] = 1;
    };
    for_dispatch(gpu::candidate_list, 1);
    if (path == Path::compute) {
        for_dispatch(gpu::awkward_list, gpu::batch_size);
        for_dispatch(gpu::band_list, gpu::batch_size);
        for_dispatch(gpu::drawn_list, gpu::batch_size / pipelines.cells_per_thread());
    } else {
        counters[gpu::awkward_list] = gpu::batch_size * gpu::patch_triangles * 3;
        counters[gpu::drawn_list] = path == Path::grid ? grid_index_count : gpu::batch_size;
    }
    return counters;
}

/// A batch of patches, in blocks of 4x4 cells, whose 25 vertices fit the smallest vertex cache.
std::array<std::uint16_t, grid_index_count> grid_indices() {
    std::array<std::uint16_t, grid_index_count> indices{};
    for (int triangle = 0; std::cmp_less(3 * triangle, indices.size()); ++triangle) {
        const int cell = triangle / 2;
        const glm::ivec2 block(cell / 16 % 2, cell / 32 % 2);
        const glm::ivec3 vertices =
            triangle / gpu::patch_triangles * gpu::patch_vertices +
            gpu::triangle_vertices(4 * block + glm::ivec2(cell % 4, cell / 4 % 4), triangle % 2);
        for (int corner = 0; corner < 3; ++corner)
            indices[3 * triangle + corner] = static_cast<std::uint16_t>(vertices[corner]);
    }
    return indices;
}

glm::ivec3 groups_over(glm::ivec2 size_px, glm::ivec2 group_px) {
    return {(size_px + group_px - 1) / group_px, 1};
}

}  // namespace

void Passes::bind(VkPipelineBindPoint point, const OwnedPipeline& pipeline) {
    // The pipeline goes first: lavapipe crashes on a descriptor set bound before any.
    vkCmdBindPipeline(commands_, point, pipeline.get());
    if (std::exchange(set_is_bound_[point], true)) return;
    VkDescriptorSet set = targets_.set.handle();
    vkCmdBindDescriptorSets(commands_, point, pipelines_.layout.get(), 0, 1, &set, 0, nullptr);
}

void Passes::dispatch(const OwnedPipeline& pipeline, glm::ivec3 groups) {
    bind(VK_PIPELINE_BIND_POINT_COMPUTE, pipeline);
    vkCmdDispatch(commands_, groups.x, groups.y, groups.z);
}

void Passes::dispatch_over(const OwnedPipeline& pipeline, gpu::uint list) {
    bind(VK_PIPELINE_BIND_POINT_COMPUTE, pipeline);
    vkCmdDispatchIndirect(commands_, targets_.counters.handle(), list * sizeof(gpu::uint));
}

void Passes::begin() {
    record_.timer.reset(commands_);
    record_.timer.mark(commands_, Mark::start);
    barrier(commands_, use::transfer | use::indirect | use::shaders, use::transfer | use::compute);
}

void Passes::upload_view(const gpu::ViewConstants& constants, std::span<const gpu::ViewTile> tiles) {
    const auto counters = first_counters(pipelines_);
    update(commands_, targets_.counters, std::as_bytes(std::span(counters)));
    update(commands_, targets_.constants, std::as_bytes(std::span(&constants, 1)));
    update(commands_, targets_.tiles, std::as_bytes(tiles));
    vkCmdFillBuffer(commands_, targets_.split_rows.handle(), 0,
                    tiles.size() * gpu::tile_patches * sizeof(gpu::uint), 0);
    if (constants.horizon.culls != 0)
        vkCmdFillBuffer(commands_, targets_.horizon_slopes.handle(), 0, VK_WHOLE_SIZE, 0);
    if (record_.targets_are_new && pipelines_.settings.path == Path::grid) {
        const auto indices = grid_indices();
        update(commands_, targets_.grid_indices, std::as_bytes(std::span(indices)));
    }
    barrier(commands_, use::transfer, use::shaders | use::indirect);
    record_.timer.mark(commands_, Mark::uploaded);
}

void Passes::clear_depth() {
    const Use clearing = pipelines_.clear_depth ? use::compute : use::transfer;
    transition(commands_, targets_.depth, use::shaders, VK_IMAGE_LAYOUT_UNDEFINED, clearing,
               VK_IMAGE_LAYOUT_GENERAL);
    if (pipelines_.clear_depth) {
        dispatch(pipelines_.clear_depth, groups_over(targets_.size_px, {16, 64}));
    } else {
        const VkClearColorValue furthest{};
        const VkImageSubresourceRange range = targets_.depth.range();
        vkCmdClearColorImage(commands_, targets_.depth.handle(), VK_IMAGE_LAYOUT_GENERAL, &furthest, 1,
                             &range);
        barrier(commands_, use::transfer, use::shaders);
    }
}

void Passes::select_patches(const gpu::ViewConstants& constants) {
    // Beside the first pass, which leaves most of a large GPU idle.
    if (pipelines_.settings.path == Path::compute) clear_depth();
    const int groups_per_tile =
        gpu::tile_patches * gpu::tile_patches / (gpu::selection_group_size * pipelines_.patches_per_thread());
    const glm::ivec3 groups(groups_per_tile, constants.geometry.tile_count, 1);
    dispatch(pipelines_.split_patches, groups);
    barrier(commands_, use::compute, use::compute);
    dispatch(pipelines_.list_patches, groups);
    barrier(commands_, use::compute, next_pass);
    record_.timer.mark(commands_, Mark::selected);
    if (constants.horizon.culls != 0) cull_hidden_patches();
    record_.timer.mark(commands_, Mark::culled);
}

void Passes::cull_hidden_patches() {
    dispatch_over(pipelines_.raise_horizon, gpu::candidate_list);
    barrier(commands_, next_pass, use::compute);
    dispatch(pipelines_.sweep_horizon, {gpu::horizon_sectors / 16, 1, 1});
    barrier(commands_, use::compute, next_pass);
    dispatch_over(pipelines_.cull_patches, gpu::candidate_list);
    barrier(commands_, next_pass, next_pass);
}

void Passes::rasterise_in_compute() {
    dispatch_over(pipelines_.rasterise_clipped_patches, gpu::awkward_list);
    dispatch_over(pipelines_.rasterise_patches, gpu::drawn_list);
    barrier(commands_, next_pass, next_pass);
    dispatch_over(pipelines_.rasterise_bands, gpu::band_list);
}

void Passes::draw_patches(const PatchPipelines& pipelines) {
    bind(VK_PIPELINE_BIND_POINT_GRAPHICS, pipelines.ordinary);
    set_viewport(commands_, targets_.size_px);
    if (pipelines_.settings.path == Path::grid) {
        vkCmdBindIndexBuffer(commands_, targets_.grid_indices.handle(), 0, VK_INDEX_TYPE_UINT16);
        vkCmdDrawIndexedIndirect(commands_, targets_.counters.handle(), gpu::drawn_list * sizeof(gpu::uint),
                                 1, 0);
    } else {
        vkCmdDrawIndirect(commands_, targets_.counters.handle(), gpu::drawn_list * sizeof(gpu::uint), 1, 0);
    }
    ++record_.statistics.draw_calls;
    if (!pipelines.sheer) return;
    bind(VK_PIPELINE_BIND_POINT_GRAPHICS, pipelines.sheer);
    vkCmdDrawIndirect(commands_, targets_.counters.handle(), gpu::awkward_list * sizeof(gpu::uint), 1, 0);
    ++record_.statistics.draw_calls;
}

void Passes::draw_full_screen(const OwnedPipeline& pipeline) {
    bind(VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline);
    set_viewport(commands_, targets_.size_px);
    vkCmdDraw(commands_, 3, 1, 0, 0);
    ++record_.statistics.draw_calls;
}

void Passes::draw_depth() {
    if (pipelines_.settings.path == Path::compute) {
        rasterise_in_compute();
    } else {
        barrier(commands_, use::compute, use::drawing);
        transition(commands_, targets_.depth, use::shaders, VK_IMAGE_LAYOUT_UNDEFINED, use::depth_attachment,
                   VK_IMAGE_LAYOUT_ATTACHMENT_OPTIMAL);
        begin_pass(commands_, nullptr, targets_.depth);
        draw_patches(pipelines_.patch_depth);
        vkCmdEndRendering(commands_);
        transition(commands_, targets_.depth, use::depth_attachment, VK_IMAGE_LAYOUT_ATTACHMENT_OPTIMAL,
                   use::shaders, sampled_layout);
    }
    barrier(commands_, use::compute, use::compute);
    record_.timer.mark(commands_, Mark::depth_drawn);
}

void Passes::shade() {
    transition(commands_, targets_.color, use::shaders, VK_IMAGE_LAYOUT_UNDEFINED, use::compute,
               VK_IMAGE_LAYOUT_GENERAL);
    dispatch(pipelines_.shade[static_cast<std::size_t>(record_.look.show)],
             groups_over(targets_.size_px, {16, 8}));
}

void Passes::end() {
    barrier(commands_, use::compute, use::drawing | use::transfer);
    const VkBufferCopy counters{.size = targets_.counters.size_bytes()};
    vkCmdCopyBuffer(commands_, targets_.counters.handle(), record_.counters.handle(), 1, &counters);
    barrier(commands_, use::transfer, use::host_read);
    record_.timer.mark(commands_, Mark::prepared);
}

void Passes::draw_in_hosts_pass() {
    record_.timer.mark(commands_, Mark::in_hosts_pass);
    if (pipelines_.settings.shading == Shading::forward) {
        draw_patches(pipelines_.forward[static_cast<std::size_t>(record_.look.show)]);
        if (record_.look.sky && record_.look.show == Show::shaded) draw_full_screen(pipelines_.sky);
    } else {
        draw_full_screen(record_.shaded_in_compute
                             ? pipelines_.composite
                             : pipelines_.shade[static_cast<std::size_t>(record_.look.show)]);
    }
    record_.timer.mark(commands_, Mark::drawn);
}

}  // namespace talus::vulkan
