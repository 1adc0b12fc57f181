// Smooths the edges of the shaded colour.
#include "render/frame.hpp"

namespace talus::render {

void smooth_edges(FrameContext& frame) {
    if (!frame.settings.fxaa || !frame.color) return;
    frame.commands.bind("jagged", *frame.color);
    frame.write_color("smoothed", frame.shaders.find("fxaa"));
}

}  // namespace talus::render
