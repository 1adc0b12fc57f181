#pragma once

#include "lod/tile_provider.hpp"
#include "lod/view_constants.hpp"

namespace talus {

/// How far from the eye displacement is drawn. What has faded out counts as error, so the shorter the reach,
/// the less is left for the triangles beyond it, and the more of them there are.
struct DisplacementReach {
    /// For the geometry's pixel error.
    explicit DisplacementReach(const shader::ViewGeometry& geometry);

    float least_m;  ///< The bound needs the tiles within this.
    float wanted_m;
};

/// Makes displacement fade out as far away as the tiles within `held_m` allow. Set the pixel error first.
void set_displacement_fade(shader::ViewGeometry& geometry, float held_m);

/// The displacement tiles in view, from the nearest outwards. After its first use it allocates nothing.
class DisplacementSelection {
public:
    void select(const WorldData& world, const shader::ViewGeometry& geometry, float reach_m, int most_tiles);

    std::span<const int> tiles() const { return tiles_; }
    /// The distance within which none is left out: infinite, unless there were too many.
    float complete_m() const { return complete_m_; }
    /// The distance within which `provider` has admitted them all.
    float held_m(const TileProvider& provider) const;

private:
    /// 2^size_log2 tiles wide.
    struct Square {
        float distance_m;
        glm::ivec2 first_tile;
        int size_log2;
    };

    std::vector<Square> pending_;  // A heap.
    std::vector<int> tiles_;
    std::vector<float> distances_m_;  // Beside tiles_.
    float complete_m_ = 0;
};

/// For shadows: the displacement tiles all around the eye that `provider` has not admitted. Returns how far
/// from the eye they are then complete, which is at most `reach_m`.
float select_casting_displacement(const TileProvider& provider, const shader::ViewGeometry& geometry,
                                  float reach_m, std::vector<int>& tiles);

/// The hash table of `shared/pages.hlsli`, with each tile's index in place of its slot.
void fill_displacement_table(std::span<const int> tiles, std::vector<shader::DisplacementEntry>& table);

}  // namespace talus
