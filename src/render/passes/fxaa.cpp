// Smooths the edges of the shaded colour.
#include "render/frame.hpp"

namespace talus::render {

void smooth_edges(FrameContext& frame) {
    if (!frame.settings.fxaa || !frame.color) return;
    frame.commands.bind("jagged", *frame.color);
    frame.color = &frame.texture("smoothed", frame.color->description());
    frame.commands.dispatch(frame.kernel("fxaa"), groups_over(frame.size_px, {16, 8}));
}

}  // namespace talus::render
