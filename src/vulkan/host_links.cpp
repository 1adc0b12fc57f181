#include "vulkan/host_links.hpp"

#include <algorithm>

#include "core/failure.hpp"
#include "frame/settings.hpp"
#include "lod/view_constants.hpp"

namespace talus::vulkan {
namespace {

void check_light_matrix(const glm::dmat4& clip_from_world) {
    if (!std::isnormal(glm::determinant(clip_from_world)))
        fail(
            "a shadow map's matrix is not finite, or flattens the world; give a light's projection times its "
            "view");
}

void check_host_shadows(const HostShadows& shadows) {
    if (!shadows.depths) fail("the host's shadow maps are null; give a 2D array view of them");
    if (shadows.clip_from_world.size() > max_host_shadow_maps)
        fail("{} shadow maps are too many; give up to {}", shadows.clip_from_world.size(),
             max_host_shadow_maps);
    for (const glm::dmat4& matrix : shadows.clip_from_world) check_light_matrix(matrix);
    if (!std::isfinite(shadows.normal_offset_m))
        fail("the shadow maps' normal offset is not finite; give metres");
}

void check_caster(const CasterPass& caster) {
    check_light_matrix(caster.clip_from_world);
    value_or_fail(validate_pixel_error(caster.pixel_error));
    value_or_fail(validate(Camera{.size_px = caster.size_px}));
    if (caster.depth_format == VK_FORMAT_UNDEFINED) fail("the shadow map's format is undefined; name it");
    check_subpass(caster.render_pass, caster.subpass);
}

}  // namespace

void check_view(const View& view) {
    check_basic_view(view);
    if (view.previous_camera) value_or_fail(validate(*view.previous_camera));
    if (!std::islessequal(std::abs(view.time_s), max_time_s))
        fail("a time of {} s is out of range; give one within {} s of zero", view.time_s, max_time_s);
    if (view.instances.size() > max_instances)
        fail("{} instances are too many for a view; give up to {}", view.instances.size(), max_instances);
    for (std::size_t index = 0; index < view.instances.size(); ++index)
        if (const Result<> valid = validate(view.instances[index]); !valid)
            fail("instance {}: {}", index, valid.error().message);
    if (view.host_shadows) check_host_shadows(*view.host_shadows);
    if (view.caster) check_caster(*view.caster);
    if (view.caster && (view.selection_camera || view.jitter_px != glm::dvec2(0)))
        fail("a view that casts shadows takes no selection camera and no jitter; leave them out");
}

void check_subpass(VkRenderPass render_pass, std::uint32_t subpass) {
    if (!render_pass && subpass != 0)
        fail("dynamic rendering has no subpass {}; give the render pass too", subpass);
}

void check_material(const MaterialShaders& shaders) {
    constexpr std::uint32_t spirv_magic = 0x07230203;
    for (const auto code :
         {shaders.shade, shaders.water_shade, shaders.shaded_composite_pixel,
          shaders.water_shaded_composite_pixel, shaders.forward_ground_pixel, shaders.forward_sheer_pixel})
        if (code.empty() || code[0] != spirv_magic)
            fail(
                "one of the material's shaders is missing or is no SPIR-V; make them with "
                "talus_host_material");
}

void link_material(const MaterialConstants& constants, const Camera& camera,
                   shader::ViewHostMaterial& material) {
    static_assert(std::tuple_size_v<MaterialConstants> == shader::host_material_capacity);
    material.eye_m = glm::vec4(camera.eye_m, 0);
    std::ranges::copy(constants, material.constants);
}

void link_host_shadows(const HostShadows& shadows, const Camera& camera, shader::ViewConstants& constants) {
    constants.host_shadows = {static_cast<int>(shadows.clip_from_world.size()),
                              shadows.reversed_depth ? 1.0f : -1.0f,
                              static_cast<float>(shadows.normal_offset_m)};
    for (int map = 0; map < constants.host_shadows.count; ++map) {
        const glm::mat4 rows = rows_from_eye(shadows.clip_from_world[map], camera.eye_m);
        for (int row = 0; row < 4; ++row) constants.host_shadow_rows[4 * map + row] = rows[row];
    }
}

void link_previous_frame(const Camera& previous, const Camera& camera, shader::ViewMotion& motion) {
    const glm::mat4 rows = rows_from_eye(previous.clip_from_world(), camera.eye_m);
    const glm::vec2 half_px = glm::vec2(previous.size_px) / 2.0f;
    motion.x = (rows[3] + rows[0]) * half_px.x;
    motion.y = (rows[3] - rows[1]) * half_px.y;
    motion.w = rows[3];
}

}  // namespace talus::vulkan
