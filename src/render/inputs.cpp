#include "render/inputs.hpp"

#include <bit>
#include <cmath>

#include "core/failure.hpp"
#include "render/shader_library.hpp"
#include "settings/tables.hpp"
#include "view/depth_mapping.hpp"

namespace talus::render {
namespace {

void check_values(const RenderSettings& settings) {
    check_ranges(renderer_table(), settings);
    if (settings.memory_bytes < min_memory_bytes)
        fail("{} bytes are too few for tiles; allow at least {} MB", settings.memory_bytes,
             min_memory_bytes >> 20);
    if (settings.loading > Loading::blocking)
        fail("the way of loading is no known one; use the values of its enum");
    if (settings.max_uploads_per_frame < 1)
        fail("with {} uploads a frame no tile would arrive; allow at least 1",
             settings.max_uploads_per_frame);
    value_or_fail(validate(settings.detail));
    check_depth_range(settings.depth_range, min_near_m);
    if (settings.shading > Shading::forward || settings.tuning > Tuning::cpu)
        fail("the shading or the tuning is no known one; use the values of their enums");
    if (!std::has_single_bit(static_cast<unsigned>(settings.samples)))
        fail("{} samples a pixel are no power of two; give 1, 2, 4 or 8", settings.samples);
}

void check_combination(const RenderSettings& settings) {
    value_or_fail(validate(settings.detail.lod, settings.path));
    if (settings.shading != Shading::forward) {
        if (settings.normals == Normals::derivatives)
            fail("normals from screen derivatives need forward shading; ask for that too");
        return;
    }
    if (settings.needs_deferred_shading())
        fail(
            "FXAA, sharpening, surface images, labels and motion vectors need deferred shading, and so no "
            "MSAA; "
            "leave out one or the other");
    if (settings.path == Path::compute)
        fail("the compute path has no forward shading, which MSAA needs; use the tessellation or grid path");
}

void check_subpass(const gpu::Attachments& attachments) {
    if (!attachments.render_pass && attachments.subpass != 0)
        fail("dynamic rendering has no subpass {}; give the render pass too", attachments.subpass);
}

void check_light_matrix(const glm::dmat4& clip_from_world) {
    if (!std::isnormal(glm::determinant(clip_from_world)))
        fail(
            "a shadow map's matrix is not finite, or flattens the world; give a light's projection times its "
            "view");
}

void check_host_shadows(const HostShadows& shadows) {
    if (!shadows.depths.handle) fail("the host's shadow maps are null; give a 2D array view of them");
    if (shadows.clip_from_world.size() > max_host_shadow_maps)
        fail("{} shadow maps are too many; give up to {}", shadows.clip_from_world.size(),
             max_host_shadow_maps);
    for (const glm::dmat4& matrix : shadows.clip_from_world) check_light_matrix(matrix);
    if (!std::isfinite(shadows.normal_offset_m))
        fail("the shadow maps' normal offset is not finite; give metres");
}

void check_caster(const Caster& caster, const BasicView& view) {
    check_light_matrix(caster.clip_from_world);
    value_or_fail(validate_pixel_error(caster.pixel_error));
    value_or_fail(validate(Camera{.size_px = caster.size_px}));
    if (caster.attachments.depth_format == 0) fail("the shadow map's format is undefined; name it");
    check_subpass(caster.attachments);
    if (view.selection_camera || view.jitter_px != glm::dvec2(0))
        fail("a view that casts shadows takes no selection camera and no jitter; leave them out");
}

void check_cameras(const BasicView& view) {
    value_or_fail(validate(view.camera));
    for (const std::optional<Camera>* other :
         {&view.selection_camera, &view.destination, &view.previous_camera})
        if (*other) value_or_fail(validate(**other));
    if (view.velocity_m_per_s && !std::isfinite(glm::length(*view.velocity_m_per_s)))
        fail("the view's velocity is not finite; give metres a second, or leave it empty");
    if (glm::clamp(view.jitter_px, -0.5, 0.5) != view.jitter_px)
        fail("a jitter of {},{} is too much; give up to half a pixel each way", view.jitter_px.x,
             view.jitter_px.y);
}

void check_scenery(const BasicView& view) {
    if (!std::islessequal(std::abs(view.time_s), max_time_s))
        fail("a time of {} s is out of range; give one within {} s of zero", view.time_s, max_time_s);
    if (view.instances.size() > max_instances)
        fail("{} instances are too many for a view; give up to {}", view.instances.size(), max_instances);
    for (std::size_t index = 0; index < view.instances.size(); ++index)
        if (const Result<> valid = validate(view.instances[index]); !valid)
            fail("instance {}: {}", index, valid.error().message);
}

}  // namespace

void check_settings(const Settings& settings) {
    value_or_fail(validate(settings));
    if (settings.attachments.color_format == 0) fail("the host's colour format is undefined; name it");
    if (settings.shading == Shading::forward && settings.attachments.depth_format == 0)
        fail("forward shading needs a depth attachment; name its format");
    check_subpass(settings.attachments);
}

void check_material(const Settings& settings, const Backend& backend) {
    if (!settings.material) return;
    if ((settings.material->*backend.material_shaders).empty())
        fail("the material has no shaders for this graphics API; name that API to talus_host_material");
    const ShaderLibrary shaders(backend, settings.material);
    for (const char* file : {"shade", "forward_ground_pixel", "forward_sheer_pixel"})
        shaders.find_for_ground(file, {}, false);
}

void check_view(const BasicView& view, const HostPasses& passes, const Settings& settings) {
    check_cameras(view);
    value_or_fail(validate(view.look));
    check_scenery(view);
    if (passes.shadows) check_host_shadows(*passes.shadows);
    if (passes.caster) {
        check_caster(*passes.caster, view);
    } else {
        check_depth_range(settings.depth_range, view.camera.near_m);
    }
}

void check_frame(Frame frame) {
    if (frame.current <= frame.finished)
        fail("frame {} cannot be recorded when frame {} has finished; count frames upwards", frame.current,
             frame.finished);
}

}  // namespace talus::render

talus::Result<> talus::validate(const RenderSettings& settings) {
    return guarded([&] {
        render::check_values(settings);
        render::check_combination(settings);
    });
}
