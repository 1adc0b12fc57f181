#include "render/host_constants.hpp"

#include <algorithm>

#include "lod/view_constants.hpp"
#include "view/depth_mapping.hpp"

namespace talus::render {
namespace {

void add_depth_range(const DepthRange& range, const Camera& camera, shader::ViewRasteriser& rasteriser) {
    const DepthMapping mapping(range, camera.near_m);
    rasteriser.host_depth_slope = static_cast<float>(mapping.slope);
    rasteriser.host_depth_offset = static_cast<float>(mapping.offset);
    rasteriser.far_depth = static_cast<float>(camera.ground_near_m() / range.far_m);
}

void add_shadow_maps(const HostShadows& shadows, const Camera& camera, shader::ViewConstants& constants) {
    constants.host_shadows = {static_cast<int>(shadows.clip_from_world.size()),
                              shadows.reversed_depth ? 1.0f : -1.0f,
                              static_cast<float>(shadows.normal_offset_m)};
    for (int map = 0; map < constants.host_shadows.count; ++map) {
        const glm::mat4 rows = rows_from_eye(shadows.clip_from_world[map], camera.eye_m);
        for (int row = 0; row < 4; ++row) constants.host_shadow_rows[4 * map + row] = rows[row];
    }
}

void add_previous_frame(const Camera& previous, const Camera& camera, shader::ViewMotion& motion) {
    const glm::mat4 rows = rows_from_eye(previous.clip_from_world(), camera.eye_m);
    const glm::vec2 half_px = glm::vec2(previous.size_px) / 2.0f;
    motion.x = (rows[3] + rows[0]) * half_px.x;
    motion.y = (rows[3] - rows[1]) * half_px.y;
    motion.w = rows[3];
}

}  // namespace

void add_host_constants(const Settings& settings, const BasicView& view, const HostPasses& host,
                        const std::optional<Camera>& last_camera, shader::ViewConstants& constants) {
    add_depth_range(settings.depth_range, view.camera, constants.rasteriser);
    constants.rasteriser.fills_depth = host.targets && host.targets->has_depth() ? 1 : 0;
    static_assert(std::tuple_size_v<MaterialConstants> == shader::host_material_capacity);
    constants.host_material.eye_m = glm::vec4(view.camera.eye_m, 0);
    std::ranges::copy(view.material_constants, constants.host_material.constants);
    if (host.shadows) add_shadow_maps(*host.shadows, view.camera, constants);
    if (settings.motion_vectors)
        add_previous_frame(view.previous_camera.value_or(last_camera.value_or(view.camera)), view.camera,
                           constants.motion);
}

}  // namespace talus::render
