// Raises a horizon from the candidates, and passes on those that rise above it.
#include "render/frame.hpp"
#include "render/patch_lists.hpp"

namespace talus::render {
namespace {

constexpr std::size_t sector_row_bytes = sizeof(shader::uint) * shader::horizon_sectors;

/// Beside the last dispatch.
void find_holes(FrameContext& frame, const gpu::Pipeline& kernel, gpu::Buffer& rings_behind_holes) {
    const std::span<const shader::HoleTile> tiles = frame.plan.hole_tiles;
    frame.upload("hole_tiles", std::as_bytes(tiles),
                 sizeof(shader::HoleTile) * frame.world.layout().tile_count());
    frame.commands.clear(rings_behind_holes, sector_row_bytes);
    frame.commands.overlap();
    frame.commands.dispatch(kernel, {tiles.size(), 1, 1});
}

}  // namespace

void cull_hidden_patches(FrameContext& frame) {
    if (!frame.technique.culls_hidden) return;
    // Made even while the eye is where nothing can be culled, so that no later frame waits for them.
    const gpu::Pipeline& raise =
        frame.kernel("raise_horizon", {.run_length = frame.technique.patches_per_thread()});
    const gpu::Pipeline* holes = frame.technique.holed ? &frame.kernel("find_holes") : nullptr;
    const gpu::Pipeline& sweep = frame.kernel("sweep_horizon", {.holed = holes ? 1 : 0});
    // A budget tests against the horizon itself.
    const gpu::Pipeline* cull = frame.technique.weighs_patches ? nullptr : &frame.kernel("cull_patches");
    gpu::Buffer& rings_behind_holes = frame.buffer("rings_behind_holes", sector_row_bytes, Lifetime::scratch);
    if (frame.plan.constants.horizon.culls == 0) return;

    const gpu::Indirect candidates = arguments_of(frame.ground, shader::candidate_list);
    frame.commands.dispatch(raise, candidates);
    if (holes) find_holes(frame, *holes, rings_behind_holes);
    frame.commands.dispatch(sweep, {shader::horizon_sectors / 16, 1, 1});
    if (cull) frame.commands.dispatch(*cull, candidates);
}

}  // namespace talus::render
