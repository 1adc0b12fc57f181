#include "render/layer_textures.hpp"

#include <bit>

#include "render/block_decoding.hpp"

namespace talus::render {
namespace {

void append_decoded(std::span<const std::byte> levels, int side, std::vector<std::byte>& texels) {
    for (; side > 0; side /= 2) {
        const std::size_t count = static_cast<std::size_t>(side) * side;
        texels.resize(texels.size() + sizeof(glm::u8vec4) * count);
        decode_bc3(levels.first(block_bytes(side)), side,
                   {reinterpret_cast<glm::u8vec4*>(texels.data() + texels.size()) - count, count});
        levels = levels.subspan(block_bytes(side));
    }
}

/// A world stores each layer's albedo and then its normals, with all their mip levels, in BC3.
std::shared_ptr<gpu::Texture> load_maps(gpu::Device& device, const Jobs& jobs,
                                        const AppearanceData& appearance, int map, gpu::Format compressed,
                                        gpu::Format decoded) {
    const int layers = static_cast<int>(appearance.layers().size());
    if (layers == 0) return device.create_texture({.format = decoded, .array_layers = 1});
    const int side = appearance.materials().texture_side;
    const bool stays_compressed = device.capabilities().has_block_compression;
    std::shared_ptr<gpu::Texture> maps =
        device.create_texture({.size = glm::ivec2(side),
                               .format = stays_compressed ? compressed : decoded,
                               .array_layers = layers,
                               .mip_levels = std::countr_zero(static_cast<unsigned>(side)) + 1});
    std::vector<std::byte>& contents = maps->initial_contents;
    std::vector<std::vector<std::byte>> by_layer(layers);
    parallel_for(jobs, layers, [&](int layer) {
        std::vector<std::byte> levels = appearance.read_texture(2 * layer + map);
        if (stays_compressed) {
            by_layer[layer] = std::move(levels);
        } else {
            append_decoded(levels, side, by_layer[layer]);
        }
    });
    contents.reserve(by_layer.front().size() * layers);
    for (const std::vector<std::byte>& levels : by_layer)
        contents.insert(contents.end(), levels.begin(), levels.end());
    return maps;
}

}  // namespace

LayerTextures::LayerTextures(gpu::Device& device, const Jobs& jobs, const AppearanceData& appearance)
    : albedo(load_maps(device, jobs, appearance, 0, gpu::Format::bc3_srgb, gpu::Format::rgba8_srgb)),
      normals(load_maps(device, jobs, appearance, 1, gpu::Format::bc3_unorm, gpu::Format::rgba8_unorm)) {}

}  // namespace talus::render
