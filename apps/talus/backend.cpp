#include "backend.hpp"

#include <fmt/core.h>

#include "errors.hpp"

namespace talus::tool {

void check_api(const Options& options) {
    if (options.api == Api::vulkan) return;
#ifndef TALUS_WITH_D3D12
    throw UsageError(
        "this talus was built without Direct3D 12; build it with TALUS_WITH_D3D12, or give --api vulkan");
#else
    const auto refuse = [](bool is_asked, const char* what) {
        if (is_asked)
            throw UsageError(
                fmt::format("Direct3D 12 has no {}; leave that out, or give --api vulkan", what));
    };
    const Scene& scene = options.scene;
    const vulkan::RendererSettings& asked = options.offscreen.renderer;
    refuse(asked.path == Path::compute, "compute path");
    refuse(asked.path == Path::grid && scene.renderer.detail.lod != Lod::chunks,
           "grid path, except for the chunks rule");
    refuse(scene.renderer.samples > 1, "MSAA");
    refuse(asked.normals == Normals::derivatives, "normals from derivatives");
    refuse(asked.shading == Shading::forward, "forward shading");
    refuse(options.offscreen.validate, "--validate");
    refuse(asked.fxaa, "FXAA");
    refuse(asked.surface_images, "labels");
    refuse(!options.judges && scene.water.is_on(), "water");
    refuse(!options.judges && (shows_model(scene) || !scene.models.empty()), "models");
#endif
}

AnyOffscreen make_offscreen(const World& world, const Options& options) {
#ifdef TALUS_WITH_D3D12
    if (options.api == Api::d3d12) {
        const vulkan::RendererSettings& asked = options.offscreen.renderer;
        d3d12::OffscreenSettings settings{.device = options.offscreen.device,
                                          .depth = options.offscreen.depth};
        settings.renderer.pixel_error = asked.pixel_error;
        settings.renderer.memory_bytes = asked.memory_bytes;
        settings.renderer.detail = asked.detail;
        return take(d3d12::Offscreen::create(world, settings));
    }
#endif
    return take(vulkan::Offscreen::create(world, options.offscreen));
}

}  // namespace talus::tool
