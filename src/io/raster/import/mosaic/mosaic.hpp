#pragma once

#include <vector>

#include "io/raster/import/files/source_files.hpp"
#include "io/raster/import/raster.hpp"
#include "talus/import.hpp"

namespace talus {

/// A mosaic's files have blocks of their own. A row of those that straddles two of these is decoded twice.
inline constexpr int mosaic_block_rows = 512;

/// One file of a mosaic. There may be too many to keep them open.
struct Piece {
    SourceFile file;
    RasterFacts facts;
    glm::dvec2 first{0, 0};  ///< The whole column and row at which it starts, from any origin.
};

[[noreturn]] void fail_mismatch(const Piece& first, const Piece& other, const std::string& difference,
                                const char* way_out);

/// Pieces that have been arranged, as one raster. Where they overlap the later one wins, but for its voids,
/// declared or not.
std::unique_ptr<Raster> join_pieces(std::vector<Piece> pieces, const ImportSettings& settings,
                                    const ProgressCallback& progress);

/// Puts each piece where its georeference says. Fails unless all their samples lie on one lattice.
void arrange_by_place(std::vector<Piece>& pieces);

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
