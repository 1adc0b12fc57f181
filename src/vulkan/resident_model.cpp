#include "vulkan/resident_model.hpp"

#include <bit>

#include "core/failure.hpp"
#include "vulkan/commands.hpp"
#include "vulkan/model_bindings.hpp"
#include "vulkan/physical_devices.hpp"
#include "vulkan/picture_sampler.hpp"

namespace talus::vulkan {
namespace {

constexpr VkBufferUsageFlags model_buffer_usage =
    VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT;
constexpr std::array<std::uint8_t, 4> white_texel{0xff, 0xff, 0xff, 0xff};

void check_filtering(const HostDevice& host, VkFormat format) {
    constexpr VkFormatFeatureFlags needed = VK_FORMAT_FEATURE_SAMPLED_IMAGE_FILTER_LINEAR_BIT |
                                            VK_FORMAT_FEATURE_BLIT_SRC_BIT | VK_FORMAT_FEATURE_BLIT_DST_BIT;
    VkFormatProperties offered;
    vkGetPhysicalDeviceFormatProperties(host.physical_device, format, &offered);
    if ((offered.optimalTilingFeatures & needed) != needed)
        fail("this device cannot filter 16-bit pictures, which a displacement map needs; displace by noise");
}

/// From its first level. The image comes as a transfer's destination, and is left as its source.
void record_mip_levels(VkCommandBuffer commands, const Image& image) {
    const auto end_of = [&](std::uint32_t level) {
        const glm::ivec2 size = glm::max(image.size() >> static_cast<int>(level), 1);
        return VkOffset3D{size.x, size.y, 1};
    };
    const auto make_source = [&](std::uint32_t level) {
        transition(commands, image.handle(), use::transfer, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL,
                   use::transfer, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL,
                   {VK_IMAGE_ASPECT_COLOR_BIT, level, 1, 0, 1});
    };
    make_source(0);
    for (std::uint32_t level = 1; level < image.range().levelCount; ++level) {
        const VkImageBlit halving{{VK_IMAGE_ASPECT_COLOR_BIT, level - 1, 0, 1},
                                  {{0, 0, 0}, end_of(level - 1)},
                                  {VK_IMAGE_ASPECT_COLOR_BIT, level, 0, 1},
                                  {{0, 0, 0}, end_of(level)}};
        vkCmdBlitImage(commands, image.handle(), VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL, image.handle(),
                       VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, 1, &halving, VK_FILTER_LINEAR);
        make_source(level);
    }
}

}  // namespace

VkSampler Samplers::find(const HostDevice& host, const Sampling& sampling) {
    for (const auto& [kind, sampler] : samplers_)
        if (kind == sampling) return sampler.get();
    return samplers_.emplace_back(sampling, make_picture_sampler(host, sampling)).second.get();
}

template <class Value>
VkImageView ResidentModel::add_texture(const HostDevice& host, const Bitmap<Value>& bitmap, VkFormat format) {
    const bool is_white = bitmap.values.empty();
    if (is_white) format = VK_FORMAT_R8G8B8A8_UNORM;
    const std::span<const std::byte> texels = is_white
                                                  ? std::as_bytes(std::span<const std::uint8_t>(white_texel))
                                                  : std::as_bytes(std::span(bitmap.values));
    const std::pair<const void*, VkFormat> key(texels.data(), format);
    if (const auto found = textures_.find(key); found != textures_.end()) return found->second.image.view();
    check_filtering(host, format);
    const glm::ivec2 size = is_white ? glm::ivec2(1) : bitmap.size_px;
    check_picture_size(host.physical_device, size);
    Image image(
        host,
        {.size = size,
         .format = format,
         .usage =
             VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT,
         .mip_levels = static_cast<int>(std::bit_width(static_cast<unsigned>(std::max(size.x, size.y))))});
    return textures_.emplace(key, Texture{std::move(image), texels}).first->second.image.view();
}

ResidentModel::ResidentModel(const HostDevice& host, const SetLayout& layout, Samplers& samplers,
                             const ModelData& model)
    : vertices_(host, std::span(model.vertices).size_bytes(), model_buffer_usage),
      corners_(host, std::span(model.corners).size_bytes(), model_buffer_usage) {
    VkImageView displacement = add_texture(
        host, model.displacement_map,
        model.displacement_map.channels == 1 ? VK_FORMAT_R16_UNORM : VK_FORMAT_R16G16B16A16_UNORM);
    for (const ModelData::Run& run : model.runs) {
        const DescriptorSet& set = sets_.emplace_back(host, layout);
        set.bind(MaterialBinding::vertices, vertices_);
        set.bind(MaterialBinding::corners, corners_);
        set.bind(MaterialBinding::displacement, displacement);
        set.bind(MaterialBinding::albedo, add_texture(host, *run.material.albedo, VK_FORMAT_R8G8B8A8_SRGB));
        set.bind(MaterialBinding::normals, add_texture(host, *run.material.normal, VK_FORMAT_R8G8B8A8_UNORM));
        set.bind(MaterialBinding::sampler, samplers.find(host, run.material.sampling));
        set.bind(MaterialBinding::displacement_sampler, samplers.find(host, {}));
    }

    std::size_t end = vertices_.size_bytes() + corners_.size_bytes();
    for (auto& [key, texture] : textures_) {
        texture.offset_bytes = (end + 15) / 16 * 16;
        end = texture.offset_bytes + texture.texels.size();
    }
    staging_ = Buffer(host, end, VK_BUFFER_USAGE_TRANSFER_SRC_BIT, Residence::upload);
    std::ranges::copy(model.vertices, staging_.mapped<shader::ModelVertex>());
    std::ranges::copy(model.corners, staging_.mapped<shader::ModelCorner>(vertices_.size_bytes()));
    for (auto& [key, texture] : textures_)
        std::ranges::copy(std::exchange(texture.texels, {}),
                          staging_.mapped<std::byte>(texture.offset_bytes));
}

Buffer ResidentModel::record_upload(VkCommandBuffer commands) {
    if (!staging_.handle()) return {};
    copy_buffer(commands, staging_, 0, vertices_, vertices_.size_bytes());
    copy_buffer(commands, staging_, vertices_.size_bytes(), corners_, corners_.size_bytes());
    for (const auto& [key, texture] : textures_) {
        const Image& image = texture.image;
        transition(commands, image, {}, VK_IMAGE_LAYOUT_UNDEFINED, use::transfer,
                   VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL);
        copy_to_image(commands, staging_, image, image.copy_region(texture.offset_bytes));
        record_mip_levels(commands, image);
        transition(commands, image, use::transfer, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL, use::shaders,
                   sampled_layout);
    }
    return std::exchange(staging_, {});
}

std::size_t ResidentModel::size_bytes() const {
    std::size_t sum = vertices_.size_bytes() + corners_.size_bytes();
    for (const auto& [key, texture] : textures_) sum += texture.image.size_bytes();
    return sum;
}

std::shared_ptr<ResidentModel> ModelCache::find(HostDevice host, const SetLayout& layout,
                                                const std::shared_ptr<const ModelData>& model) {
    if (const auto found = models_.find(model); found != models_.end()) return found->second;
    if (!host.allocator) host.allocator = &blocks_;
    return models_.emplace(model, std::make_shared<ResidentModel>(host, layout, samplers_, *model))
        .first->second;
}

void ModelCache::drop_unowned() {
    std::erase_if(models_, [](const auto& entry) { return entry.first.expired(); });
}

std::size_t ModelCache::size_bytes() const {
    std::size_t sum = 0;
    for (const auto& [model, resident] : models_) sum += resident->size_bytes();
    return sum;
}

}  // namespace talus::vulkan
