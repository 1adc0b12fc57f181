#include "lod/chunk_tables.hpp"

namespace talus {
namespace {

constexpr int row_vertices = shader::chunk_cells + 1;
/// Cells go in strips this wide, so that the row before is still in the smallest vertex cache.
constexpr int strip_cells = 8;

int stitched_vertex(int vertex, shader::uint sides) {
    glm::ivec2 corner(vertex % row_vertices, vertex / row_vertices);
    const shader::uint row =
        (corner.y == 0 ? shader::side_north : 0) | (corner.y == shader::chunk_cells ? shader::side_south : 0);
    const shader::uint column =
        (corner.x == 0 ? shader::side_west : 0) | (corner.x == shader::chunk_cells ? shader::side_east : 0);
    if ((row & sides) != 0) corner.x &= ~1;
    if ((column & sides) != 0) corner.y &= ~1;
    return corner.y * row_vertices + corner.x;
}

}  // namespace

std::vector<std::uint16_t> make_chunk_tables() {
    std::vector<std::uint16_t> indices;
    for (shader::uint sides = 0; sides < chunk_table_count; ++sides) {
        for (int triangle = 0; triangle < chunk_triangles(0); ++triangle) {
            const int row = triangle / (2 * strip_cells);
            const glm::ivec2 cell(row / shader::chunk_cells * strip_cells + triangle / 2 % strip_cells,
                                  row % shader::chunk_cells);
            glm::ivec3 at = shader::triangle_vertices(cell, triangle % 2, row_vertices);
            for (int corner = 0; corner < 3; ++corner) at[corner] = stitched_vertex(at[corner], sides);
            if (at.x == at.y || at.y == at.z || at.z == at.x) continue;
            for (int corner = 0; corner < 3; ++corner)
                indices.push_back(static_cast<std::uint16_t>(at[corner]));
        }
        indices.resize(std::size_t{sides + 1} * chunk_table_stride);
    }
    return indices;
}

}  // namespace talus
