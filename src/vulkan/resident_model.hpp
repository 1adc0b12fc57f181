#pragma once

#include <map>

#include "mesh/model_data.hpp"
#include "vulkan/block_allocator.hpp"
#include "vulkan/pipeline_library.hpp"

namespace talus::vulkan {

/// One of each kind that has been asked for, since a device has few.
class Samplers {
public:
    VkSampler find(const HostDevice& host, const Sampling& sampling);

private:
    std::vector<std::pair<Sampling, OwnedSampler>> samplers_;
};

/// A model on the GPU.
class ResidentModel {
public:
    ResidentModel(const HostDevice& host, const SetLayout& layout, Samplers& samplers,
                  const ModelData& model);

    /// Does nothing after the first time. It returns the staging buffer, to be kept until the frame is done.
    Buffer record_upload(VkCommandBuffer commands);

    VkDescriptorSet set(std::size_t run) const { return sets_[run].handle(); }
    std::size_t size_bytes() const;

private:
    struct Texture {
        Image image;
        std::span<const std::byte> texels;  // Until they are staged.
        std::size_t offset_bytes = 0;
    };

    /// An empty one is white. One that materials share gets one image for each format.
    template <class Value>
    VkImageView add_texture(const HostDevice& host, const Bitmap<Value>& bitmap, VkFormat format);

    Buffer vertices_;
    Buffer corners_;
    std::map<std::pair<const void*, VkFormat>, Texture> textures_;  // By where the model keeps the texels.
    std::vector<DescriptorSet> sets_;
    Buffer staging_;
};

/// Keeps each model on the GPU from its first frame, for as long as the host keeps the model.
class ModelCache {
public:
    explicit ModelCache(const HostDevice& host) : blocks_(host, VkDeviceSize{4} << 20) {}

    std::shared_ptr<ResidentModel> find(HostDevice host, const SetLayout& layout,
                                        const std::shared_ptr<const ModelData>& model);
    void drop_unowned();
    std::size_t size_bytes() const;

private:
    BlockAllocator blocks_;  // For a host that has no allocator.
    Samplers samplers_;
    std::map<std::weak_ptr<const ModelData>, std::shared_ptr<ResidentModel>, std::owner_less<>> models_;
};

}  // namespace talus::vulkan
