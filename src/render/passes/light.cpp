// The table of the sky's light, and the cascades of the ground's shadows. Each is made only if it has
// changed.
#include "render/frame.hpp"

namespace talus::render {
namespace {

/// True if it dispatched.
bool prepare_sky_table(FrameContext& frame) {
    gpu::Texture& table = frame.texture("sky_table", {glm::ivec2(shader::sky_table_side),
                                                      gpu::Format::rgba16_float, gpu::TextureKind::storage});
    if (frame.technique.show != Show::shaded) return false;
    frame.light.sky_table = table.weak_from_this();
    frame.light.to_sun = frame.plan.drawn().shading.to_sun;
    if (frame.last_light.sky_table.lock().get() == &table && frame.last_light.to_sun == frame.light.to_sun)
        return false;
    frame.commands.dispatch(frame.kernel("sky_table"),
                            groups_over(glm::ivec2(shader::sky_table_side), {8, 8}));
    return true;
}

/// The indices of the cascades that the texture does not hold, as sweep_shadows.hlsl takes them.
glm::uvec2 list_changed_cascades(FrameContext& frame, gpu::Texture& texels) {
    const shader::ViewConstants& constants = frame.plan.drawn();
    KeptLight& light = frame.light;
    light.cascade_texels = texels.weak_from_this();
    light.cascades = frame.plan.cascade_keys();
    const bool is_kept = frame.last_light.cascade_texels.lock().get() == &texels;
    static_assert(shader::max_cascades <= 16);
    std::uint64_t indices = 0;
    for (int index = 0; index < constants.shadows.cascade_count; ++index) {
        const int layer = constants.cascades[index].layer;
        if (is_kept && light.cascades[layer] && light.cascades[layer] == frame.last_light.cascades[layer])
            continue;
        indices |= static_cast<std::uint64_t>(index) << (4 * light.swept_cascades++);
    }
    return {static_cast<std::uint32_t>(indices), static_cast<std::uint32_t>(indices >> 32)};
}

}  // namespace

void prepare_light(FrameContext& frame) {
    if (frame.technique.casts) return;
    const bool has_new_sky = prepare_sky_table(frame);

    const CascadeSizes most = cascade_sizes(frame.world, frame.view.camera.size_px, frame.view.look,
                                            frame.settings.detail.shading_cost);
    gpu::Texture& texels =
        frame.texture("cascade_texels", {glm::ivec2(std::max(most.side, 1)), gpu::Format::r32_uint,
                                         gpu::TextureKind::storage, std::max(most.count, 1)});
    if (frame.technique.show != Show::shaded && frame.technique.show != Show::shadow) return;
    const gpu::Pipeline& sweep =
        frame.kernel("sweep_shadows", {.displaced = frame.technique.mesh_variant().displaced});
    const gpu::Pipeline& join = frame.kernel("join_shadows");
    const shader::ViewShadows& shadows = frame.plan.drawn().shadows;
    if (shadows.cascade_count == 0) return;
    const glm::uvec2 changed = list_changed_cascades(frame, texels);
    if (frame.light.swept_cascades == 0) return;
    if (has_new_sky) frame.commands.overlap();
    frame.commands.dispatch(sweep, changed, {shadows.side, frame.light.swept_cascades, 1});
    frame.commands.dispatch(join, {shadows.side / shader::sweep_threads, shadows.cascade_count, 1});
}

}  // namespace talus::render
