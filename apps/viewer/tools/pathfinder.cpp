#include "viewer/tools/pathfinder.hpp"

#include <chrono>

#include "viewer/refusal.hpp"

namespace talus::viewer {

#ifdef TALUS_WITH_RECAST
namespace {

class RecastPathfinder final : public Pathfinder {
public:
    explicit RecastPathfinder(Navmesh navmesh) : navmesh_(std::move(navmesh)) {}

    const NavInfo& info() const override { return navmesh_.info(); }

    Result<Route> find_path(glm::dvec2 from_m, glm::dvec2 to_m, const std::stop_token& stop) const override {
        return navmesh_.find_path(
            from_m, to_m, {.progress = [&](const Progress& /*progress*/) { return !stop.stop_requested(); }});
    }

    Result<Patch> patch(const Region& region, const std::stop_token& stop) const override {
        const auto end = std::chrono::steady_clock::now() + std::chrono::milliseconds(200);
        Result<int> missing = navmesh_.build(region, 1);
        while (missing.value_or(0) > 0 && !stop.stop_requested() && std::chrono::steady_clock::now() < end)
            missing = navmesh_.build(region, 1);
        if (!missing) return tl::unexpected(missing.error());
        return navmesh_.polygons(region).map(
            [&](std::vector<NavPolygon>&& polygons) { return Patch{std::move(polygons), *missing == 0}; });
    }

private:
    Navmesh navmesh_;
};

}  // namespace

Result<std::shared_ptr<const Pathfinder>> Pathfinder::create(const LiveWorld& world, const Agent& agent) {
    return Navmesh::create(world, {.agent = agent})
        .map([](Navmesh&& navmesh) -> std::shared_ptr<const Pathfinder> {
            return std::make_shared<RecastPathfinder>(std::move(navmesh));
        });
}
#else
Result<std::shared_ptr<const Pathfinder>> Pathfinder::create(const LiveWorld& /*world*/,
                                                             const Agent& /*agent*/) {
    return refusal("this build has no Recast, and so no navmesh or agent; use the release build");
}
#endif

}  // namespace talus::viewer
