#include "render/resident_model.hpp"

#include <bit>

#include "core/failure.hpp"
#include "render/mipmaps.hpp"

namespace talus::render {

template <class Value>
gpu::Texture* ResidentModel::add_texture(gpu::Device& device, const Jobs& jobs, const Bitmap<Value>& bitmap,
                                         gpu::Format format) {
    static constexpr std::array<std::uint8_t, 4> white{0xff, 0xff, 0xff, 0xff};
    std::span<const std::byte> texels = std::as_bytes(std::span(bitmap.values));
    gpu::TextureDescription description{.size = bitmap.size_px, .format = format};
    if (texels.empty()) {
        texels = std::as_bytes(std::span(white));
        description = {.format = gpu::Format::rgba8_unorm};
    }
    std::shared_ptr<gpu::Texture>& texture = textures_[{texels.data(), description.format}];
    if (texture) return texture.get();
    description.mip_levels = static_cast<int>(
        std::bit_width(static_cast<unsigned>(std::max(description.size.x, description.size.y))));
    texture = device.create_texture(description);
    texture->initial_contents = with_mip_levels(jobs, description, texels);
    return texture.get();
}

ResidentModel::ResidentModel(gpu::Device& device, const Jobs& jobs, const ModelData& model)
    : vertices(gpu::create_filled_buffer(device, std::as_bytes(std::span(model.vertices)))),
      corners(gpu::create_filled_buffer(device, std::as_bytes(std::span(model.corners)))) {
    if (!model.displacement_map.values.empty() && !device.capabilities().filters_16_bit_unorm)
        fail("this device cannot filter 16-bit pictures, which a displacement map needs; displace by noise");
    displacement = add_texture(
        device, jobs, model.displacement_map,
        model.displacement_map.channels == 1 ? gpu::Format::r16_unorm : gpu::Format::rgba16_unorm);
    for (const ModelData::Run& run : model.runs)
        materials.push_back({add_texture(device, jobs, *run.material.albedo, gpu::Format::rgba8_srgb),
                             add_texture(device, jobs, *run.material.normal, gpu::Format::rgba8_unorm)});
}

std::size_t ResidentModel::size_bytes() const {
    std::size_t sum = vertices->size_bytes() + corners->size_bytes();
    for (const auto& [key, texture] : textures_) sum += texture->size_bytes();
    return sum;
}

}  // namespace talus::render
