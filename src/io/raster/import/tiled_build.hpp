#pragma once

// The tiles that World Machine, Gaea and Unreal write, which say where they belong only by their names.

#include "io/raster/import/mosaic.hpp"

namespace talus {

struct TileName {
    std::string build;  ///< What comes before the numbers.
    glm::ivec2 index{0, 0};
};

/// For a name that ends in _x0_y0 or _y0_x0, in either case of letters.
std::optional<TileName> tile_name_of(const SourceFile& file);

/// Puts each piece where its name says. Unless the settings say which way y runs and whether neighbours share
/// an edge, it reads some tiles to see how their edges meet.
void arrange_tiled_build(std::vector<Piece>& pieces, const ImportSettings& settings,
                         const ProgressCallback& progress, std::vector<std::string>& notes);

}  // namespace talus
