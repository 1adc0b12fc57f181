#include "viewer/tools/mesh_view.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "viewer/tools/sculptor.hpp"

namespace talus::viewer {
namespace {

/// On each side of the one in the middle. More would cost more to draw than the terrain does.
constexpr double shown_tiles = 3;

/// Around the ground in the middle of the picture; for a low eye, only as far off as still shows its feet.
Region region_in_view(const NavInfo& mesh, const Surface& surface, const Camera& camera) {
    const glm::dvec2 under_m =
        glm::clamp({camera.eye_m.x, camera.eye_m.z}, mesh.region.from_m, mesh.region.to_m);
    const glm::dvec3 foot_m(under_m.x, surface.height(under_m, Patience::none).height_m, under_m.y);
    double distance_m = 4 * glm::distance(camera.eye_m, foot_m) + (shown_tiles - 1) * mesh.tile_m.x;
    if (const std::optional<glm::dvec3> ground_m = pick_ground(surface, camera, camera.centre_px))
        distance_m = std::min(distance_m, glm::distance(camera.eye_m, *ground_m));
    const glm::dvec3 focus_m = camera.eye_m + distance_m * glm::normalize(camera.ray(camera.centre_px));
    const glm::dvec2 tile =
        glm::clamp(glm::floor((glm::dvec2(focus_m.x, focus_m.z) - mesh.region.from_m) / mesh.tile_m),
                   glm::dvec2(0), glm::dvec2(mesh.tiles - 1));
    const auto middle_m = [&](double tiles_on) {
        return glm::clamp(mesh.region.from_m + (tile + tiles_on + 0.5) * mesh.tile_m, mesh.region.from_m,
                          mesh.region.to_m);
    };
    return {middle_m(-shown_tiles), middle_m(shown_tiles)};
}

SeenPolygon seen_from(glm::dvec3 eye_m, const NavPolygon& polygon, const Surface& surface, double slack_m) {
    const auto seen = [&](glm::dvec3 point_m) {
        // Lifted, or every bump that it stands on would hide it.
        const glm::dvec3 sight_m = point_m + glm::dvec3(0, slack_m, 0) - eye_m;
        return SeenPolygon::Point{point_m,
                                  !surface.raycast({eye_m, sight_m, glm::length(sight_m)}, Patience::none)};
    };
    SeenPolygon own;
    glm::dvec3 centre_m(0);
    for (const glm::dvec3 point_m : polygon.outline_m) {
        own.outline.push_back(seen(point_m));
        centre_m += point_m / static_cast<double>(polygon.outline_m.size());
    }
    own.centre = seen(on_ground(surface, centre_m));
    return own;
}

}  // namespace

Result<> MeshView::update(const std::shared_ptr<const Pathfinder>& pathfinder, const Surface& surface,
                          const Camera& camera) {
    if (std::optional<Result<Seen>> done = job_.take()) {
        if (!*done) return tl::unexpected(done->error());
        seen_ = std::move(**done);
    }
    if (job_.is_running()) return {};
    const Occasion now{region_in_view(pathfinder->info(), surface, camera), camera.eye_m,
                       surface.world().revision()};
    if (std::exchange(asked_for_, now) == now && seen_.is_whole) return {};
    job_.start([pathfinder, surface, now](const std::stop_token& stop) {
        return pathfinder->patch(now.region, stop).map([&](const Pathfinder::Patch& patch) {
            Seen seen{.is_whole = patch.is_whole};
            for (const NavPolygon& polygon : patch.polygons)
                seen.polygons.push_back(
                    seen_from(now.eye_m, polygon, surface, pathfinder->info().cell_m.x / 2));
            return seen;
        });
    });
    return {};
}

void MeshView::clear() {
    job_.cancel();
    seen_ = {};
}

}  // namespace talus::viewer
