#include "frame/lists.hpp"

#include "lod/factor_grid.hpp"

namespace talus {

static_assert(gpu::selection_group_size == gpu::tile_patches);

ListSizes::ListSizes(const FrameTechnique& technique, GroundMesh mesh, const WorldData& world)
    : tiles_bytes(sizeof(gpu::ViewTile) * gpu::max_view_tiles),
      patch_list_bytes(sizeof(gpu::ListedPatch) * (mesh == GroundMesh::error_patches
                                                       ? gpu::patch_capacity
                                                       : max_patches_across * max_patches_across)),
      counters_bytes(sizeof(gpu::uint) * (gpu::counter_count + gpu::budget_steps)),
      indices_bytes(sizeof(std::uint16_t) * (mesh == GroundMesh::chunks
                                                 ? std::size_t{chunk_table_count} * chunk_table_stride
                                                 : grid_index_count)),
      patch_notes_bytes(technique.notes_patches() ? patch_notes_bytes_per_tile * gpu::max_view_tiles
                                                  : sizeof(gpu::uint)),
      importance_table_bytes(std::size_t{max_patches_across} * max_patches_across),
      reference_pages_bytes(sizeof(gpu::uint) * world.layout().tile_count()),
      displacement_table_bytes(sizeof(gpu::DisplacementEntry) * gpu::displacement_table_size) {}

ZeroedBytes::ZeroedBytes(const FrameTechnique& technique, std::size_t tile_count)
    : split_rows(technique.mesh == GroundMesh::error_patches ? split_rows_bytes_per_tile * tile_count : 0),
      patch_notes(technique.notes_patches() ? patch_notes_bytes_per_tile * tile_count : 0),
      budget(technique.fits_budget() ? sizeof(gpu::uint) * gpu::budget_steps : 0) {}

std::array<gpu::uint, gpu::counter_count> first_counters(const FrameTechnique& technique, GroundMesh mesh) {
    std::array<gpu::uint, gpu::counter_count> counters{};
    const auto for_dispatch = [&](gpu::uint list, gpu::uint groups_per_batch) {
        counters[list] = groups_per_batch;
        counters[list + 2] = 1;
    };
    for_dispatch(gpu::candidate_list, 1);
    counters[gpu::drawn_again] = counters[gpu::slow_path_again] = grid_index_count;
    if (technique.path == Path::compute) {
        for_dispatch(gpu::slow_path_list, gpu::batch_size);
        for_dispatch(gpu::band_list, gpu::batch_size);
        for_dispatch(gpu::drawn_list, gpu::batch_size / technique.cells_per_thread());
    } else if (mesh == GroundMesh::factor_patches) {
        counters[gpu::drawn_list] = 1;
    } else {
        counters[gpu::slow_path_list] = grid_index_count;
        counters[gpu::drawn_list] = technique.path == Path::grid ? grid_index_count : gpu::batch_size;
    }
    return counters;
}

std::vector<std::uint16_t> make_indices(GroundMesh mesh) {
    if (mesh == GroundMesh::chunks) return make_chunk_tables();
    // In blocks of 4x4 cells, whose 25 vertices fit the smallest vertex cache.
    std::vector<std::uint16_t> indices;
    for (int triangle = 0; indices.size() < grid_index_count; ++triangle) {
        const int cell = triangle / 2;
        const glm::ivec2 block(cell / 16 % 2, cell / 32 % 2);
        const glm::ivec3 vertices = triangle / gpu::patch_triangles * gpu::patch_vertices +
                                    gpu::triangle_vertices(4 * block + glm::ivec2(cell % 4, cell / 4 % 4),
                                                           triangle % 2, gpu::patch_side_vertices);
        for (int corner = 0; corner < 3; ++corner)
            indices.push_back(static_cast<std::uint16_t>(vertices[corner]));
    }
    return indices;
}

}  // namespace talus
