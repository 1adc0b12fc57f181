// The public classes, on Direct3D 12.
#include "gpu/d3d12/device.hpp"
#include "gpu/d3d12/own_device.hpp"
#include "render/public_classes.hpp"
#include "talus/d3d12/offscreen.hpp"
#include "talus_dxbc.hpp"

namespace talus {

template <>
struct render::ApiGlue<d3d12::Api> {
    static Backend backend_for(const d3d12::HostDevice& host) {
        return {std::make_shared<d3d12::Device>(host), talus_dxbc, &MaterialShaders::dxbc};
    }

    static OwnedBackend open(const d3d12::OffscreenSettings& settings, d3d12::DeviceInfo& chosen) {
        if (settings.validate)
            fail("Direct3D 12 has no validation layer here; leave that out, or use Vulkan");
        auto own = std::make_unique<d3d12::OwnDevice>(settings.device);
        chosen = own->info();
        d3d12::HostDevice host = own->host();
        host.pipeline_cache = settings.pipeline_cache;
        const Stopwatch stopwatch;
        Backend backend = backend_for(host);
        return {std::move(own), std::move(backend), stopwatch};
    }

    static ID3D12Resource* image_of(gpu::Texture& texture) { return d3d12::native(texture).get(); }
};

template class ViewOn<d3d12::Api>;
template class RendererOn<d3d12::Api>;
template class OffscreenOn<d3d12::Api>;

Result<> d3d12::validate(const RendererSettings& settings) {
    return guarded([&] { render::check_settings(render::settings_of(settings)); });
}

}  // namespace talus
