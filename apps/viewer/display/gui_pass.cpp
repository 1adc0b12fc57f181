#include "viewer/display/gui_pass.hpp"

#include <backends/imgui_impl_vulkan.h>

namespace talus::viewer {
namespace {

vk::UniqueDescriptorPool create_font_pool(vk::Device device) {
    const vk::DescriptorPoolSize font{vk::DescriptorType::eCombinedImageSampler, 1};
    return device.createDescriptorPoolUnique({.maxSets = 1, .poolSizeCount = 1, .pPoolSizes = &font});
}

}  // namespace

GuiPass::Backend::Backend(const Gpu& gpu, vk::DescriptorPool pool, vk::RenderPass pass) {
    ImGui_ImplVulkan_InitInfo info{
        .Instance = gpu.instance,
        .PhysicalDevice = gpu.physical_device,
        .Device = gpu.device,
        .QueueFamily = gpu.queue_family,
        .Queue = gpu.queue,
        .DescriptorPool = pool,
        // The backend only counts its vertex buffers by these.
        .MinImageCount = Frames::count,
        .ImageCount = Frames::count,
        .MSAASamples = VK_SAMPLE_COUNT_1_BIT,
        .CheckVkResultFn = [](VkResult result) { vk::resultCheck(vk::Result{result}, "Dear ImGui"); }};
    ImGui_ImplVulkan_Init(&info, pass);
}

GuiPass::Backend::~Backend() {
    ImGui_ImplVulkan_Shutdown();
}

GuiPass::GuiPass(const Gpu& gpu, const Swapchain& swapchain, const Frames& frames)
    : swapchain_(swapchain),
      descriptor_pool_(create_font_pool(gpu.device)),
      backend_(gpu, *descriptor_pool_, swapchain.overlay_pass()) {
    frames.run_now([](vk::CommandBuffer commands) { ImGui_ImplVulkan_CreateFontsTexture(commands); });
    ImGui_ImplVulkan_DestroyFontUploadObjects();
}

void GuiPass::record(vk::CommandBuffer commands, const Swapchain::Image& image) const {
    commands.beginRenderPass({.renderPass = swapchain_.overlay_pass(),
                              .framebuffer = *image.framebuffer,
                              .renderArea = {.extent = extent_of(swapchain_.size_px())}},
                             vk::SubpassContents::eInline);
    ImGui_ImplVulkan_RenderDrawData(ImGui::GetDrawData(), commands);
    commands.endRenderPass();
}

}  // namespace talus::viewer
