#pragma once

#include <cstddef>
#include <cstring>

namespace talus {

constexpr std::size_t aligned(std::size_t bytes, std::size_t alignment_bytes) {
    return (bytes + alignment_bytes - 1) / alignment_bytes * alignment_bytes;
}

/// From rows that follow each other to rows that start `pitch_bytes` apart.
inline void copy_rows(const void* from, std::size_t row_bytes, std::size_t rows, std::byte* to,
                      std::size_t pitch_bytes) {
    if (pitch_bytes == row_bytes) {
        std::memcpy(to, from, row_bytes * rows);
        return;
    }
    for (std::size_t row = 0; row < rows; ++row)
        std::memcpy(to + row * pitch_bytes, static_cast<const std::byte*>(from) + row * row_bytes, row_bytes);
}

}  // namespace talus
