#include "lod/eye_level.hpp"

namespace talus {
namespace {

/// The displacement at a position, if its tiles are in RAM.
std::optional<double> rise_in_ram_m(TileProvider& provider, glm::dvec2 position_m) {
    struct Missing : std::exception {};
    const WorldData& world = provider.world();
    GroundProbe probe = world.probe([&](TileId id) {
        TilePointer tile = provider.look(id);
        if (!tile) throw Missing();
        return tile;
    });
    try {
        return probe.rise_m(
            glm::min(position_m / world.info().shape.spacing_m, glm::dvec2(world.layout().last_sample())));
    } catch (const Missing&) {
        return std::nullopt;
    }
}

}  // namespace

EyeLevel find_eye_level(TileProvider& provider, glm::dvec3 eye_m) {
    const WorldData& world = provider.world();
    const AppearanceInfo& appearance = world.appearance().info();
    const glm::dvec2 position_m(eye_m.x, eye_m.z);
    if (glm::clamp(position_m, glm::dvec2(0), world.info().shape.extent_m()) != position_m ||
        eye_m.y >
            world.height_m(world.summary(world.tile_at(position_m, 0)).high) + appearance.highest_rise_m)
        return EyeLevel::clear;

    // From the top, so that a finer tile is read only where the eye is within a coarser one's error of the
    // ground. There the picture needs it too.
    double above_m = 0;
    for (int level = world.layout().root().level; level >= 0; --level) {
        const HeightTile* tile = provider.look(world.tile_at(position_m, level));
        if (!tile) return EyeLevel::unknown;
        const glm::ivec2 patch = world.cell_at(position_m, level) % shader::tile_cells / shader::patch_cells;
        const double error_m = level > 0 ? tile->block(patch, 0).own_error * world.info().step_m : 0;
        above_m = eye_m.y - world.height_m(tile->samples, level, position_m);
        if (above_m >= appearance.highest_rise_m + error_m) return EyeLevel::clear;
        if (above_m < appearance.lowest_rise_m - error_m) return EyeLevel::underground;
    }
    const std::optional<double> rise_m = rise_in_ram_m(provider, position_m);
    if (!rise_m) return EyeLevel::unknown;
    return above_m < *rise_m ? EyeLevel::underground : EyeLevel::clear;
}

}  // namespace talus
