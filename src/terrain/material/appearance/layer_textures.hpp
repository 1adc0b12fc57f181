#pragma once

#include "terrain/format/appearance_records.hpp"

namespace talus {

/// A layer as a file holds it.
struct BakedLayer {
    LayerRecord record;
    /// Albedo with height in alpha; and roughness in red, with the normal's x in alpha and its y in green.
    std::array<std::vector<std::byte>, 2> textures;
    std::vector<std::byte> displacement;  ///< If it displaces.
};

/// The least side of a texture that loses nothing of a layer's maps, within the limit.
int texture_side_for(const LayerSettings& layer);

BakedLayer bake_layer(const LayerSettings& layer, int texture_side, double detail_spacing_m);

}  // namespace talus
