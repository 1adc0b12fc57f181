// The table of the sky's light, and the cascades of the ground's shadows.
#include "render/frame.hpp"

namespace talus::render {

void prepare_light(FrameContext& frame) {
    if (frame.technique.casts) return;
    const Show show = frame.technique.show;
    frame.texture("sky_table",
                  {glm::ivec2(shader::sky_table_side), gpu::Format::rgba16_float, gpu::TextureKind::storage});
    if (show == Show::shaded)
        frame.commands.dispatch(frame.kernel("sky_table"),
                                groups_over(glm::ivec2(shader::sky_table_side), {8, 8}));

    const CascadeSizes most = cascade_sizes(frame.world, frame.view.camera.size_px, frame.view.look,
                                            frame.settings.detail.shading_cost);
    frame.texture("cascade_texels", {glm::ivec2(std::max(most.side, 1)), gpu::Format::r32_uint,
                                     gpu::TextureKind::storage, std::max(most.count, 1)});
    if (show != Show::shaded && show != Show::shadow) return;
    const gpu::Pipeline& sweep =
        frame.kernel("sweep_shadows", {.displaced = frame.technique.mesh_variant().displaced});
    const gpu::Pipeline& join = frame.kernel("join_shadows");
    const shader::ViewShadows& shadows = frame.plan.drawn().shadows;
    if (shadows.cascade_count == 0) return;
    frame.commands.dispatch(sweep, {shadows.side, shadows.cascade_count, 1});
    frame.commands.dispatch(join, {shadows.side / shader::sweep_threads, shadows.cascade_count, 1});
}

}  // namespace talus::render
