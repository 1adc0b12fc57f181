// From the view's tiles to the list of patches, or to the candidates for occlusion culling.
#include "render/frame.hpp"
#include "render/patch_lists.hpp"

namespace talus::render {
namespace {

void select_factor_patches(FrameContext& frame) {
    const shader::ViewConstants& constants = frame.plan.constants;
    const int across = shader::tile_cells / std::max(constants.factor_rules.cells, 1);
    frame.commands.dispatch(
        frame.kernel("list_factor_patches"),
        {(across * across - 1) / shader::selection_group_size + 1, constants.geometry.tile_count, 1});
    frame.commands.dispatch(frame.kernel("fit_budget"), {1, 1, 1});
}

void select_error_patches(FrameContext& frame) {
    const Technique& technique = frame.technique;
    const shader::uint tile_count = tiles_to_allow_for(frame.plan.tiles);
    const auto zeros_for_tiles = [&](std::string_view name, std::size_t words_per_tile) {
        const std::size_t tile_bytes = sizeof(shader::uint) * words_per_tile;
        frame.commands.clear(
            frame.buffer(name, std::max<std::size_t>(tile_bytes * tile_count, 4), Lifetime::scratch),
            tile_bytes * frame.plan.tiles.size());
    };
    constexpr std::size_t patches_per_tile = std::size_t{shader::tile_patches} * shader::tile_patches;
    zeros_for_tiles("split_rows", shader::tile_patches);
    zeros_for_tiles("patch_notes", technique.weighs_patches ? patches_per_tile : 0);
    frame.buffer("quadrant_notes", 4 * sizeof(std::uint16_t) * patches_per_tile * tile_count,
                 Lifetime::scratch);

    const bool culls = frame.plan.constants.horizon.culls != 0;
    frame.buffer("candidates",
                 sizeof(shader::Candidate) * (technique.culls_hidden ? shader::candidate_capacity : 1),
                 Lifetime::scratch);
    constexpr std::size_t horizon_bytes =
        sizeof(shader::uint) * shader::horizon_rings * shader::horizon_sectors;
    frame.commands.clear(frame.buffer("horizon_slopes", horizon_bytes, Lifetime::scratch),
                         culls ? horizon_bytes : 0);

    frame.commands.dispatch(frame.kernel("split_patches", technique.selection_variant()),
                            groups_for_patches(frame));
    // Under a budget the list is made later, but the horizon is still raised by these patches.
    if (technique.weighs_patches && !technique.culls_hidden) return;
    const gpu::Pipeline& list = frame.kernel("list_patches", technique.selection_variant());
    if (culls || !technique.weighs_patches) frame.commands.dispatch(list, groups_for_patches(frame));
}

}  // namespace

void select_patches(FrameContext& frame) {
    start_lists(frame, frame.ground, frame.plan.tiles);
    if (frame.technique.mesh == GroundMesh::error_patches) select_error_patches(frame);
    if (frame.technique.mesh == GroundMesh::factor_patches) select_factor_patches(frame);
}

}  // namespace talus::render
