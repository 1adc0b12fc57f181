#pragma once

#include <span>
#include <vector>

#include "lod/view_constants.hpp"

namespace talus {

/// The tiles that shading a view may read. They go by the size of a texel on screen, not by error.
class SlopeSelection {
public:
    /// `texels_per_m` is as in `ViewShading`. If more than `max_tiles` are needed, it is raised until they
    /// fit. `stray_per_m` bounds the mesh's distance from the surface, for each metre from the eye.
    void select(const WorldData& world, const shader::ViewGeometry& geometry, int max_tiles,
                float stray_per_m, float& texels_per_m);

    /// Their indices, coarsest first.
    std::span<const int> tiles() const { return tiles_; }
    std::span<const TileKey> keys() const { return keys_; }

private:
    std::vector<TileKey> keys_;
    std::vector<int> tiles_;
};

/// Fills `keys` with `top` and all under it that a view may read, coarsest first. False if they are too many.
template <class Seen>
bool walk_by_texel_size(const TileLayout& layout, TileKey top, int most, float texels_per_m,
                        const Seen& is_seen_within, std::vector<TileKey>& keys) {
    const float finest_within_m = 1.01f * std::exp2(shader::slope_fade) / texels_per_m;
    keys.reserve(std::max(most, 1) + 4);
    keys.assign(1, top);
    for (std::size_t next = 0; next < keys.size() && keys[next].level > 0; ++next) {
        for (int quadrant = 0; quadrant < 4; ++quadrant) {
            const TileKey key = keys[next].child(quadrant);
            if (layout.contains(key) &&
                is_seen_within(key, finest_within_m * static_cast<float>(1 << key.level)))
                keys.push_back(key);
        }
        if (std::ssize(keys) > std::max(most, 1)) return false;
    }
    return true;
}

}  // namespace talus
