// Brings deferred shading's colour and depth into the host's pass.
#include "render/frame.hpp"

namespace talus::render {

void composite(FrameContext& frame) {
    const Technique& technique = frame.technique;
    if (frame.host.targets) return;
    if (frame.color) {
        frame.commands.bind("color_target", *frame.color);
        frame.draw_full_screen(frame.shaders.find("composite_pixel"), technique.depths_variant());
    } else if (technique.shading == Shading::deferred) {
        const shader::Variant variant = technique.with_shading({}, technique.shown_beneath());
        frame.draw_full_screen(
            frame.shaders.find_for_ground("shaded_composite_pixel", variant, technique.has_water), variant);
    }
}

}  // namespace talus::render
