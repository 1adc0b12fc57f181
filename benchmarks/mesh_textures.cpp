#include "mesh_textures.hpp"

#include <algorithm>

#include <glm/geometric.hpp>
#include <glm/packing.hpp>
#include <glm/vec3.hpp>

#include "core/failure.hpp"
#include "vulkan/commands.hpp"

namespace talus::compare {
namespace {

using namespace vulkan;

/// From central differences, in eight bits a component as Ogre keeps its own.
Grid<std::uint32_t> packed_normals(const Grid<float>& heights_m, glm::vec2 spacing_m) {
    Grid<std::uint32_t> normals(heights_m.size());
    for (int z = 0; z < heights_m.height(); ++z) {
        for (int x = 0; x < heights_m.width(); ++x) {
            const glm::ivec2 before = glm::max(glm::ivec2(x, z) - 1, 0);
            const glm::ivec2 after = glm::min(glm::ivec2(x, z) + 1, heights_m.size() - 1);
            const glm::vec2 rise_m(heights_m(after.x, z) - heights_m(before.x, z),
                                   heights_m(x, after.y) - heights_m(x, before.y));
            const glm::vec2 slope = rise_m / (glm::vec2(after - before) * spacing_m);
            const glm::vec3 normal = glm::normalize(glm::vec3(-slope.x, 1, -slope.y));
            normals(x, z) = glm::packUnorm4x8(glm::vec4(normal * 0.5f + 0.5f, 1));
        }
    }
    return normals;
}

template <class Texel>
Image upload(const OwnDevice& device, const Grid<Texel>& texels, VkFormat format) {
    const std::int64_t most = properties(device.host().physical_device).limits.maxImageDimension2D;
    if (std::max(texels.width(), texels.height()) > most)
        fail("the world is over {} samples wide, and does not fit in one texture", most);
    Image image(device.host(),
                {texels.size(), format, VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT});
    const Buffer staging(device.host(), texels.values().size() * sizeof(Texel),
                         VK_BUFFER_USAGE_TRANSFER_SRC_BIT, Residence::upload);
    std::ranges::copy(texels.values(), staging.mapped<Texel>());

    Submission submission(device);
    VkCommandBuffer commands = submission.begin();
    constexpr VkImageLayout copy_layout = VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL;
    transition(commands, image, {}, VK_IMAGE_LAYOUT_UNDEFINED, use::transfer, copy_layout);
    const VkBufferImageCopy region = image.copy_region(0);
    vkCmdCopyBufferToImage(commands, staging.handle(), image.handle(), copy_layout, 1, &region);
    transition(commands, image, use::transfer, copy_layout, use::drawing, sampled_layout);
    submission.submit();
    submission.wait();
    return image;
}

OwnedSampler make_linear_clamp(const HostDevice& host) {
    const VkSamplerCreateInfo info{.sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
                                   .magFilter = VK_FILTER_LINEAR,
                                   .minFilter = VK_FILTER_LINEAR,
                                   .addressModeU = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
                                   .addressModeV = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE};
    return create<OwnedSampler>(host, vkCreateSampler, info, "create a sampler");
}

}  // namespace

MeshTextures::MeshTextures(const OwnDevice& device, const Grid<float>& heights_m, glm::dvec2 spacing_m)
    : heights_(upload(device, heights_m, VK_FORMAT_R32_SFLOAT)),
      normals_(upload(device, packed_normals(heights_m, spacing_m), VK_FORMAT_R8G8B8A8_UNORM)),
      sampler_(make_linear_clamp(device.host())) {}

void MeshTextures::bind_to(const DescriptorSet& set) const {
    set.bind(Binding::height_pool, heights_.view());
    set.bind(Binding::slope_pool, normals_.view());
    // lavapipe reads every sampler and constant buffer of a set, used or not.
    for (const Binding binding : {Binding::linear_clamp, Binding::repeating})
        set.bind(binding, sampler_.get());
}

}  // namespace talus::compare
