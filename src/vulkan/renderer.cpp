// The public classes, on Vulkan.
#include "gpu/vulkan/device.hpp"
#include "render/public_classes.hpp"
#include "talus/vulkan/offscreen.hpp"
#include "vulkan/own_device.hpp"

namespace talus {

template <>
struct render::ApiGlue<vulkan::Api> {
    static Backend backend_for(const vulkan::HostDevice& host) {
        auto device = std::make_shared<vulkan::Device>(host);
        if (const std::string lack = vulkan::lacking_limit(host.physical_device); !lack.empty())
            fail("this device has {}; use another", lack);
        return {std::move(device), vulkan::own_shaders(), &MaterialShaders::spirv};
    }

    static OwnedBackend open(const vulkan::OffscreenSettings& settings, vulkan::DeviceInfo& chosen) {
        auto own = std::make_unique<vulkan::OwnDevice>(settings.device, settings.validate);
        chosen = own->info();
        vulkan::HostDevice host = own->host();
        host.pipeline_cache = settings.pipeline_cache;
        const Stopwatch stopwatch;
        Backend backend = backend_for(host);
        return {std::move(own), std::move(backend), stopwatch};
    }

    static vulkan::Api::Image image_of(gpu::Texture& texture) {
        return {vulkan::native(texture).handle(), vulkan::native(texture).view()};
    }
};

template class ViewOn<vulkan::Api>;
template class RendererOn<vulkan::Api>;
template class OffscreenOn<vulkan::Api>;

Result<> vulkan::validate(const RendererSettings& settings) {
    return guarded([&] { render::check_settings(render::settings_of(settings)); });
}

}  // namespace talus
