#pragma once

#include <array>
#include <optional>

#include "lod/slope_selection.hpp"
#include "lod/tile_provider.hpp"

namespace talus {

/// The size of a view's cascades: texels along a side, and the most that it can need.
struct CascadeSizes {
    int side = 0;
    int count = 0;

    bool operator==(const CascadeSizes&) const = default;
};

/// None if the view shows no shadow of the terrain.
CascadeSizes cascade_sizes(const WorldData& world, glm::ivec2 size_px, const Look& look, ShadingCost cost);

/// All that a cascade's texels depend on, for one world and one side. Two with equal keys are equal bit for
/// bit, but for the column that the join writes.
struct CascadeKey {
    glm::dvec2 sun_degrees{};
    Revision revision = 0;
    float texel_m = 0;
    int heights_level = 0;
    glm::vec2 corner_texels{};
    float displacement_reach_m = 0;
    glm::vec2 disc_from_corner_m{};

    bool operator==(const CascadeKey&) const = default;
};

/// By layer. None for a cascade that is not in use, or that lacks a tile and reads whatever stands in for it.
using CascadeKeys = std::array<std::optional<CascadeKey>, shader::max_cascades>;

/// Places a view's cascades, and chooses the heights that they and the pixels read.
class ShadowPlan {
public:
    /// The camera is on the map. The heights are made coarser until they fit beside those that `provider`
    /// has been asked for, which `asked` lists.
    void make(const TileProvider& provider, std::span<const int> asked, const Camera& camera,
              const Look& look, CascadeSizes sizes, float stray_per_m, shader::ViewConstants& constants);

    /// Once `provider` has been asked for the heights, and for the displacement within the reach that the
    /// constants now give.
    void finish(const TileProvider& provider, const Camera& camera, const Look& look,
                shader::ViewConstants& constants);

    const CascadeKeys& keys() const { return keys_; }
    /// Coarsest first.
    std::span<const int> tiles() const { return tiles_; }

private:
    void list_tiles(const WorldData& world, const shader::ViewConstants& constants);

    SlopeSelection near_pixels_;
    std::vector<int> tiles_;
    CascadeKeys keys_;
};

}  // namespace talus
