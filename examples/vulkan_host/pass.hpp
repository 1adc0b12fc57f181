#pragma once

#include <glm/vec2.hpp>

#include "memory.hpp"
#include "talus/vulkan/renderer.hpp"

namespace host {

inline constexpr VkFormat color_format = VK_FORMAT_R8G8B8A8_SRGB;
inline constexpr VkFormat depth_format = VK_FORMAT_D32_SFLOAT;

struct PassSettings {
    glm::ivec2 size_px;
    bool has_color;
    VkSampleCountFlagBits samples;
    bool reversed_depth;
    bool render_pass;              ///< Instead of dynamic rendering.
    bool is_filled_first = false;  ///< It starts from what Talus has put in the attachments.
};

/// One of the host's passes, with its attachments.
class Pass {
public:
    Pass(Gpu& gpu, Arena& arena, const PassSettings& settings);

    const PassSettings& settings() const { return settings_; }
    /// Null with dynamic rendering.
    VkRenderPass render_pass() const { return render_pass_; }
    /// An array of one layer, which is what `HostShadows` takes.
    VkImageView depths() const { return attachments_[depth].view; }
    VkImage picture() const { return attachments_.back().image; }

    /// With `is_filled_first`: readies the attachments for `prepare`, once earlier frames are done with them.
    talus::vulkan::Targets hand_over(VkCommandBuffer commands) const;
    /// Any other pass clears them.
    void begin(VkCommandBuffer commands) const;
    /// Leaves the picture ready to be copied or, if there is none, the depths ready to be sampled.
    void end(VkCommandBuffer commands) const;

private:
    enum : std::uint8_t { depth, color, resolved };

    struct Attachment {
        VkAttachmentDescription description;
        VkImageSubresourceRange range;
        VkImage image;
        VkImageView view;
        VkImageLayout earlier_layout = VK_IMAGE_LAYOUT_UNDEFINED;  ///< Before the pass.
        std::unique_ptr<talus::vulkan::Allocation> memory;
    };

    void attach(Gpu& gpu, Arena& arena, VkFormat format, VkSampleCountFlagBits samples);
    void make_render_pass(Gpu& gpu);
    static void transition(VkCommandBuffer commands, const Attachment& attachment, VkImageLayout from,
                           VkImageLayout to);

    PassSettings settings_;
    std::vector<Attachment> attachments_;
    VkImageView storage_view_ = VK_NULL_HANDLE;
    VkRenderPass render_pass_ = VK_NULL_HANDLE;
    VkFramebuffer framebuffer_ = VK_NULL_HANDLE;
};

}  // namespace host
