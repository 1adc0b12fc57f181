// Water has lists of its own, which are drawn as the ground's are.
#include "render/frame.hpp"
#include "render/patch_lists.hpp"

namespace talus::render {

void prepare_water(FrameContext& frame) {
    if (!frame.technique.has_water || !frame.view.water) return;
    frame.commands.bind("water_bed", frame.shared.water_bed(frame.view.water->data()->bed));
    const std::span<const shader::ViewTile> tiles = frame.scenery.water.tiles;
    start_lists(frame, frame.water, tiles);
    const glm::ivec3 groups(1, shader::tile_patches, tiles.size());
    if (frame.settings.detail.max_triangles != 0) {
        frame.commands.dispatch(frame.kernel("list_water_patches", {.budgeted = 1}), groups);
        frame.commands.dispatch(frame.kernel("fit_budget", {.draws_water = 1}), {1, 1, 1});
    }
    frame.commands.dispatch(frame.kernel("list_water_patches"), groups);
    if (frame.technique.shading == Shading::deferred) draw_depth(frame, frame.water);
    frame.report_counters(*frame.water.counters, CounterBlock::water);
    bind_lists(frame, frame.ground);
}

}  // namespace talus::render
