#include "inputs/views.hpp"

#include <algorithm>

#include <fmt/core.h>
#include <glm/gtc/quaternion.hpp>

#include "errors.hpp"
#include "talus/camera_path.hpp"
#include "talus/viewpoints.hpp"
#include "terminal/console.hpp"

namespace talus::tool {
namespace {

void print_notes_on_intrinsics(const LookAt& view, const SceneCamera& given) {
    if (view.intrinsics.focal_px && given.fov_degrees)
        print_message("note", "the camera path's fx and fy take the place of the field of view");
    const glm::dvec2 size_px = view.size_px;
    const glm::dvec2 off_middle = glm::abs(view.intrinsics.centre_px.value_or(size_px / 2.0) / size_px - 0.5);
    if (!given.size_px && std::max(off_middle.x, off_middle.y) > 0.1)
        print_message("note",
                      fmt::format("the camera path's cx and cy are far from the middle of {}x{}; give "
                                  "the --size that they were measured for",
                                  view.size_px.x, view.size_px.y));
}

}  // namespace

LookAt given_view(const World& world, const Scene& scene) {
    if (!scene.camera.eye_m) return scene.camera.applied_to(take(pick_viewpoint(world, scene.look)));
    if (scene.camera.target_m) return scene.camera.applied_to({});
    const glm::dvec2 centre_m = world.info().centre_m();
    const Footing ground = take(world.footing_at(centre_m)).value_or(Footing{});
    return scene.camera.applied_to({.target_m = {centre_m.x, ground.height_m, centre_m.y}});
}

double fov_degrees_of(const LookAt& view) {
    return view.intrinsics.focal_px ? take<UsageError>(make_camera(view)).fov_degrees() : view.fov_degrees;
}

std::vector<TimedView> views_along_path(const Options& options) {
    if (options.camera_path.empty()) return {};
    std::vector<TimedView> views;
    for (const auto& [time_s, eye_m, rotation, intrinsics] : take(read_camera_path(options.camera_path))) {
        const LookAt view{.eye_m = eye_m,
                          .target_m = eye_m + rotation * glm::dvec3(0, 0, -1),
                          .up = rotation * glm::dvec3(0, 1, 0),
                          .intrinsics = intrinsics};
        views.push_back({options.scene.time_s + time_s, options.scene.camera.applied_to(view)});
    }
    print_notes_on_intrinsics(views.front().look_at, options.scene.camera);
    return views;
}

}  // namespace talus::tool
