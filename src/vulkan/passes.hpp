#pragma once

#include <span>

#include "lod/view_constants.hpp"
#include "vulkan/view_state.hpp"

namespace talus::vulkan {

/// Records the passes of one frame of one view, in the order in which they are declared here.
class Passes {
public:
    Passes(VkCommandBuffer commands, const Pipelines& pipelines, FrameRecord& record)
        : commands_(commands), pipelines_(pipelines), record_(record), targets_(*record.targets) {}

    /// Waits, on the GPU, for earlier frames to be done with the pools and the targets.
    void begin();
    void upload_view(const gpu::ViewConstants& constants, std::span<const gpu::ViewTile> tiles);
    void select_patches(const gpu::ViewConstants& constants);
    /// These two are for deferred shading.
    void draw_depth();
    void shade();
    /// Hands the counts to the CPU, and everything else to the host's pass.
    void end();
    void draw_in_hosts_pass();

private:
    void bind(VkPipelineBindPoint point, const OwnedPipeline& pipeline);
    void dispatch(const OwnedPipeline& pipeline, glm::ivec3 groups);
    void dispatch_over(const OwnedPipeline& pipeline, gpu::uint list);
    void clear_depth();
    void cull_hidden_patches();
    void rasterise_in_compute();
    void draw_patches(const PatchPipelines& pipelines);
    void draw_full_screen(const OwnedPipeline& pipeline);

    VkCommandBuffer commands_;
    const Pipelines& pipelines_;
    FrameRecord& record_;
    const ViewTargets& targets_;
    std::array<bool, 2> set_is_bound_{};  // By bind point.
};

}  // namespace talus::vulkan
