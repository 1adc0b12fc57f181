#include "frame/lists.hpp"

#include "lod/factor_grid.hpp"

namespace talus {

static_assert(shader::selection_group_size == shader::tile_patches);

ListSizes::ListSizes(const FrameTechnique& technique, GroundMesh mesh, const WorldData& world)
    : tiles_bytes(sizeof(shader::ViewTile) * shader::max_view_tiles),
      patch_list_bytes(sizeof(shader::ListedPatch) * (mesh == GroundMesh::error_patches
                                                          ? shader::patch_capacity
                                                          : max_patches_across * max_patches_across)),
      counters_bytes(sizeof(shader::uint) * (shader::counter_count + shader::budget_steps)),
      indices_bytes(sizeof(std::uint16_t) * (mesh == GroundMesh::chunks
                                                 ? std::size_t{chunk_table_count} * chunk_table_stride
                                                 : grid_index_count)),
      patch_notes_bytes(technique.notes_patches() ? patch_notes_bytes_per_tile * shader::max_view_tiles
                                                  : sizeof(shader::uint)),
      importance_table_bytes(std::size_t{max_patches_across} * max_patches_across),
      reference_pages_bytes(sizeof(shader::uint) * world.layout().tile_count()),
      displacement_table_bytes(sizeof(shader::DisplacementEntry) * shader::displacement_table_size) {}

ZeroedBytes::ZeroedBytes(const FrameTechnique& technique, std::size_t tile_count)
    : split_rows(technique.mesh == GroundMesh::error_patches ? split_rows_bytes_per_tile * tile_count : 0),
      patch_notes(technique.notes_patches() ? patch_notes_bytes_per_tile * tile_count : 0),
      budget(technique.fits_budget() ? sizeof(shader::uint) * shader::budget_steps : 0) {}

std::array<shader::uint, shader::counter_count> first_counters(const FrameTechnique& technique,
                                                               GroundMesh mesh) {
    std::array<shader::uint, shader::counter_count> counters{};
    const auto for_dispatch = [&](shader::uint list, shader::uint groups_per_batch) {
        counters[list] = groups_per_batch;
        counters[list + 2] = 1;
    };
    for_dispatch(shader::candidate_list, 1);
    counters[shader::drawn_again] = counters[shader::slow_path_again] = grid_index_count;
    if (technique.path == Path::compute) {
        for_dispatch(shader::slow_path_list, shader::batch_size);
        for_dispatch(shader::band_list, shader::batch_size);
        for_dispatch(shader::drawn_list, shader::batch_size / technique.cells_per_thread());
    } else if (mesh == GroundMesh::factor_patches) {
        counters[shader::drawn_list] = 1;
    } else {
        counters[shader::slow_path_list] = grid_index_count;
        counters[shader::drawn_list] = technique.path == Path::grid ? grid_index_count : shader::batch_size;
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
        const glm::ivec3 vertices = triangle / shader::patch_triangles * shader::patch_vertices +
                                    shader::triangle_vertices(4 * block + glm::ivec2(cell % 4, cell / 4 % 4),
                                                              triangle % 2, shader::patch_side_vertices);
        for (int corner = 0; corner < 3; ++corner)
            indices.push_back(static_cast<std::uint16_t>(vertices[corner]));
    }
    return indices;
}

}  // namespace talus
