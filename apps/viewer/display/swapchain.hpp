#pragma once

#include <optional>
#include <vector>

#include "viewer/display/gpu.hpp"
#include "viewer/window/window.hpp"

namespace talus::viewer {

/// The window's images. They are made again, and the surface too, whenever the window system lets them go.
class Swapchain {
public:
    struct Image {
        std::uint32_t index = 0;
        vk::Image handle;
        vk::UniqueImageView view;
        vk::UniqueFramebuffer framebuffer;
        /// One for each image, as only getting the image back tells that its presentation is done with this.
        vk::UniqueSemaphore drawn;
    };

    Swapchain(const Gpu& gpu, const Window& window);

    /// Not an sRGB format, though it holds sRGB: Dear ImGui's colours and blending are made for that.
    vk::Format format() const { return format_; }
    /// Draws over an image that has been copied to, and leaves it ready to present.
    vk::RenderPass overlay_pass() const { return *overlay_pass_; }
    glm::ivec2 size_px() const { return size_px_; }

    /// Follows the window. False while there is nothing to draw on.
    bool fit_window();
    /// Null if the images turn out to be lost; the next `fit_window` replaces them.
    const Image* acquire(vk::Semaphore acquired);
    void present(const Image& image);

private:
    void create_surface();
    void create_images();
    /// Runs `work`, and notes instead of throwing that the images or the surface were lost.
    template <class Work>
    void noting_loss(Work work);

    Gpu gpu_;
    const Window& window_;
    vk::UniqueSurfaceKHR surface_;
    vk::Format format_ = vk::Format::eUndefined;
    vk::UniqueRenderPass overlay_pass_;
    vk::UniqueSwapchainKHR swapchain_;
    std::vector<Image> images_;
    glm::ivec2 size_px_{0, 0};
    glm::ivec2 window_size_px_{0, 0};  // When the images were made.
    bool images_lost_ = true;
    bool surface_lost_ = false;
};

}  // namespace talus::viewer
