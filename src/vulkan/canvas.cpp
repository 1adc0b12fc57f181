#include "vulkan/canvas.hpp"

#include <cmath>

#include "base/parallel.hpp"
#include "vulkan/commands.hpp"

namespace talus::vulkan {

Canvas::Canvas(const HostDevice& host, glm::ivec2 size_px)
    : color_(host,
             {size_px, color_format, VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT}),
      depth_(host, {size_px, depth_format,
                    VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT}),
      readback_(host, 2 * plane_bytes(), VK_BUFFER_USAGE_TRANSFER_DST_BIT, Residence::readback) {}

void Canvas::begin_pass(VkCommandBuffer commands) const {
    transition(commands, color_, use::transfer | use::color_attachment, VK_IMAGE_LAYOUT_UNDEFINED,
               use::color_attachment, VK_IMAGE_LAYOUT_ATTACHMENT_OPTIMAL);
    transition(commands, depth_, use::transfer | use::depth_attachment, VK_IMAGE_LAYOUT_UNDEFINED,
               use::depth_attachment, VK_IMAGE_LAYOUT_ATTACHMENT_OPTIMAL);
    vulkan::begin_pass(commands, &color_, depth_);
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
    copy(depth_, use::depth_attachment, plane_bytes());
    barrier(commands, use::transfer, use::host_read);
}

Picture Canvas::read(const Camera& camera) const {
    const auto* color = readback_.mapped<const std::uint8_t>();
    const auto* depth = readback_.mapped<const float>(plane_bytes());
    Picture picture{
        size_px(), {color, color + plane_bytes()}, std::vector<float>(plane_bytes() / sizeof(float))};
    const double near_m = static_cast<float>(camera.near_m);  // As the GPU had it.
    parallel_for(size_px().y, [&](int y) {
        for (int x = 0; x < size_px().x; ++x) {
            const std::size_t index = static_cast<std::size_t>(y) * size_px().x + x;
            const glm::dvec2 on_plane = (glm::dvec2(x, y) + 0.5 - camera.centre_px) / camera.focal_px;
            const double ray_length = std::sqrt(1 + on_plane.x * on_plane.x + on_plane.y * on_plane.y);
            if (depth[index] > 0)
                picture.distance_m[index] = static_cast<float>(near_m / depth[index] * ray_length);
        }
    });
    return picture;
}

}  // namespace talus::vulkan
