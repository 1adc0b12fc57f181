#include "vulkan/technique.hpp"

#include "core/failure.hpp"
#include "vulkan/bindings.hpp"
#include "vulkan/device_limits.hpp"
#include "vulkan/host_links.hpp"
#include "vulkan/physical_devices.hpp"

namespace talus::vulkan {
namespace {

Path choose_path(const RendererSettings& settings, const HostDevice& device) {
    const Lod lod = settings.detail.lod;
    const Path path = settings.path != Path::automatic ? settings.path : path_needed_by(lod);
    if (path == Path::tessellation && !device.enabled.tessellation_shader)
        fail("this device does not have tessellationShader enabled; use the {}",
             is_factor_rule(lod) ? "error or chunks rule" : "grid or compute path");
    const Path chosen = path != Path::automatic
                            ? path
                            : automatic_path(device.physical_device, device.enabled, settings.shading).path;
    if (lod == Lod::error && chosen != Path::compute && !rasterises_finely(device.physical_device))
        fail(
            "this device's rasteriser has a subPixelPrecisionBits of {}, and the error rule needs {}; use "
            "the "
            "compute path with deferred shading and no MSAA, or another rule",
            properties(device.physical_device).limits.subPixelPrecisionBits, shader::subpixel_bits);
    return chosen;
}

}  // namespace

Result<> validate(const RendererSettings& settings) {
    return guarded([&] {
        check_settings(frame_settings(settings));
        if (settings.path > Path::compute || settings.shading > Shading::forward ||
            settings.tuning > Tuning::cpu || settings.normals > Normals::derivatives)
            fail(
                "the path, shading, tuning or kind of normals is no known one; use the values of their "
                "enums");
        value_or_fail(validate(settings.detail.lod, settings.path));
        check_samples(static_cast<int>(settings.samples));
        if (settings.color_format == VK_FORMAT_UNDEFINED)
            fail("the host's colour format is undefined; name it");
        check_subpass(settings.render_pass, settings.subpass);
        if (settings.material) check_material(*settings.material);
        if (settings.shading != Shading::forward) {
            if (settings.normals == Normals::derivatives)
                fail("normals from screen derivatives need forward shading; ask for that too");
            return;
        }
        if (settings.fxaa || settings.surface_images || settings.motion_vectors)
            fail(
                "FXAA, surface images, labels and motion vectors need deferred shading, and so no MSAA; "
                "leave out one or the other");
        if (settings.path == Path::compute)
            fail(
                "the compute path has no forward shading, which MSAA needs; use the tessellation or grid "
                "path");
        if (settings.depth_format == VK_FORMAT_UNDEFINED)
            fail("forward shading needs a depth attachment; name its format");
    });
}

void check_host(const HostDevice& device) {
    if (!device.physical_device || !device.device) fail("the host's Vulkan device is null; create it first");
    if (const std::string missing = missing_features(device.enabled); !missing.empty())
        fail(
            "the host's Vulkan device does not have {} enabled; create it with that, and say so in `enabled`",
            missing);
    if (const std::string lack = lacking_limit(device.physical_device, view_binding_types()); !lack.empty())
        fail("this device has {}; use another", lack);
    if (const VkAllocationCallbacks* callbacks = device.allocation_callbacks;
        callbacks && (!callbacks->pfnAllocation || !callbacks->pfnReallocation || !callbacks->pfnFree))
        fail(
            "the host's allocation callbacks lack a function; give those that allocate, reallocate and free");
    const auto families = queue_families(device.physical_device);
    if (device.queue_family >= families.size() || !can_draw(families[device.queue_family]))
        fail("queue family {} does not do graphics and compute; name one that does", device.queue_family);
}

Technique choose_technique(const RendererSettings& settings, const HostDevice& device, const WorldData& world,
                           bool is_live) {
    value_or_fail(validate(settings));
    check_format(device.physical_device, settings.color_format, Attachment::color);
    check_format(device.physical_device, settings.depth_format, Attachment::depth);
    check_format(device.physical_device, settings.stencil_format, Attachment::stencil);
    const VkPhysicalDeviceProperties own = properties(device.physical_device);
    const VkPhysicalDeviceLimits& limits = own.limits;
    if ((limits.framebufferColorSampleCounts & limits.framebufferDepthSampleCounts & settings.samples) == 0)
        fail("this device cannot draw with {} samples a pixel; every device can with 1 or 4",
             static_cast<int>(settings.samples));
    const DeviceChoices choices{choose_path(settings, device),
                                tuning_for(settings.tuning, own.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU),
                                settings.occlusion_culling};
    Technique technique{frame_technique(frame_settings(settings), choices, world, is_live)};
    technique.shading = settings.shading;
    technique.is_multisampled = settings.samples != VK_SAMPLE_COUNT_1_BIT;
    technique.faceted = settings.normals == Normals::derivatives;
    technique.describes = settings.surface_images;
    technique.color_format = settings.color_format;
    technique.depth_format = settings.depth_format;
    technique.stencil_format = settings.stencil_format;
    technique.samples = settings.samples;
    technique.fxaa = settings.fxaa;
    technique.tracks_motion = settings.motion_vectors;
    technique.divides_models = device.enabled.tessellation_shader && settings.path != Path::grid;
    technique.render_pass = settings.render_pass;
    technique.subpass = settings.subpass;
    technique.material = settings.material;
    return technique;
}

Technique for_view(Technique technique, const View& view) {
    technique.host_shadowed = view.host_shadows.has_value() && !view.caster;
    technique.has_models = !view.instances.empty();
    technique.has_water = view.water.has_value() && !view.caster;
    if (!view.caster) return technique;
    if (technique.path == Path::compute) technique.path = Path::grid;
    technique.shading = Shading::forward;
    technique.culls_hidden = technique.fxaa = technique.describes = technique.tracks_motion = false;
    technique.color_format = technique.stencil_format = VK_FORMAT_UNDEFINED;
    technique.depth_format = view.caster->depth_format;
    technique.samples = VK_SAMPLE_COUNT_1_BIT;
    technique.is_multisampled = false;
    technique.casts = true;
    technique.reversed_depth = view.caster->reversed_depth;
    technique.render_pass = view.caster->render_pass;
    technique.subpass = view.caster->subpass;
    return technique;
}

}  // namespace talus::vulkan
