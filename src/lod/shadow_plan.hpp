#pragma once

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

/// Places a view's cascades, and chooses the heights that they and the pixels read.
class ShadowPlan {
public:
    /// The camera is on the map. The heights are made coarser until they fit beside those that `provider`
    /// has been asked for, which `asked` lists.
    void make(const TileProvider& provider, std::span<const int> asked, const Camera& camera,
              const Look& look, CascadeSizes sizes, float stray_per_m, shader::ViewConstants& constants);

    /// Coarsest first.
    std::span<const int> tiles() const { return tiles_; }

private:
    void list_tiles(const WorldData& world, const Camera& camera, const shader::ViewConstants& constants);

    SlopeSelection near_pixels_;
    std::vector<int> tiles_;
};

}  // namespace talus
