#pragma once

#include "terrain/material/appearance_data.hpp"
#include "vulkan/bindings.hpp"

namespace talus::vulkan {

/// The textures of a world's layers, which all stay on the GPU.
class LayerTextures {
public:
    /// Reads them, and waits for that.
    LayerTextures(const HostDevice& host, const AppearanceData& appearance);

    std::size_t size_bytes() const { return maps_[0].size_bytes() + maps_[1].size_bytes(); }
    /// With no layers, `stand_in` takes their place.
    void bind(const DescriptorSet& set, VkImageView stand_in) const;

    /// Only the first call records anything. What it returns must be kept until the commands have run.
    Buffer record_upload(VkCommandBuffer commands);

private:
    std::array<Image, 2> maps_;  // Albedo, and normals.
    OwnedSampler sampler_;
    Buffer staging_;
    std::array<std::vector<VkBufferImageCopy>, 2> regions_;
};

}  // namespace talus::vulkan
