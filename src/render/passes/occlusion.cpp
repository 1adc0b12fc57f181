// Raises a horizon from the candidates, and passes on those that rise above it.
#include "render/frame.hpp"
#include "render/patch_lists.hpp"

namespace talus::render {

void cull_hidden_patches(FrameContext& frame) {
    if (!frame.technique.culls_hidden) return;
    // Made even while the eye is where nothing can be culled, so that no later frame waits for them.
    const gpu::Pipeline& raise = frame.kernel("raise_horizon");
    const gpu::Pipeline& sweep = frame.kernel("sweep_horizon");
    // A budget tests against the horizon itself.
    const gpu::Pipeline* cull = frame.technique.weighs_patches ? nullptr : &frame.kernel("cull_patches");
    if (frame.plan.constants.horizon.culls == 0) return;

    const gpu::Indirect candidates = arguments_of(frame.ground, shader::candidate_list);
    frame.commands.dispatch(raise, candidates);
    frame.commands.dispatch(sweep, {shader::horizon_sectors / 16, 1, 1});
    if (cull) frame.commands.dispatch(*cull, candidates);
}

}  // namespace talus::render
