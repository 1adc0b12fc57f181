// From the CPU's plan to the list of patches.
#include "vulkan/commands.hpp"
#include "vulkan/passes.hpp"

namespace talus::vulkan {

void Passes::start_lists(const PatchTargets& lists, GroundMesh mesh,
                         std::span<const shader::ViewTile> tiles) {
    const auto counters = first_counters(technique_, mesh);
    update(commands_, lists.counters, std::as_bytes(std::span(counters)));
    update(commands_, lists.tiles, std::as_bytes(tiles));
    if (!record_.targets_are_new) return;
    const std::vector<std::uint16_t> indices = make_indices(mesh);
    update(commands_, lists.indices, std::as_bytes(std::span(indices)));
}

void Passes::clear_budget(const PatchTargets& lists) {
    vkCmdFillBuffer(commands_, lists.counters.handle(), shader::counter_count * sizeof(shader::uint),
                    VK_WHOLE_SIZE, 0);
}

void Passes::upload(TilePools& pools, const FramePlan& plan, const SceneryPlan& scenery) {
    const auto scope = label("Upload");
    pools.record_uploads(commands_, record_.staging);

    start_lists(targets_.ground, technique_.mesh, plan.tiles);
    update(commands_, targets_.constants, std::as_bytes(std::span(&plan.constants, 1)));
    update(commands_, targets_.importance_table, std::as_bytes(plan.importance));
    update(commands_, targets_.reference_pages, std::as_bytes(plan.reference_pages));
    update(commands_, targets_.displacement_table, std::as_bytes(std::span(plan.displacement_table)));
    if (technique_.has_water || technique_.has_models)
        update(commands_, targets_.scenery, std::as_bytes(std::span(&scenery.constants, 1)));
    upload_water(scenery.water);
    upload_models();

    const auto clear = [&](const Buffer& buffer, VkDeviceSize size_bytes) {
        vkCmdFillBuffer(commands_, buffer.handle(), 0, size_bytes, 0);
    };
    const ZeroedBytes zeroed(technique_, plan.tiles.size());
    if (zeroed.split_rows > 0) clear(targets_.split_rows, zeroed.split_rows);
    if (zeroed.patch_notes > 0) clear(targets_.patch_notes, zeroed.patch_notes);
    if (zeroed.budget > 0) clear_budget(targets_.ground);
    if (plan.constants.horizon.culls != 0) clear(targets_.horizon_slopes, VK_WHOLE_SIZE);
    barrier(commands_, use::transfer, use::shaders | use::indirect);
    record_.timer.write(commands_, Timestamp::uploaded);
}

void Passes::select(const shader::ViewConstants& constants) {
    run("Select", selection_steps(technique_, constants), use::next_pass, Timestamp::selected);
    if (technique_.mesh == GroundMesh::error_patches && constants.horizon.culls != 0) cull_hidden_patches();
    run("Budget", budget_steps(technique_, constants), use::next_pass, Timestamp::budgeted);
}

void Passes::cull_hidden_patches() {
    const auto scope = label("Occlusion");
    dispatch_over(pipelines_.raise_horizon, shader::candidate_list);
    barrier(commands_, use::next_pass, use::compute);
    dispatch(pipelines_.sweep_horizon, {shader::horizon_sectors / 16, 1, 1});
    barrier(commands_, use::compute, use::next_pass);
    if (pipelines_.cull_patches) {
        dispatch_over(pipelines_.cull_patches, shader::candidate_list);
        barrier(commands_, use::next_pass, use::next_pass);
    }
    record_.timer.write(commands_, Timestamp::culled);
}

}  // namespace talus::vulkan
