#pragma once

#include <optional>

#include "talus/camera.hpp"
#include "talus/rendering.hpp"
#include "vulkan/memory.hpp"

namespace talus::vulkan {

/// The colour and depth attachments that a host would bring, and the means to read them back.
class Canvas {
public:
    static constexpr VkFormat color_format = VK_FORMAT_R8G8B8A8_SRGB;
    static constexpr VkFormat depth_format = VK_FORMAT_D32_SFLOAT;

    Canvas(const HostDevice& host, glm::ivec2 size_px, VkSampleCountFlagBits samples = VK_SAMPLE_COUNT_1_BIT);

    glm::ivec2 size_px() const { return color_.size(); }

    /// Starts a pass that clears both to zero. The caller ends it.
    void begin_pass(VkCommandBuffer commands) const;
    void record_readback(VkCommandBuffer commands) const;
    /// Once the readback has finished. The camera is the one that drew.
    void read(const Camera& camera, DepthKind kind, Picture& picture) const;

private:
    std::size_t pixel_count() const { return static_cast<std::size_t>(size_px().x) * size_px().y; }
    std::size_t plane_bytes() const { return 4 * pixel_count(); }

    Image color_;
    std::optional<Image> color_samples_;  // With MSAA: what is drawn to, and then resolved.
    Image depth_;
    Buffer readback_;  // Colour, then depth.
};

}  // namespace talus::vulkan
