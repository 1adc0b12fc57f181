#pragma once

#include "viewer/display/frames.hpp"
#include "viewer/display/swapchain.hpp"

namespace talus::viewer {

/// Dear ImGui's Vulkan backend. A `Gui` must outlive it.
class GuiPass {
public:
    GuiPass(const Gpu& gpu, const Swapchain& swapchain, const Frames& frames);

    /// Draws the frame that the `Gui` last finished over the image.
    void record(vk::CommandBuffer commands, const Swapchain::Image& image) const;

private:
    struct Backend {
        Backend(const Gpu& gpu, vk::DescriptorPool pool, vk::RenderPass pass);
        Backend(const Backend&) = delete;
        Backend& operator=(const Backend&) = delete;
        ~Backend();
    };

    const Swapchain& swapchain_;
    vk::UniqueDescriptorPool descriptor_pool_;
    Backend backend_;
};

}  // namespace talus::viewer
