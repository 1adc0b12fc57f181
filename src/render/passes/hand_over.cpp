// The ground's counts go to the CPU, and the view's images to the host's shaders.
#include "render/frame.hpp"

namespace talus::render {

void hand_over(FrameContext& frame) {
    frame.report_counters(*frame.ground.counters, CounterBlock::ground);
    for (gpu::Texture* image :
         {frame.images.albedo_roughness, frame.images.normal_layer, frame.images.motion_px})
        if (image) frame.commands.expose(*image);
}

}  // namespace talus::render
