#pragma once

#include "io/raster/import/mosaic.hpp"

namespace talus {

/// Puts each piece where its georeference says. Fails unless all their samples lie on one lattice.
void arrange_by_place(std::vector<Piece>& pieces);

}  // namespace talus
