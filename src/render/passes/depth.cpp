// Draws the depth of the ground, for deferred shading.
#include "render/frame.hpp"
#include "render/patch_lists.hpp"

namespace talus::render {

void draw_ground_depth(FrameContext& frame) {
    // Selection may have had a camera of its own. Every pass from here on takes the view's.
    if (const auto& constants = frame.plan.drawing_constants)
        frame.commands.bind("View", frame.upload_constants("drawing_view", *constants));
    if (frame.technique.shading == Shading::deferred) draw_depth(frame, frame.ground);
}

}  // namespace talus::render
