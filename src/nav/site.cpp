#include "nav/site.hpp"

#include "core/failure.hpp"

namespace talus::nav {

Site::Site(const Layout& of, const World& ground, Structures standing, std::uint64_t count)
    : layout(of), world(ground), surface(ground), structures(std::move(standing)), revision(count) {}

double Site::ground_m(glm::dvec2 place_m) const {
    const GroundHeight answer = surface.height(layout.info.region.from_m + place_m);
    check_loaded(answer);
    return answer.height_m;
}

void Site::check_loaded(const GroundHeight& answer) const {
    if (answer.outcome == Outcome::failed)
        fail("{}", world.load_statistics().last_failure.value_or(Error{"the ground cannot be read"}).message);
}

std::vector<GridRect> Site::tiles_changed_since(const Site& earlier) const {
    std::vector<GridRect> changed;
    for (const Region& region : world.changes_since(earlier.world.revision()))
        changed.push_back(layout.tiles_changed_by(region));
    for (const auto& [id, structure] : structures)
        if (!earlier.structures.contains(id)) changed.push_back(structure->tiles);
    for (const auto& [id, structure] : earlier.structures)
        if (!structures.contains(id)) changed.push_back(structure->tiles);
    return changed;
}

}  // namespace talus::nav
