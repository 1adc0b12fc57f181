#pragma once

// The CPU's part of the factor rules: their grid of patches, its tiles and its importance.

#include <span>
#include <vector>

#include "lod/tile_selection.hpp"
#include "view/factor_settings.hpp"

namespace talus {

/// Whole, beside the world's base.
int finest_level_that_fits(const TileLayout& layout, TileLimits limits);

/// All heights come from one level, whatever the view: the given one, unless a patch is so wide that a factor
/// of 64 could not reach its samples.
shader::ViewFactors make_view_factors(const WorldData& world, const Camera& camera, const Detail& detail,
                                      int finest_level);

/// The level of the tiles that the factors are for.
int level_of(const shader::ViewFactors& factors);

/// Those of that level that are in view. In place of a slot, each has its own index.
void select_factor_tiles(const WorldData& world, const shader::ViewConstants& constants,
                         std::vector<shader::ViewTile>& tiles);

/// The brightest pixel of an importance map over each patch, row by row.
class ImportanceTable {
public:
    /// Padded to whole words. It is worked out again only for another map or grid.
    std::span<const std::uint8_t> values(const std::shared_ptr<const ImportanceMap>& map,
                                         const TileLayout& layout, const shader::ViewFactors& factors);

private:
    std::shared_ptr<const ImportanceMap> map_;
    int patch_cells_ = 0;
    std::vector<std::uint8_t> values_;
};

}  // namespace talus
