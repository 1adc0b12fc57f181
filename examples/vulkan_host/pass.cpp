#include "pass.hpp"

#include <array>

namespace host {

Pass::Pass(Gpu& gpu, Arena& arena, const PassSettings& settings) : settings_(settings) {
    attach(gpu, arena, depth_format, settings.samples);
    if (settings.has_color) attach(gpu, arena, color_format, settings.samples);
    if (settings.samples != VK_SAMPLE_COUNT_1_BIT) attach(gpu, arena, color_format, VK_SAMPLE_COUNT_1_BIT);
    if (settings.render_pass) make_render_pass(gpu);
}

void Pass::attach(Gpu& gpu, Arena& arena, VkFormat format, VkSampleCountFlagBits samples) {
    const bool is_depth = format == depth_format;
    const VkImageLayout layout = is_depth ? VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL
                                          : VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL;
    const VkImageAspectFlags aspect = is_depth ? VK_IMAGE_ASPECT_DEPTH_BIT : VK_IMAGE_ASPECT_COLOR_BIT;
    const VkImageUsageFlags usage =
        is_depth ? VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT | VK_IMAGE_USAGE_SAMPLED_BIT
                 : VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT;
    const VkImageUsageFlags filling = is_depth ? VK_IMAGE_USAGE_TRANSFER_DST_BIT : VK_IMAGE_USAGE_STORAGE_BIT;
    // No storage image is sRGB, so this one is UNORM, and the pass draws into an sRGB view of it.
    const bool is_storage = settings_.is_filled_first && !is_depth;
    constexpr VkFormat storage_format = VK_FORMAT_R8G8B8A8_UNORM;
    const glm::uvec2 size = settings_.size_px;
    Attachment made{.description = {.format = format,
                                    .samples = samples,
                                    .loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR,
                                    .initialLayout = layout,
                                    .finalLayout = layout},
                    .range = {aspect, 0, 1, 0, 1}};
    made.image = gpu.make(
        vkCreateImage, vkDestroyImage,
        VkImageCreateInfo{.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                          .flags = is_storage ? VkImageCreateFlags{VK_IMAGE_CREATE_MUTABLE_FORMAT_BIT} : 0,
                          .imageType = VK_IMAGE_TYPE_2D,
                          .format = is_storage ? storage_format : format,
                          .extent = {size.x, size.y, 1},
                          .mipLevels = 1,
                          .arrayLayers = 1,
                          .samples = samples,
                          .usage = settings_.is_filled_first ? usage | filling : usage});
    talus::vulkan::MemoryRequest request{.image = made.image,
                                         .preferred_flags = VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT};
    vkGetImageMemoryRequirements(gpu.device(), made.image, &request.requirements);
    made.memory = must(arena.allocate(request));
    const auto view_for = [&](VkImageUsageFlags use, VkImageViewType type, VkFormat view_format) {
        const VkImageViewUsageCreateInfo only{VK_STRUCTURE_TYPE_IMAGE_VIEW_USAGE_CREATE_INFO, nullptr, use};
        return gpu.make(vkCreateImageView, vkDestroyImageView,
                        VkImageViewCreateInfo{.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                                              .pNext = &only,
                                              .image = made.image,
                                              .viewType = type,
                                              .format = view_format,
                                              .subresourceRange = made.range});
    };
    made.view = view_for(usage, VK_IMAGE_VIEW_TYPE_2D_ARRAY, format);
    if (is_storage) storage_view_ = view_for(filling, VK_IMAGE_VIEW_TYPE_2D, storage_format);
    if (settings_.is_filled_first) {
        made.description.loadOp = VK_ATTACHMENT_LOAD_OP_LOAD;
        made.earlier_layout = is_depth ? VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL : VK_IMAGE_LAYOUT_GENERAL;
    }
    attachments_.push_back(std::move(made));
}

void Pass::make_render_pass(Gpu& gpu) {
    const auto count = static_cast<std::uint32_t>(attachments_.size());
    std::array<VkAttachmentDescription, 3> descriptions{};
    std::array<VkAttachmentReference, 3> references{};
    std::array<VkImageView, 3> views{};
    for (std::uint32_t i = 0; i < count; ++i) {
        descriptions[i] = attachments_[i].description;
        references[i] = {i, descriptions[i].initialLayout};
        views[i] = attachments_[i].view;
    }
    const VkSubpassDescription subpass{
        .colorAttachmentCount = settings_.has_color ? 1U : 0U,
        .pColorAttachments = &references[color],
        .pResolveAttachments = count > resolved ? &references[resolved] : nullptr,
        .pDepthStencilAttachment = &references[depth]};
    render_pass_ = gpu.make(vkCreateRenderPass, vkDestroyRenderPass,
                            VkRenderPassCreateInfo{.sType = VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO,
                                                   .attachmentCount = count,
                                                   .pAttachments = descriptions.data(),
                                                   .subpassCount = 1,
                                                   .pSubpasses = &subpass});
    const glm::uvec2 size = settings_.size_px;
    framebuffer_ = gpu.make(vkCreateFramebuffer, vkDestroyFramebuffer,
                            VkFramebufferCreateInfo{.sType = VK_STRUCTURE_TYPE_FRAMEBUFFER_CREATE_INFO,
                                                    .renderPass = render_pass_,
                                                    .attachmentCount = count,
                                                    .pAttachments = views.data(),
                                                    .width = size.x,
                                                    .height = size.y,
                                                    .layers = 1});
}

/// For brevity it waits for everything. An engine would name the stages.
void Pass::transition(VkCommandBuffer commands, const Attachment& attachment, VkImageLayout from,
                      VkImageLayout to) {
    const VkImageMemoryBarrier barrier{
        .sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
        .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
        .dstAccessMask = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT,
        .oldLayout = from,
        .newLayout = to,
        .image = attachment.image,
        .subresourceRange = attachment.range};
    vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0,
                         0, nullptr, 0, nullptr, 1, &barrier);
}

talus::vulkan::Targets Pass::hand_over(VkCommandBuffer commands) const {
    for (const Attachment& attachment : attachments_)
        transition(commands, attachment, VK_IMAGE_LAYOUT_UNDEFINED, attachment.earlier_layout);
    return {.color = storage_view_, .depth_buffer = attachments_[depth].image};
}

void Pass::begin(VkCommandBuffer commands) const {
    for (const Attachment& attachment : attachments_)
        transition(commands, attachment, attachment.earlier_layout, attachment.description.initialLayout);
    const glm::uvec2 size = settings_.size_px;
    const VkRect2D area{{0, 0}, {size.x, size.y}};
    std::array<VkClearValue, 3> clears{};
    clears[depth].depthStencil.depth = settings_.reversed_depth ? 0 : 1;
    if (render_pass_) {
        const VkRenderPassBeginInfo info{
            VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO,        nullptr,      render_pass_, framebuffer_, area,
            static_cast<std::uint32_t>(attachments_.size()), clears.data()};
        vkCmdBeginRenderPass(commands, &info, VK_SUBPASS_CONTENTS_INLINE);
        return;
    }
    std::array<VkRenderingAttachmentInfo, 3> targets{};
    for (std::size_t i = 0; i < attachments_.size(); ++i)
        targets[i] = {.sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
                      .imageView = attachments_[i].view,
                      .imageLayout = attachments_[i].description.initialLayout,
                      .loadOp = attachments_[i].description.loadOp,
                      .clearValue = clears[i]};
    if (attachments_.size() > resolved) {
        targets[color].resolveMode = VK_RESOLVE_MODE_AVERAGE_BIT;
        targets[color].resolveImageView = targets[resolved].imageView;
        targets[color].resolveImageLayout = targets[resolved].imageLayout;
    }
    const VkRenderingInfo info{.sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
                               .renderArea = area,
                               .layerCount = 1,
                               .colorAttachmentCount = settings_.has_color ? 1U : 0U,
                               .pColorAttachments = &targets[color],
                               .pDepthAttachment = &targets[depth]};
    vkCmdBeginRendering(commands, &info);
}

void Pass::end(VkCommandBuffer commands) const {
    if (render_pass_) {
        vkCmdEndRenderPass(commands);
    } else {
        vkCmdEndRendering(commands);
    }
    const Attachment& result = attachments_.back();
    transition(commands, result, result.description.finalLayout,
               settings_.has_color ? VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL
                                   : VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL);
}

}  // namespace host
