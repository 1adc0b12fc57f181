#include "terrain/material/appearance/layer_textures.hpp"

#include <bit>

#include <glm/gtc/color_space.hpp>
#include <glm/gtc/noise.hpp>

#define STB_DXT_IMPLEMENTATION
#define STB_DXT_STATIC
#include <stb_dxt.h>

#include "terrain/format/grid_codec.hpp"
#include "terrain/material/appearance/bitmaps.hpp"

namespace talus {
namespace {

constexpr int noise_side = 512;
/// How high a height map is taken to be, in repeats, if it displaces nothing.
constexpr double assumed_relief = 0.02;

Grid<std::uint16_t> bake_noise(HeightNoise noise) {
    Grid<float> sums{glm::ivec2(noise_side)};
    for (int cells = noise.cells; cells <= noise_side / 4; cells *= 2) {
        const auto scale = static_cast<float>(cells);
        for (int y = 0; y < noise_side; ++y)
            for (int x = 0; x < noise_side; ++x)
                sums(x, y) += glm::perlin(glm::vec3(glm::vec2(x, y) * scale / float{noise_side},
                                                    scale + 0.37f + noise.seed),
                                          glm::vec3(scale, scale, 289)) /
                              scale;
    }
    const auto [low, high] = std::ranges::minmax(sums.values());
    Grid<std::uint16_t> heights(sums.size());
    for (std::size_t i = 0; i < sums.values().size(); ++i)
        heights.values()[i] = static_cast<std::uint16_t>((sums.values()[i] - low) / (high - low) * 65'535);
    return heights;
}

Grid<std::uint16_t> heights_of(const LayerSettings& layer) {
    if (layer.noise) return bake_noise(*layer.noise);
    if (layer.height.values.empty()) return {{1, 1}, {32'768}};
    return channel_of(layer.height, 0);
}

/// In the OpenGL style.
Texels normals_from(const Grid<std::uint16_t>& heights, const LayerStyle& style) {
    const int side = heights.width();
    const double relief = style.displacement_m != 0 ? style.displacement_m / style.size_m : assumed_relief;
    const auto at = [&](int x, int y) {
        return heights((x + side) % side, (y + side) % side) * relief * side / (2 * 65'535);
    };
    Texels normals(heights.size());
    for (int y = 0; y < side; ++y)
        for (int x = 0; x < side; ++x)
            normals(x, y) = glm::dvec4(
                glm::normalize(glm::dvec3(at(x - 1, y) - at(x + 1, y), at(x, y + 1) - at(x, y - 1), 1)) *
                        127.0 +
                    128.5,
                0);
    return normals;
}

std::vector<std::byte> compress_with_mips(Texels texels, Encoding encoding) {
    std::vector<std::byte> bytes;
    while (true) {
        for (int y = 0; y < texels.height(); y += 4) {
            for (int x = 0; x < texels.width(); x += 4) {
                std::array<glm::u8vec4, 16> block{};
                for (int texel = 0; texel < 16; ++texel)
                    block[texel] = texels.clamped(x + texel % 4, y + texel / 4);
                std::array<unsigned char, 16> packed{};
                stb_compress_dxt_block(packed.data(), &block[0].r, 1, STB_DXT_NORMAL);
                for (const unsigned char byte : packed) bytes.push_back(std::byte{byte});
            }
        }
        if (texels.width() == 1) return bytes;
        texels = resized(texels, texels.size() / 2, encoding);
    }
}

}  // namespace

int texture_side_for(const LayerSettings& layer) {
    const glm::ivec2 size = glm::max(glm::max(layer.albedo.size_px, layer.normal.size_px),
                                     glm::max(layer.roughness.size_px, layer.height.size_px));
    const int side = std::min(std::max({size.x, size.y, layer.noise ? noise_side : 4}), max_texture_side_px);
    return static_cast<int>(std::bit_ceil(static_cast<unsigned>(side)));
}

BakedLayer bake_layer(const LayerSettings& layer, int texture_side, double detail_spacing_m) {
    const glm::ivec2 size(texture_side);
    const auto or_white = [](const Bitmap8& map) {
        return map.values.empty() ? Texels({1, 1}, {glm::u8vec4(255)}) : texels_of(map);
    };
    const Grid<std::uint16_t> given_heights = heights_of(layer);
    const Grid<std::uint16_t> heights = resized(given_heights, size);
    const bool has_normals = !layer.normal.values.empty();
    const Texels normals = has_normals ? resized(texels_of(layer.normal), size, Encoding::linear)
                                       : normals_from(heights, layer.style);
    Texels first = resized(or_white(layer.albedo), size, Encoding::srgb);
    Texels second = resized(or_white(layer.roughness), size, Encoding::linear);
    for (std::size_t i = 0; i < first.values().size(); ++i) {
        const glm::u8vec4 normal = normals.values()[i];
        first.values()[i].a = static_cast<std::uint8_t>(heights.values()[i] >> 8);
        second.values()[i] = {second.values()[i].r,
                              has_normals && layer.normal_is_directx ? 255 - normal.g : normal.g, 0,
                              normal.r};
    }

    glm::dvec4 mean(0);
    const Texels small = resized(first, {4, 4}, Encoding::srgb);
    for (const glm::u8vec4 texel : small.values())
        mean += glm::convertSRGBToLinear(glm::dvec4(texel) / 255.0) / 16.0;
    mean = glm::min(mean, 1.0);
    // GCC 12 destroys a nested initialiser twice if a later one throws.
    BakedLayer baked{{{layer.name, layer.style}, layer.control.has_value(), mean, mean.a}};
    baked.textures[0] = compress_with_mips(std::move(first), Encoding::srgb);
    baked.textures[1] = compress_with_mips(std::move(second), Encoding::linear);
    if (layer.style.displacement_m == 0) return baked;

    // Texels that are finer than the lattice would alias on it.
    const int side = std::min({std::max(given_heights.width(), given_heights.height()), max_texture_side_px,
                               static_cast<int>(std::ceil(layer.style.size_m / detail_spacing_m))});
    const Grid<std::uint16_t> coarse = resized(given_heights, glm::ivec2(side));
    const Grid<std::int32_t> displacement(coarse.size(), {coarse.values().begin(), coarse.values().end()});
    baked.record.displacement_side = side;
    baked.displacement = encode_grids({&displacement, 1});
    return baked;
}

}  // namespace talus
