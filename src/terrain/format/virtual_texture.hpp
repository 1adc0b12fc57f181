#pragma once

#include <vector>

#include "shared/pages.hlsli"
#include "terrain/format/appearance_records.hpp"
#include "terrain/model/tile.hpp"

namespace talus {

/// A picture that is stretched over the map. It is cut into pages as the heights are into tiles, up to the
/// first level of a single page.
struct VirtualTexture {
    int kind;  ///< As `shared/pages.hlsli` counts.
    TileLayout layout;
    int first_page;

    int page_count() const { return layout.first_base_tile() + 1; }
    TileKey top() const { return {layout.base_level(), {0, 0}}; }
    int page(TileKey key) const { return first_page + layout.index(key); }
};

/// Those that a file holds: the control planes in order, and then the colour map.
std::vector<VirtualTexture> stored_virtual_textures(const MaterialsRecord& materials);

std::vector<std::byte> encode_page(const Page& page);
[[nodiscard]] bool decode_page(std::span<const std::byte> chunk, Page& page);

}  // namespace talus
