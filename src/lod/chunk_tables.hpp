#pragma once

// The triangles of a chunk, for each of the 16 ways in which its sides can be stitched to coarser neighbours.

#include <bit>
#include <cstdint>
#include <vector>

#include "shared/constants.hlsli"

namespace talus {

inline constexpr int chunk_table_count = 16;
/// From the start of one table to the next.
inline constexpr int chunk_table_stride = 6 * shader::chunk_cells * shader::chunk_cells;

/// A stitched side has half of its triangles.
constexpr int chunk_triangles(shader::uint stitched_sides) {
    return chunk_table_stride / 3 - std::popcount(stitched_sides) * shader::chunk_cells / 2;
}

/// Indices of a chunk's 65x65 vertices, which are numbered row by row.
std::vector<std::uint16_t> make_chunk_tables();

}  // namespace talus
