#pragma once

#include <bit>
#include <span>

#include "terrain/material/appearance_data.hpp"

namespace talus {

/// One mip level of one of a layer's two maps.
struct LayerLevel {
    int map;  ///< 0 for albedo, 1 for normals.
    int layer;
    int level;
    int side;
    std::span<const std::byte> blocks;  ///< In BC3, row by row.
};

inline int mip_level_count(const AppearanceData& appearance) {
    return std::countr_zero(static_cast<unsigned>(appearance.materials().texture_side)) + 1;
}

/// Reads them all, and waits for that.
void for_each_layer_level(const AppearanceData& appearance, const auto& visit) {
    for (int texture = 0; texture < 2 * std::ssize(appearance.layers()); ++texture) {
        const std::vector<std::byte> bytes = appearance.read_texture(texture);
        std::span<const std::byte> rest = bytes;
        for (int level = 0; level < mip_level_count(appearance); ++level) {
            const int side = appearance.materials().texture_side >> level;
            visit(LayerLevel{texture % 2, texture / 2, level, side, rest.first(block_bytes(side))});
            rest = rest.subspan(block_bytes(side));
        }
    }
}

}  // namespace talus
