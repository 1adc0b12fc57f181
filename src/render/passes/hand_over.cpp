// The ground's counts go to the CPU, the view's images to the host's shaders, and its depth to the host's
// buffer.
#include "render/frame.hpp"

namespace talus::render {
namespace {

void fill_depth_buffer(FrameContext& frame, void* depth_buffer) {
    const gpu::Format format = frame.device.format_of(frame.settings.attachments.depth_format);
    const std::size_t row_bytes =
        aligned(sizeof(shader::uint) * frame.size_px.x, frame.device.capabilities().row_alignment_bytes);
    gpu::Buffer& packed = frame.buffer("packed_depth", row_bytes * frame.size_px.y, Lifetime::scratch);
    const glm::uvec2 rows(row_bytes / sizeof(shader::uint), format == gpu::Format::depth24_stencil8 ? 1 : 0);
    frame.commands.dispatch(frame.kernel("pack_depth", frame.technique.depths_variant()), rows,
                            groups_over(frame.size_px, {16, 8}));
    frame.commands.download(packed, {.handle = depth_buffer, .format = format},
                            {0, row_bytes, frame.size_px});
}

}  // namespace

void hand_over(FrameContext& frame) {
    frame.report_counters(*frame.ground.counters, CounterBlock::ground);
    for (gpu::Texture* image :
         {frame.images.albedo_roughness, frame.images.normal_layer, frame.images.motion_px})
        if (image) frame.commands.expose(*image);
    if (const auto& targets = frame.host.targets; targets && targets->depth_buffer)
        fill_depth_buffer(frame, targets->depth_buffer);
}

}  // namespace talus::render
