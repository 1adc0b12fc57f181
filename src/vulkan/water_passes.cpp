// Water has lists of its own, which go through the terrain's passes.
#include "vulkan/commands.hpp"
#include "vulkan/passes.hpp"

namespace talus::vulkan {

void Passes::upload_water(const WaterPlan& plan) {
    const Image& bed = targets_.water_bed;
    if (!targets_.water) {
        if (record_.targets_are_new)
            transition(commands_, bed, {}, VK_IMAGE_LAYOUT_UNDEFINED, use::shaders, sampled_layout);
        return;
    }
    const PatchTargets& water = *targets_.water;
    start_lists(water, GroundMesh::error_patches, plan.tiles);
    if (pipelines_.weigh_water) clear_budget(water);
    if (!record_.targets_are_new) return;
    transition(commands_, bed, {}, VK_IMAGE_LAYOUT_UNDEFINED, use::transfer,
               VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL);
    copy_to_image(commands_, targets_.bed_staging, bed, bed.copy_region(0));
    transition(commands_, bed, use::transfer, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, use::shaders,
               sampled_layout);
}

void Passes::prepare_water(const WaterPlan& plan) {
    if (!targets_.water) return;
    const auto scope = label("Water");
    const PatchTargets& water = *targets_.water;
    if (technique_.path == Path::compute) clear_depth(water);
    const glm::ivec3 groups(1, shader::tile_patches, plan.tiles.size());
    if (pipelines_.weigh_water) {
        dispatch(water, pipelines_.weigh_water, groups);
        barrier(commands_, use::compute, use::compute);
        dispatch(water, pipelines_.fit_water_budget, {1, 1, 1});
        barrier(commands_, use::compute, use::compute);
    }
    dispatch(water, pipelines_.list_water, groups);
    barrier(commands_, use::compute, use::next_pass);
    if (technique_.shading == Shading::deferred) draw_depth(water, pipelines_.water);
    record_.timer.write(commands_, Timestamp::water_drawn);
}

}  // namespace talus::vulkan
