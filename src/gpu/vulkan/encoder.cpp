#include "gpu/vulkan/encoder.hpp"

#include <utility>

namespace talus::vulkan {
namespace {

VkRect2D rectangle(const gpu::Area& area) {
    const glm::uvec2 size_px = area.size_px;
    return {{area.corner_px.x, area.corner_px.y}, {size_px.x, size_px.y}};
}

VkRenderingAttachmentInfo attachment(gpu::Texture* target, bool clears) {
    return {.sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
            .imageView = target ? native(*target).view() : VK_NULL_HANDLE,
            .imageLayout = VK_IMAGE_LAYOUT_ATTACHMENT_OPTIMAL,
            .loadOp = clears ? VK_ATTACHMENT_LOAD_OP_CLEAR : VK_ATTACHMENT_LOAD_OP_DONT_CARE,
            .storeOp = VK_ATTACHMENT_STORE_OP_STORE};
}

/// Rows have no padding, as `Capabilities::row_alignment_bytes` says.
VkBufferImageCopy copy_of(const Texture& texture, const gpu::TextureRegion& region) {
    const glm::uvec2 size = region.size;
    return {.bufferOffset = region.offset_bytes,
            .imageSubresource = {texture.range().aspectMask, static_cast<std::uint32_t>(region.mip_level),
                                 static_cast<std::uint32_t>(region.layer), 1},
            .imageOffset = {region.first.x, region.first.y, 0},
            .imageExtent = {size.x, size.y, 1}};
}

}  // namespace

Encoder::Encoder(Device& device) : device_(device) {
    const HostDevice& host = device.host();
    if (device.capabilities().has_timestamps) {
        const VkQueryPoolCreateInfo info{.sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
                                         .queryType = VK_QUERY_TYPE_TIMESTAMP,
                                         .queryCount = max_timestamps};
        queries_ = create<OwnedQueryPool>(host, vkCreateQueryPool, info, "create a query pool");
    }
    if (!host.debug_labels) return;
    begin_label_ = reinterpret_cast<PFN_vkCmdBeginDebugUtilsLabelEXT>(
        vkGetDeviceProcAddr(host.device, "vkCmdBeginDebugUtilsLabelEXT"));
    end_label_ = reinterpret_cast<PFN_vkCmdEndDebugUtilsLabelEXT>(
        vkGetDeviceProcAddr(host.device, "vkCmdEndDebugUtilsLabelEXT"));
}

void Encoder::record_into(gpu::NativeCommands commands) {
    commands_ = static_cast<VkCommandBuffer>(commands);
    pipeline_ = nullptr;
}

void Encoder::copy(const gpu::BufferCopy& copy) {
    const VkBufferCopy region{copy.from_bytes, copy.to_bytes, copy.size_bytes};
    vkCmdCopyBuffer(commands_, native(*copy.from).handle(), native(*copy.to).handle(), 1, &region);
}

void Encoder::copy(gpu::Buffer& from, gpu::Texture& to, const gpu::TextureRegion& region) {
    const VkBufferImageCopy copy = copy_of(native(to), region);
    vkCmdCopyBufferToImage(commands_, native(from).handle(), native(to).handle(), native(to).layout, 1,
                           &copy);
}

void Encoder::copy(gpu::Texture& from, gpu::Buffer& to, const gpu::TextureRegion& region) {
    const VkBufferImageCopy copy = copy_of(native(from), region);
    vkCmdCopyImageToBuffer(commands_, native(from).handle(), native(from).layout, native(to).handle(), 1,
                           &copy);
}

void Encoder::copy(gpu::Buffer& from, const gpu::HostTexture& to, const gpu::TextureRegion& region) {
    const glm::uvec2 size = region.size;
    const VkBufferImageCopy copy{.imageSubresource = {VK_IMAGE_ASPECT_DEPTH_BIT, 0, 0, 1},
                                 .imageExtent = {size.x, size.y, 1}};
    vkCmdCopyBufferToImage(commands_, native(from).handle(), static_cast<VkImage>(to.handle),
                           VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, 1, &copy);
}

void Encoder::copy(gpu::Texture& from, gpu::Texture& to) {
    const glm::uvec2 size = from.description().size;
    const VkImageSubresourceLayers layers{native(from).range().aspectMask, 0, 0,
                                          native(from).range().layerCount};
    const VkImageCopy copy{.srcSubresource = layers, .dstSubresource = layers, .extent = {size.x, size.y, 1}};
    vkCmdCopyImage(commands_, native(from).handle(), native(from).layout, native(to).handle(),
                   native(to).layout, 1, &copy);
}

void Encoder::write(gpu::Buffer& to, std::span<const std::byte> bytes) {
    vkCmdUpdateBuffer(commands_, native(to).handle(), 0, bytes.size(), bytes.data());
}

void Encoder::clear(gpu::Buffer& buffer, std::size_t size_bytes) {
    vkCmdFillBuffer(commands_, native(buffer).handle(), 0, size_bytes, 0);
}

void Encoder::clear(gpu::Texture& texture) {
    const VkClearColorValue zero{};
    const VkImageSubresourceRange range = native(texture).range();
    vkCmdClearColorImage(commands_, native(texture).handle(), native(texture).layout, &zero, 1, &range);
}

void Encoder::begin_pass(const gpu::PassTargets& targets) {
    VkRenderingAttachmentInfo color = attachment(targets.color, targets.clears);
    if (targets.resolved) {
        color.resolveMode = VK_RESOLVE_MODE_AVERAGE_BIT;
        color.resolveImageView = native(*targets.resolved).view();
        color.resolveImageLayout = VK_IMAGE_LAYOUT_ATTACHMENT_OPTIMAL;
    }
    const VkRenderingAttachmentInfo depth = attachment(targets.depth, targets.clears);
    const VkRenderingInfo info{.sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
                               .renderArea = rectangle({targets.depth->description().size}),
                               .layerCount = 1,
                               .colorAttachmentCount = targets.color ? 1U : 0U,
                               .pColorAttachments = &color,
                               .pDepthAttachment = &depth};
    vkCmdBeginRendering(commands_, &info);
}

void Encoder::clear_depth(const gpu::Area& area, float depth) {
    const VkClearAttachment cleared{VK_IMAGE_ASPECT_DEPTH_BIT, 0, {.depthStencil = {depth}}};
    const VkClearRect where{.rect = rectangle(area), .layerCount = 1};
    vkCmdClearAttachments(commands_, 1, &cleared, 1, &where);
}

void Encoder::set_viewport(const gpu::Area& area) {
    const glm::vec2 size(area.size_px);
    const glm::vec2 corner(area.corner_px);
    const VkViewport viewport{corner.x, corner.y + size.y, size.x, -size.y, 0, 1};
    const VkRect2D scissor = rectangle(area);
    vkCmdSetViewport(commands_, 0, 1, &viewport);
    vkCmdSetScissor(commands_, 0, 1, &scissor);
}

void Encoder::bind(const gpu::Pipeline& pipeline, std::size_t set) {
    const auto& own = static_cast<const Pipeline&>(pipeline);
    // The pipeline goes first: lavapipe crashes on a descriptor set bound before any.
    if (std::exchange(pipeline_, &own) != &own) vkCmdBindPipeline(commands_, own.bind_point(), own.handle());
    VkDescriptorSet handle = sets_[set];
    vkCmdBindDescriptorSets(commands_, own.bind_point(), own.layout(), 0, 1, &handle, 0, nullptr);
}

void Encoder::push(std::span<const std::byte> constants) {
    if (pipeline_->pushed_stages() != 0)
        vkCmdPushConstants(commands_, pipeline_->layout(), pipeline_->pushed_stages(), 0,
                           static_cast<std::uint32_t>(constants.size()), constants.data());
}

void Encoder::dispatch(const gpu::Indirect& arguments) {
    vkCmdDispatchIndirect(commands_, native(*arguments.buffer).handle(), arguments.offset_bytes);
}

void Encoder::draw(const gpu::Draw& draw) {
    if (!draw.indices) {
        vkCmdDraw(commands_, draw.vertex_count, draw.instance_count, 0, 0);
        return;
    }
    vkCmdBindIndexBuffer(commands_, native(*draw.indices).handle(), 0, VK_INDEX_TYPE_UINT16);
    vkCmdDrawIndexed(commands_, draw.vertex_count, draw.instance_count, draw.first_index, 0, 0);
}

void Encoder::draw(const gpu::Indirect& arguments) {
    if (arguments.indices)
        vkCmdBindIndexBuffer(commands_, native(*arguments.indices).handle(), 0, VK_INDEX_TYPE_UINT16);
    (arguments.indices ? vkCmdDrawIndexedIndirect : vkCmdDrawIndirect)(
        commands_, native(*arguments.buffer).handle(), arguments.offset_bytes, 1, 0);
}

void Encoder::begin_label(const char* name) {
    const VkDebugUtilsLabelEXT label{.sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_LABEL_EXT, .pLabelName = name};
    if (begin_label_) begin_label_(commands_, &label);
}

void Encoder::end_label() {
    if (end_label_) end_label_(commands_);
}

void Encoder::reset_timestamps() {
    if (queries_) vkCmdResetQueryPool(commands_, queries_.get(), 0, max_timestamps);
}

void Encoder::write_timestamp(int index) {
    if (queries_)
        vkCmdWriteTimestamp2(commands_, VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT, queries_.get(), index);
}

bool Encoder::read_intervals(std::span<double> intervals_ms) {
    std::array<std::uint64_t, max_timestamps> ticks{};
    if (vkGetQueryPoolResults(device_.host().device, queries_.get(), 0,
                              static_cast<std::uint32_t>(intervals_ms.size() + 1), sizeof ticks, ticks.data(),
                              sizeof ticks[0], VK_QUERY_RESULT_64_BIT) != VK_SUCCESS)
        return false;
    for (std::size_t index = 0; index < intervals_ms.size(); ++index)
        intervals_ms[index] = device_.elapsed_ms(ticks[index], ticks[index + 1]);
    return true;
}

}  // namespace talus::vulkan
