#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "core/grid.hpp"

namespace talus {

/// Losslessly compresses a few grids of integers into one chunk. docs/reference/file-format.md has the bytes.
std::vector<std::byte> encode_grids(std::span<const Grid<std::int32_t>> grids);

/// Fills grids that already have their sizes. False if the chunk does not hold exactly such grids. It may
/// lack the last `optional_count`, which are then left empty.
[[nodiscard]] bool decode_grids(std::span<const std::byte> chunk, std::span<Grid<std::int32_t>> grids,
                                std::size_t optional_count = 0);

}  // namespace talus
