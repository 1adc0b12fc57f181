// Brings back the contrast of fine detail, which anti-aliasing and upscaling soften.
#include "render/frame.hpp"

namespace talus::render {

void sharpen(FrameContext& frame) {
    if (frame.settings.sharpen == 0 || !frame.color) return;
    frame.upload_constants("Sharpening", glm::vec4(static_cast<float>(frame.settings.sharpen)));
    frame.commands.bind("soft", *frame.color);
    frame.write_color("sharpened", frame.shaders.find("sharpen"));
}

}  // namespace talus::render
