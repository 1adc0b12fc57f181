// Motion vectors, from the depths alone.
#include "render/frame.hpp"

namespace talus::render {

void find_motion(FrameContext& frame) {
    if (!frame.settings.motion_vectors || frame.technique.casts) return;
    frame.images.motion_px =
        &frame.texture("motion_target", {frame.size_px, gpu::Format::rg32_float, gpu::TextureKind::storage});
    frame.commands.dispatch(frame.kernel("motion", frame.technique.depths_variant()),
                            groups_over(frame.size_px, {16, 8}));
}

}  // namespace talus::render
