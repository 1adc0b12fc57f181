// Displacement is a heightfield on its lattice, so it is measured with the functions that measure the
// samples.
#include "terrain/model/displacement_errors.hpp"

#include "terrain/model/patch_records.hpp"

namespace talus {
namespace {

constexpr int top_above = shader::displacement_error_levels - 1;
static_assert(top_above <= reference_depth, "every level is measured against the lattice itself");

/// The tile and its apron as a small map of their own, whose patches line up with the tile's.
struct SmallMap {
    SmallMap(glm::ivec2 position, glm::ivec2 last_point, std::span<const float> rise_m, float step_m)
        : corner(glm::min(position, 1) * (shader::patch_cells << top_above)) {
        const GridRect points = displacement_points(position);
        const glm::ivec2 origin = position * shader::tile_cells - corner;
        const GridRect held = points.within(last_point + 1).moved(-origin);
        codes = Band<std::int32_t>(held.end, held);
        for (int z = held.first.y; z < held.end.y; ++z) {
            const float* row = &rise_m[static_cast<std::size_t>(z - held.first.y) * points.size().x];
            std::transform(row, row + held.size().x, &codes(held.first.x, z),
                           [&](float rise) { return static_cast<std::int32_t>(rise / step_m); });
        }
    }

    /// The tile's own, of those that are on the map.
    GridRect patches(const TileLayout& layout, int above) const {
        const glm::ivec2 first = (corner >> above) / shader::patch_cells;
        return GridRect{first, first + (shader::tile_patches >> above)}.within(layout.patches(above));
    }

    glm::ivec2 corner;  ///< Of the tile.
    Band<std::int32_t> codes;
};

}  // namespace

void measure_displacement(glm::ivec2 position, glm::ivec2 last_point, std::span<const float> rise_m,
                          std::span<shader::DisplacementError> errors) {
    std::ranges::fill(errors, shader::DisplacementError{});
    float most_m = 0;
    for (const float rise : rise_m) most_m = std::max(most_m, std::abs(rise));
    const float step_m = most_m * 0x1p-20f;
    if (!std::isnormal(step_m)) return;
    // Quantising moves both a vertex and the surface by up to a step.
    const auto in_metres = [&](double codes) { return static_cast<float>((codes + 2) * step_m); };

    const SmallMap map(position, last_point, rise_m, step_m);
    const TileLayout layout(map.codes.size());
    const GridRect finest = map.patches(layout, 0);
    PatchTable records(layout.patches(0), finest);
    for (int z = finest.first.y; z < finest.end.y; ++z)
        measure_finest(map.codes, finest.first.x, finest.end.x, z, records);
    finest.for_each([&](glm::ivec2 at) {
        const float own_m = in_metres(records(at.x, at.y).own_error);
        // Below the lattice, stitched triangles miss by half of a cell's error, and children by a quarter.
        errors[shader::displacement_error_index(0, at - finest.first)] = {own_m, own_m / 2};
    });

    for (int above = 1; above <= top_above; ++above) {
        const GridRect patches = map.patches(layout, above);
        patches.for_each([&](glm::ivec2 at) {
            const MeshError own =
                measure_mesh_error(layout, above, at, cells_measured({at, at + 1}), {map.codes, records});
            const glm::ivec2 patch = at - patches.first;
            float children_m = 0;
            GridRect{patch, patch + 1}.scaled(2).for_each([&](glm::ivec2 child) {
                const shader::DisplacementError& error =
                    errors[shader::displacement_error_index(above - 1, child)];
                children_m = std::max({children_m, error.own_m, error.children_m});
            });
            errors[shader::displacement_error_index(above, patch)] = {
                in_metres(std::ranges::max(own.quadrants)), static_cast<float>(children_m * error_growth)};
        });
    }
}

}  // namespace talus
