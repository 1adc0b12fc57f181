// What a checker takes from a world.
#include "check/reference_surface.hpp"
#include "core/failure.hpp"
#include "talus/check.hpp"
#include "terrain/stream/world_data.hpp"

namespace talus {
namespace {

std::vector<bool> read_holes(const World& world) {
    const GridShape& shape = world.info().shape;
    std::vector<bool> holes;
    for (int top = 0; world.info().voids == Voids::hole && top < shape.height - 1; top += 256) {
        Grid<std::int32_t> band({shape.width, std::min(257, shape.height - top)});
        value_or_fail(world.read_samples({0, top}, band.size(), band.values()));
        for (int z = 0; z < band.height() - 1; ++z)
            for (int x = 0; x < band.width() - 1; ++x)
                holes.push_back(std::min({band(x, z), band(x + 1, z), band(x, z + 1), band(x + 1, z + 1)}) ==
                                HeightGrid::void_code);
    }
    return holes;
}

/// Point by point, and not from the tiles that a renderer is given.
Displacement displacement_of(const World& world) {
    if (!world.data().appearance().displaces()) return {};
    return {-world.data().appearance().displacement_level(), world.appearance_info().highest_rise_m,
            [world](glm::ivec2 cell) {
                GroundProbe probe = world.data().probe();
                const auto at = [&](int x, int z) { return probe.lattice_rise_m(cell + glm::ivec2(x, z)); };
                return glm::dvec4(at(0, 0), at(1, 0), at(0, 1), at(1, 1));
            }};
}

}  // namespace

Result<Checker> Checker::create(const World& world) {
    return guarded([&] {
        HeightGrid grid = value_or_fail(world.read_grid());
        return Checker(std::make_shared<ReferenceSurface>(world.data().jobs(), std::move(grid),
                                                          read_holes(world), displacement_of(world)),
                       world.info().origin_m);
    });
}

}  // namespace talus
