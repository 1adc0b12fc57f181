#include "backend.hpp"

#include "errors.hpp"
#include "files/kept_pipelines.hpp"
#ifdef TALUS_WITH_D3D12
#include "talus/d3d12/offscreen.hpp"
#endif

namespace talus::tool {

void check_api(const Options& options) {
    if (options.api == Api::vulkan) return;
#ifndef TALUS_WITH_D3D12
    throw UsageError(
        "this talus was built without Direct3D 12; build it with TALUS_WITH_D3D12, or give --api vulkan");
#else
    if (options.offscreen.validate)
        throw UsageError("Direct3D 12 has no --validate; leave that out, or give --api vulkan");
#endif
}

BasicOffscreen make_offscreen(const World& world, const Options& options) {
    const std::vector<std::byte> pipelines = read_kept_pipelines(options);
    vulkan::OffscreenSettings settings = options.offscreen;
    settings.pipeline_cache = pipelines;
#ifdef TALUS_WITH_D3D12
    if (options.api == Api::d3d12)
        return take(d3d12::Offscreen::create(world, settings_for<d3d12::Api>(settings)));
#endif
    return take(vulkan::Offscreen::create(world, settings));
}

}  // namespace talus::tool
