#include "render/targets.hpp"

#include <algorithm>

#include "core/failure.hpp"

namespace talus::render {
namespace {

constexpr std::array target_formats{gpu::Format::rgba8_unorm, gpu::Format::bgra8_unorm,
                                    gpu::Format::rgb10a2_unorm, gpu::Format::rg11b10_float,
                                    gpu::Format::rgba16_float};

gpu::Format stored_format(const Settings& settings, const gpu::Device& device) {
    return gpu::without_srgb(device.format_of(settings.native_target_format));
}

void check_depth_buffer(void* buffer, glm::ivec2 size_px, const Settings& settings,
                        const gpu::Device& device) {
    const gpu::Format format = device.format_of(settings.attachments.depth_format);
    const bool has_stencil =
        format == gpu::Format::depth24_stencil8 || format == gpu::Format::depth32_stencil8;
    if (format != gpu::Format::depth32_float &&
        !(has_stencil && device.capabilities().copies_depth_beside_stencil))
        fail(
            "depth cannot be copied into a depth buffer of format {} here; use 32-bit floats with no "
            "stencil, or take "
            "the depth in an image",
            settings.attachments.depth_format);
    device.check_written({.handle = buffer, .format = format}, size_px, "depth buffer");
}

}  // namespace

void check_target_format(const Settings& settings, const gpu::Device& device) {
    if (settings.native_target_format == 0) return;
    const gpu::Format stored = stored_format(settings, device);
    if (std::ranges::count(target_formats, stored) == 0)
        fail(
            "format {} is none for targets; give RGBA8 or BGRA8, plain or sRGB, or RGB10A2, R11G11B10 or "
            "RGBA16F",
            settings.native_target_format);
    if (!device.stores(stored))
        fail(
            "this device cannot write format {} from a compute shader; give RGBA8 or RGBA16F targets, or "
            "draw in a pass",
            settings.native_target_format);
}

void check_targets(const HostPasses& host, glm::ivec2 size_px, const Settings& settings,
                   const gpu::Device& device) {
    if (!host.targets || host.targets->are_own) return;
    const Targets& targets = *host.targets;
    if (host.caster) fail("a view that casts shadows takes no targets; draw it in the shadow map's pass");
    if (settings.shading != Shading::deferred)
        fail("targets need deferred shading, and so no MSAA; draw this view in a pass");
    if (settings.native_target_format == 0)
        fail("the view has targets, but the renderer has no target format; name that of their colour");
    if (!targets.color) fail("the colour target is null; give a storage image");
    device.check_written({.handle = targets.color, .format = stored_format(settings, device)}, size_px,
                         "colour target");
    if (targets.depth)
        device.check_written({.handle = targets.depth, .format = gpu::Format::r32_float}, size_px,
                             "depth target");
    if (targets.depth_buffer) check_depth_buffer(targets.depth_buffer, size_px, settings, device);
}

}  // namespace talus::render
