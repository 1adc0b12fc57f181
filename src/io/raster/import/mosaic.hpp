#pragma once

#include <vector>

#include "io/raster/import/raster.hpp"
#include "io/raster/import/source_files.hpp"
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

}  // namespace talus
