#pragma once

#include <array>
#include <vector>

#include "frame/technique.hpp"
#include "lod/chunk_selection.hpp"
#include "lod/chunk_tables.hpp"
#include "shared/work_lists.hlsli"

namespace talus {

inline constexpr std::size_t grid_index_count = std::size_t{shader::batch_size} * shader::patch_triangles * 3;

inline constexpr std::size_t split_rows_bytes_per_tile = sizeof(shader::uint) * shader::tile_patches;
inline constexpr std::size_t patch_notes_bytes_per_tile = split_rows_bytes_per_tile * shader::tile_patches;

/// Of the buffers that a view's patches are selected in. One that the technique does not use is tiny.
struct ListSizes {
    ListSizes(const FrameTechnique& technique, GroundMesh mesh, const WorldData& world);

    std::size_t tiles_bytes;
    std::size_t patch_list_bytes;
    std::size_t counters_bytes;
    std::size_t indices_bytes;
    std::size_t split_rows_bytes = split_rows_bytes_per_tile * shader::max_view_tiles;
    std::size_t patch_notes_bytes;
    std::size_t importance_table_bytes;
    std::size_t reference_pages_bytes;
    std::size_t displacement_table_bytes;
};

/// How much of each buffer must be 0 when a frame starts.
struct ZeroedBytes {
    ZeroedBytes(const FrameTechnique& technique, std::size_t tile_count);

    std::size_t split_rows;
    std::size_t patch_notes;
    std::size_t budget;  ///< After the counters.
};

/// Empty lists, whose arguments lack only the number of batches.
std::array<shader::uint, shader::counter_count> first_counters(const FrameTechnique& technique,
                                                               GroundMesh mesh);

/// Of a batch of patches, or the chunks' tables.
std::vector<std::uint16_t> make_indices(GroundMesh mesh);

struct ChunkDraw {
    int index_count;
    shader::uint first_index;
    int instance_count;
    int first_instance;
};

/// One for each table that any chunk takes.
void for_each_chunk_draw(const ChosenChunks& chunks, const auto& draw) {
    int first = 0;
    for (shader::uint sides = 0; sides < chunk_table_count; ++sides) {
        const int count = chunks.by_table[sides];
        if (count > 0) draw(ChunkDraw{3 * chunk_triangles(sides), sides * chunk_table_stride, count, first});
        first += count;
    }
}

}  // namespace talus
