#include "viewer/display/swapchain.hpp"

#include <algorithm>

namespace talus::viewer {
namespace {

constexpr vk::ImageUsageFlags swapchain_usage =
    vk::ImageUsageFlagBits::eColorAttachment | vk::ImageUsageFlagBits::eTransferDst;
/// A hidden window may get no image for as long as it stays hidden, and the viewer must still answer.
constexpr std::uint64_t acquire_timeout_ns = 250'000'000;

[[noreturn]] void fail_to_present(const Gpu& gpu, const char* cause) {
    throw std::runtime_error(std::string(gpu.physical_device.getProperties().deviceName.data()) + " " +
                             cause + "; choose another with --device, or use 'talus render'");
}

vk::Format choose_format(const Gpu& gpu, vk::SurfaceKHR surface) {
    for (const auto& [format, color_space] : gpu.physical_device.getSurfaceFormatsKHR(surface))
        if ((format == vk::Format::eB8G8R8A8Unorm || format == vk::Format::eR8G8B8A8Unorm) &&
            color_space == vk::ColorSpaceKHR::eSrgbNonlinear)
            return format;
    fail_to_present(gpu, "has no 8-bit sRGB colour on this display");
}

vk::UniqueRenderPass create_overlay_pass(vk::Device device, vk::Format format) {
    const vk::AttachmentDescription attachment{.format = format,
                                               .loadOp = vk::AttachmentLoadOp::eLoad,
                                               .storeOp = vk::AttachmentStoreOp::eStore,
                                               .initialLayout = vk::ImageLayout::eTransferDstOptimal,
                                               .finalLayout = vk::ImageLayout::ePresentSrcKHR};
    const vk::AttachmentReference color{0, vk::ImageLayout::eColorAttachmentOptimal};
    const vk::SubpassDescription subpass{.colorAttachmentCount = 1, .pColorAttachments = &color};
    const vk::SubpassDependency after_copy{.srcSubpass = VK_SUBPASS_EXTERNAL,
                                           .srcStageMask = vk::PipelineStageFlagBits::eTransfer,
                                           .dstStageMask = vk::PipelineStageFlagBits::eColorAttachmentOutput,
                                           .srcAccessMask = vk::AccessFlagBits::eTransferWrite,
                                           .dstAccessMask = vk::AccessFlagBits::eColorAttachmentRead |
                                                            vk::AccessFlagBits::eColorAttachmentWrite};
    return device.createRenderPassUnique({.attachmentCount = 1,
                                          .pAttachments = &attachment,
                                          .subpassCount = 1,
                                          .pSubpasses = &subpass,
                                          .dependencyCount = 1,
                                          .pDependencies = &after_copy});
}

vk::Extent2D choose_extent(const vk::SurfaceCapabilitiesKHR& limits, vk::Extent2D window) {
    if (limits.currentExtent.width != UINT32_MAX) return limits.currentExtent;
    return {std::clamp(window.width, limits.minImageExtent.width, limits.maxImageExtent.width),
            std::clamp(window.height, limits.minImageExtent.height, limits.maxImageExtent.height)};
}

}  // namespace

template <class Work>
void Swapchain::noting_loss(Work work) {
    try {
        work();
    } catch (const vk::OutOfDateKHRError&) {
        images_lost_ = true;
    } catch (const vk::SurfaceLostKHRError&) {
        images_lost_ = surface_lost_ = true;
    }
}

Swapchain::Swapchain(const Gpu& gpu, const Window& window) : gpu_(gpu), window_(window) {
    create_surface();
    format_ = choose_format(gpu_, *surface_);
    overlay_pass_ = create_overlay_pass(gpu_.device, format_);
}

void Swapchain::create_surface() {
    images_.clear();
    swapchain_.reset();
    surface_.reset();
    VkSurfaceKHR surface = VK_NULL_HANDLE;
    vk::resultCheck(vk::Result{window_.create_surface(gpu_.instance, surface)}, "glfwCreateWindowSurface");
    surface_ = vk::UniqueSurfaceKHR(surface, gpu_.instance);
    surface_lost_ = false;
    if (gpu_.physical_device.getSurfaceSupportKHR(gpu_.queue_family, surface) == VK_FALSE)
        fail_to_present(gpu_, "cannot draw on this display");
}

void Swapchain::create_images() {
    const vk::SurfaceCapabilitiesKHR limits = gpu_.physical_device.getSurfaceCapabilitiesKHR(*surface_);
    if ((limits.supportedUsageFlags & swapchain_usage) != swapchain_usage)
        fail_to_present(gpu_, "cannot copy to this display");
    const vk::Extent2D extent = choose_extent(limits, extent_of(window_size_px_));
    if (extent.width == 0 || extent.height == 0) return;

    images_.clear();
    // Even a call that fails retires the old one.
    const vk::UniqueSwapchainKHR old = std::move(swapchain_);
    const bool can_be_opaque{limits.supportedCompositeAlpha & vk::CompositeAlphaFlagBitsKHR::eOpaque};
    swapchain_ = gpu_.device.createSwapchainKHRUnique(
        {.surface = *surface_,
         .minImageCount = std::clamp(3U, limits.minImageCount,
                                     limits.maxImageCount > 0 ? limits.maxImageCount : UINT32_MAX),
         .imageFormat = format_,
         .imageColorSpace = vk::ColorSpaceKHR::eSrgbNonlinear,
         .imageExtent = extent,
         .imageArrayLayers = 1,
         .imageUsage = swapchain_usage,
         .preTransform = limits.currentTransform,
         .compositeAlpha =
             can_be_opaque ? vk::CompositeAlphaFlagBitsKHR::eOpaque : vk::CompositeAlphaFlagBitsKHR::eInherit,
         .presentMode = vk::PresentModeKHR::eFifo,
         .clipped = VK_TRUE,
         .oldSwapchain = *old});
    for (const vk::Image handle : gpu_.device.getSwapchainImagesKHR(*swapchain_)) {
        Image image{static_cast<std::uint32_t>(images_.size()), handle};
        image.view = gpu_.device.createImageViewUnique(
            {.image = handle,
             .viewType = vk::ImageViewType::e2D,
             .format = format_,
             .subresourceRange = {vk::ImageAspectFlagBits::eColor, 0, 1, 0, 1}});
        image.framebuffer = gpu_.device.createFramebufferUnique({.renderPass = *overlay_pass_,
                                                                 .attachmentCount = 1,
                                                                 .pAttachments = &*image.view,
                                                                 .width = extent.width,
                                                                 .height = extent.height,
                                                                 .layers = 1});
        image.drawn = gpu_.device.createSemaphoreUnique({});
        images_.push_back(std::move(image));
    }
    size_px_ = {extent.width, extent.height};
    images_lost_ = false;
}

bool Swapchain::fit_window() {
    const glm::ivec2 window_px = window_.size_px();
    if (window_px.x == 0 || window_px.y == 0) return false;
    if (window_px == window_size_px_ && !images_lost_) return true;
    window_size_px_ = window_px;
    images_lost_ = true;
    gpu_.device.waitIdle();
    noting_loss([&] {
        if (surface_lost_) create_surface();
        create_images();
    });
    return !images_lost_;
}

const Swapchain::Image* Swapchain::acquire(vk::Semaphore acquired) {
    const Image* image = nullptr;
    noting_loss([&] {
        const auto [result, index] =
            gpu_.device.acquireNextImageKHR(*swapchain_, acquire_timeout_ns, acquired);
        if (result == vk::Result::eSuccess || result == vk::Result::eSuboptimalKHR) image = &images_[index];
    });
    return image;
}

void Swapchain::present(const Image& image) {
    noting_loss([&] {
        images_lost_ = gpu_.queue.presentKHR({.waitSemaphoreCount = 1,
                                              .pWaitSemaphores = &*image.drawn,
                                              .swapchainCount = 1,
                                              .pSwapchains = &*swapchain_,
                                              .pImageIndices = &image.index}) == vk::Result::eSuboptimalKHR;
    });
}

}  // namespace talus::viewer
