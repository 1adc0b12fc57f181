#pragma once

#include <string>

#include <glm/ext/vector_uint4_sized.hpp>

#include "core/failure.hpp"
#include "core/grid.hpp"
#include "talus/appearance.hpp"

namespace talus {

using Texels = Grid<glm::u8vec4>;

/// Fails unless it is empty, or its size, channels and values go together. `name` is for the message.
template <class Value>
void check_bitmap(const Bitmap<Value>& bitmap, const std::string& name) {
    if (bitmap.values.empty()) return;
    const glm::ivec2 size = bitmap.size_px;
    if (glm::clamp(size, 1, max_bitmap_side_px) != size)
        fail("{} is {}x{} pixels; give each side from 1 to {}", name, size.x, size.y, max_bitmap_side_px);
    if (bitmap.channels < 1 || bitmap.channels > 4 ||
        bitmap.values.size() != static_cast<std::size_t>(size.x) * size.y * bitmap.channels)
        fail("{} has {} values, which do not make {}x{} pixels of 1 to 4 channels", name,
             bitmap.values.size(), size.x, size.y);
}

template <class Value>
Grid<Value> channel_of(const Bitmap<Value>& bitmap, int channel) {
    Grid<Value> values(bitmap.size_px);
    for (std::size_t i = 0; i < values.values().size(); ++i)
        values.values()[i] = bitmap.values[i * bitmap.channels + channel];
    return values;
}

/// Grey goes to all three colours, and no alpha is opaque.
Texels texels_of(const Bitmap8& bitmap);

enum class Encoding : std::uint8_t { linear, srgb };

/// To no smaller a size, of at least 2x2, with the corner pixels on each other.
Grid<std::uint8_t> stretched(const Grid<std::uint8_t>& values, glm::ivec2 size);

/// For maps that repeat. Channels are filtered apart. Alpha is always linear.
Texels resized(const Texels& texels, glm::ivec2 size, Encoding encoding);
Grid<std::uint16_t> resized(const Grid<std::uint16_t>& values, glm::ivec2 size);

}  // namespace talus
