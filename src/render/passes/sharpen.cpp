// Brings back the contrast of fine detail, which anti-aliasing and upscaling soften.
#include "render/frame.hpp"

namespace talus::render {

void sharpen(FrameContext& frame) {
    if (frame.settings.sharpen == 0 || !frame.color) return;
    frame.upload_constants("Sharpening", glm::vec4(static_cast<float>(frame.settings.sharpen)));
    frame.commands.bind("soft", *frame.color);
    frame.color = &frame.texture("sharpened", frame.color->description());
    frame.commands.dispatch(frame.kernel("sharpen"), groups_over(frame.size_px, {16, 8}));
}

}  // namespace talus::render
