#pragma once

// The members of the public templates. A back end's library specialises `ApiGlue`, includes this once, and
// instantiates them for its `Api`.

#include "core/failure.hpp"
#include "render/offscreen.hpp"

namespace talus {
namespace render {

/// Joins an API's public types to its back end. It has:
///
///     static Backend backend_for(const Api::HostDevice&);
///     static OwnedBackend open(const OffscreenSettingsOn<Api>&, Api::DeviceInfo& chosen);
///     static Api::Image image_of(gpu::Texture&);
template <class Api>
struct ApiGlue;

template <class Api>
Settings settings_of(const BasicRendererSettings<Api>& given) {
    return {settings_for<AnyApi>(given),
            {given.color_format, given.depth_format, given.stencil_format, static_cast<int>(given.samples),
             given.render_pass, given.subpass},
            given.target_format};
}

template <class Api>
HostPasses host_passes_of(const ViewOn<Api>& view) {
    HostPasses host;
    if (const auto& shadows = view.host_shadows)
        host.shadows = {{shadows->depths, static_cast<std::uint32_t>(shadows->layout)},
                        shadows->clip_from_world,
                        shadows->reversed_depth,
                        shadows->normal_offset_m};
    if (const auto& caster = view.caster)
        host.caster = {caster->clip_from_world,
                       caster->size_px,
                       {.depth_format = caster->depth_format,
                        .render_pass = caster->render_pass,
                        .subpass = caster->subpass},
                       caster->reversed_depth,
                       caster->pixel_error};
    if (const auto& targets = view.targets)
        host.targets = {targets->color, targets->depth, targets->depth_buffer};
    return host;
}

}  // namespace render

template <class Api>
ViewImagesOn<Api> ViewOn<Api>::images() const {
    const auto image = [](gpu::Texture* texture) {
        return texture ? render::ApiGlue<Api>::image_of(*texture) : typename Api::Image{};
    };
    const render::ViewImages own = render::Renderer::images_of(*this);
    return {image(own.albedo_roughness), image(own.normal_layer), image(own.motion_px)};
}

template <class Api>
RendererOn<Api>::RendererOn(const typename Api::HostDevice& device, std::optional<LiveWorld> live,
                            World world, Settings settings)
    : settings_(std::move(settings)) {
    const render::Settings own = render::settings_of(settings_);
    render::check_settings(own);
    renderer_ = std::make_unique<render::Renderer>(render::ApiGlue<Api>::backend_for(device), std::move(live),
                                                   std::move(world), own);
    renderer_->make_first_pipelines();
}

template <class Api>
RendererOn<Api>::RendererOn(RendererOn&&) noexcept = default;
template <class Api>
RendererOn<Api>& RendererOn<Api>::operator=(RendererOn&&) noexcept = default;
template <class Api>
RendererOn<Api>::~RendererOn() = default;

template <class Api>
Result<RendererOn<Api>> RendererOn<Api>::create(const typename Api::HostDevice& device, const World& world,
                                                const Settings& settings) {
    return guarded([&] { return RendererOn(device, std::nullopt, world, settings); });
}

template <class Api>
Result<RendererOn<Api>> RendererOn<Api>::create(const typename Api::HostDevice& device,
                                                const LiveWorld& world, const Settings& settings) {
    return guarded([&] { return RendererOn(device, world, world.now(), settings); });
}

template <class Api>
Path RendererOn<Api>::path() const {
    return renderer_->path();
}

template <class Api>
Result<> RendererOn<Api>::change(const Settings& settings) {
    return guarded([&] {
        renderer_->change(render::settings_of(settings));
        settings_ = settings;
    });
}

template <class Api>
Result<> RendererOn<Api>::set_pixel_error(double pixel_error) {
    return guarded([&] {
        renderer_->set_pixel_error(pixel_error);
        settings_.pixel_error = pixel_error;
    });
}

template <class Api>
Result<> RendererOn<Api>::prepare(typename Api::Commands commands, Frame frame, ViewOn<Api>& view) {
    return guarded([&] { renderer_->prepare(commands, frame, view, render::host_passes_of(view)); });
}

template <class Api>
Result<> RendererOn<Api>::draw(typename Api::Commands commands, ViewOn<Api>& view) {
    return guarded([&] { renderer_->draw(commands, view); });
}

template <class Api>
Result<std::vector<std::byte>> RendererOn<Api>::pipeline_cache() const {
    return guarded([&] { return renderer_->device().save_pipeline_cache(); });
}

template <class Api>
OffscreenOn<Api>::OffscreenOn(std::unique_ptr<render::Offscreen> state, typename Api::DeviceInfo device)
    : BasicOffscreen(std::move(state)), device_(std::move(device)) {}

template <class Api>
OffscreenOn<Api> OffscreenOn<Api>::open(std::optional<LiveWorld> live, World world,
                                        const OffscreenSettingsOn<Api>& settings) {
    typename Api::DeviceInfo chosen;
    render::OwnedBackend owned = render::ApiGlue<Api>::open(settings, chosen);
    return {std::make_unique<render::Offscreen>(std::move(owned), std::move(live), std::move(world),
                                                settings_for<AnyApi>(settings.renderer), settings.depth),
            std::move(chosen)};
}

template <class Api>
Result<OffscreenOn<Api>> OffscreenOn<Api>::create(const World& world,
                                                  const OffscreenSettingsOn<Api>& settings) {
    return guarded([&] { return open(std::nullopt, world, settings); });
}

template <class Api>
Result<OffscreenOn<Api>> OffscreenOn<Api>::create(const LiveWorld& world,
                                                  const OffscreenSettingsOn<Api>& settings) {
    return guarded([&] { return open(world, world.now(), settings); });
}

}  // namespace talus
