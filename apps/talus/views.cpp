#include "views.hpp"

#include <glm/gtc/quaternion.hpp>

#include "errors.hpp"
#include "talus/camera_path.hpp"
#include "talus/viewpoints.hpp"

namespace talus::tool {

LookAt given_view(const World& world, const Scene& scene) {
    if (!scene.camera.eye_m) return scene.camera.applied_to(take(pick_viewpoint(world, scene.look)));
    if (scene.camera.target_m) return scene.camera.applied_to({});
    const glm::dvec2 centre_m = world.info().centre_m();
    const Footing ground = take(world.footing_at(centre_m)).value_or(Footing{});
    return scene.camera.applied_to({.target_m = {centre_m.x, ground.height_m, centre_m.y}});
}

std::vector<TimedView> views_along_path(const Options& options) {
    if (options.camera_path.empty()) return {};
    std::vector<TimedView> views;
    for (const auto& [time_s, eye_m, rotation] : take(read_camera_path(options.camera_path))) {
        const LookAt view{eye_m, eye_m + rotation * glm::dvec3(0, 0, -1), rotation * glm::dvec3(0, 1, 0)};
        views.push_back({options.scene.time_s + time_s, options.scene.camera.applied_to(view)});
    }
    return views;
}

}  // namespace talus::tool
