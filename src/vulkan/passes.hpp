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
    void begin() const;
    void upload_view(const gpu::ViewConstants& constants, std::span<const gpu::ViewTile> tiles) const;
    void select_patches(std::uint32_t tile_count) const;
    void draw_depth() const;
    void shade() const;
    void composite() const;

private:
    void bind(VkPipelineBindPoint point, const OwnedPipeline& pipeline) const;

    VkCommandBuffer commands_;
    const Pipelines& pipelines_;
    FrameRecord& record_;
    const ViewTargets& targets_;
};

}  // namespace talus::vulkan
