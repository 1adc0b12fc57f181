#include "lod/horizon.hpp"

#include <array>

#include "lod/tile_boxes.hpp"

namespace talus {
namespace {

bool is_above_ground(TileProvider& provider, glm::dvec3 eye_m) {
    const WorldData& world = provider.world();
    const glm::dvec2 position_m(eye_m.x, eye_m.z);
    if (glm::clamp(position_m, glm::dvec2(0), world.info().shape.extent_m()) != position_m) return false;
    eye_m.y -= world.appearance().info().highest_rise_m;
    // An eye above all of its tile needs no read.
    const TileKey key = world.tile_at(position_m, 0);
    if (eye_m.y > world.height_m(world.summary(key).high)) return true;
    const HeightTile* tile = provider.look(key);
    return tile != nullptr && eye_m.y > world.height_m(tile->samples, 0, position_m);
}

}  // namespace

shader::ViewHorizon make_view_horizon(TileProvider& provider, const Camera& camera) {
    if (!is_above_ground(provider, camera.eye_m)) return {};
    const glm::dvec2 size_px(camera.size_px);
    const std::array corners{camera.ray({0, 0}), camera.ray({size_px.x, 0}), camera.ray({0, size_px.y}),
                             camera.ray(size_px)};
    const glm::dvec3 middle = camera.ray(size_px / 2.0);
    const glm::dvec2 level(middle.x, middle.z);
    const glm::vec2 ahead = glm::length(level) > 1e-6 ? glm::normalize(level) : glm::dvec2(1, 0);

    // While every corner of the picture is ahead, the bearings of the rest lie between theirs.
    float first = 0;
    float last = 0;
    double longest = 0;
    for (const glm::dvec3 corner : corners) {
        const glm::vec2 offset(corner.x, corner.z);
        const bool is_ahead = glm::dot(offset, ahead) > 1e-3 * glm::length(corner);
        first = std::min(first, is_ahead ? shader::bearing_of(ahead, offset) - 1e-3f : -2);
        last = std::max(last, is_ahead ? shader::bearing_of(ahead, offset) + 1e-3f : 2);
        longest = std::max(longest, glm::length(corner));
    }

    const glm::dvec2 eye_m(camera.eye_m.x, camera.eye_m.z);
    const double furthest_m = glm::length(glm::max(eye_m, provider.world().info().shape.extent_m() - eye_m));
    // Vertices move by far less than the first term, and a sector's arc leaves its chord by less than the
    // second.
    const double margin_per_m = 1 / (8 * std::min(camera.focal_px.x, camera.focal_px.y)) + 0x1p-15;
    return {.ahead = ahead,
            .first_bearing = first,
            .sectors_per_bearing = shader::horizon_sectors / (last - first),
            .per_furthest_m = static_cast<float>(1 / furthest_m),
            .near_reach_m = static_cast<float>(1.1 * longest * camera.ground_near_m()),
            .margin_per_m = static_cast<float>(margin_per_m),
            .culls = 1};
}

void list_hole_tiles(const TileProvider& provider, std::span<const TileKey> slope_tiles,
                     std::vector<shader::HoleTile>& tiles) {
    const WorldData& world = provider.world();
    tiles.reserve(provider.capacity(TileKind::slopes));
    tiles.clear();
    for (const TileKey key : slope_tiles) {
        int quadrants = 0;
        for (int quadrant = 0; quadrant < 4; ++quadrant) {
            const bool has_finer = key.level > 0 && world.layout().contains(key.child(quadrant)) &&
                                   provider.has(world.id_of(key.child(quadrant), TileKind::slopes));
            if (!has_finer) quadrants |= 1 << quadrant;
        }
        if (quadrants != 0)
            tiles.push_back({frame_of(key).origin, key.level, world.layout().index(key), quadrants});
    }
}

}  // namespace talus
