#include "vulkan/canvas.hpp"

#include <cmath>
#include <cstring>

#include "base/parallel.hpp"
#include "vulkan/commands.hpp"

namespace talus::vulkan {
namespace {

void convert_row(const Camera& camera, DepthKind kind, int row, const float* depth, float* distance_m) {
    const double near_m = static_cast<float>(camera.near_m);  // As the GPU had it.
    const glm::dvec2 per_px = kind == DepthKind::ray ? 1.0 / camera.focal_px : glm::dvec2(0);
    const double down = (row + 0.5 - camera.centre_px.y) * per_px.y;
    for (int x = 0; x < camera.size_px.x; ++x) {
        const double across = (x + 0.5 - camera.centre_px.x) * per_px.x;
        distance_m[x] =
            depth[x] > 0
                ? static_cast<float>(near_m * std::sqrt(1 + down * down + across * across) / depth[x])
                : 0;
    }
}

}  // namespace

Canvas::Canvas(const HostDevice& host, glm::ivec2 size_px, VkSampleCountFlagBits samples)
    : color_(host,
             {size_px, color_format, VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT}),
      depth_(host,
             {size_px, depth_format,
              VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT, 0, samples}),
      readback_(host, 2 * plane_bytes(), VK_BUFFER_USAGE_TRANSFER_DST_BIT, Residence::readback) {
    if (samples != VK_SAMPLE_COUNT_1_BIT)
        color_samples_.emplace(
            host, ImageSettings{size_px, color_format, VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT, 0, samples});
}

void Canvas::begin_pass(VkCommandBuffer commands) const {
    const auto attach = [&](const Image& image, Use as) {
        transition(commands, image, use::transfer | as, VK_IMAGE_LAYOUT_UNDEFINED, as,
                   VK_IMAGE_LAYOUT_ATTACHMENT_OPTIMAL);
    };
    attach(color_, use::color_attachment);
    attach(depth_, use::depth_attachment);
    if (color_samples_) {
        attach(*color_samples_, use::color_attachment);
        vulkan::begin_pass(commands, &*color_samples_, depth_, &color_);
    } else {
        vulkan::begin_pass(commands, &color_, depth_);
    }
}

void Canvas::record_readback(VkCommandBuffer commands) const {
    const auto copy = [&](const Image& image, Use before, std::size_t offset) {
        transition(commands, image, before, VK_IMAGE_LAYOUT_ATTACHMENT_OPTIMAL, use::transfer,
                   VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL);
        const VkBufferImageCopy region = image.copy_region(offset);
        vkCmdCopyImageToBuffer(commands, image.handle(), VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL,
                               readback_.handle(), 1, &region);
    };
    copy(color_, use::color_attachment, 0);
    if (!color_samples_) copy(depth_, use::depth_attachment, plane_bytes());
    barrier(commands, use::transfer, use::host_read);
}

void Canvas::read(const Camera& camera, DepthKind kind, Picture& picture) const {
    picture.size_px = size_px();
    picture.depth_kind = kind;
    picture.color.resize(plane_bytes());
    picture.distance_m.resize(color_samples_ ? 0 : pixel_count());
    // Few enough parts that starting their threads costs less than it saves.
    const int parts = std::clamp(static_cast<int>(pixel_count() >> 18), 1, 8);
    parallel_for(parts, [&](int part) {
        const std::size_t width = size_px().x;
        for (int row = size_px().y * part / parts; row < size_px().y * (part + 1) / parts; ++row) {
            std::memcpy(&picture.color[4 * width * row], readback_.mapped<std::byte>(4 * width * row),
                        4 * width);
            if (!color_samples_)
                convert_row(camera, kind, row, readback_.mapped<float>(plane_bytes()) + width * row,
                            &picture.distance_m[width * row]);
        }
    });
}

}  // namespace talus::vulkan
