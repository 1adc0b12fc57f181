#include "terrain/material/appearance/bitmaps.hpp"

#define STB_IMAGE_RESIZE_IMPLEMENTATION
#define STB_IMAGE_RESIZE_STATIC
#include <stb_image_resize.h>

namespace talus {
namespace {

template <class Texel>
Grid<Texel> resize(const Grid<Texel>& from, glm::ivec2 size, int channels, Encoding encoding) {
    if (size == from.size()) return from;
    Grid<Texel> to(size);
    constexpr stbir_edge edge = STBIR_EDGE_WRAP;
    // A tent never overshoots, so heights keep their range.
    if (stbir_resize(from.values().data(), from.width(), from.height(), 0, to.values().data(), size.x, size.y,
                     0, sizeof(Texel) == 2 ? STBIR_TYPE_UINT16 : STBIR_TYPE_UINT8, channels,
                     channels == 4 ? 3 : STBIR_ALPHA_CHANNEL_NONE, STBIR_FLAG_ALPHA_PREMULTIPLIED, edge, edge,
                     STBIR_FILTER_TRIANGLE, STBIR_FILTER_TRIANGLE,
                     encoding == Encoding::srgb ? STBIR_COLORSPACE_SRGB : STBIR_COLORSPACE_LINEAR,
                     nullptr) == 0)
        throw std::bad_alloc();
    return to;
}

}  // namespace

Texels texels_of(const Bitmap8& bitmap) {
    Texels texels(bitmap.size_px);
    const std::size_t step = bitmap.channels < 3 ? 0 : 1;
    for (std::size_t i = 0; i < texels.values().size(); ++i) {
        const std::uint8_t* pixel = &bitmap.values[i * bitmap.channels];
        texels.values()[i] = {pixel[0], pixel[step], pixel[2 * step],
                              bitmap.channels % 2 == 0 ? pixel[bitmap.channels - 1] : 255};
    }
    return texels;
}

Texels resized(const Texels& texels, glm::ivec2 size, Encoding encoding) {
    return resize(texels, size, 4, encoding);
}

Grid<std::uint8_t> stretched(const Grid<std::uint8_t>& values, glm::ivec2 size) {
    if (size == values.size()) return values;
    Grid<std::uint8_t> larger(size);
    for (int y = 0; y < size.y; ++y) {
        for (int x = 0; x < size.x; ++x) {
            const glm::dvec2 place = glm::dvec2(x, y) * glm::dvec2(values.size() - 1) / glm::dvec2(size - 1);
            const glm::ivec2 at = place;
            const auto row = [&](int z) {
                return std::lerp(values.clamped(at.x, z), values.clamped(at.x + 1, z), place.x - at.x);
            };
            larger(x, y) =
                static_cast<std::uint8_t>(std::lround(std::lerp(row(at.y), row(at.y + 1), place.y - at.y)));
        }
    }
    return larger;
}

Grid<std::uint16_t> resized(const Grid<std::uint16_t>& values, glm::ivec2 size) {
    return resize(values, size, 1, Encoding::linear);
}

}  // namespace talus
