#include "terrain/format/virtual_texture.hpp"

#include "terrain/format/grid_codec.hpp"

namespace talus {

std::vector<VirtualTexture> stored_virtual_textures(const MaterialsRecord& materials) {
    std::vector<VirtualTexture> virtual_textures;
    int first_page = 0;
    const auto add = [&](int kind, glm::ivec2 size) {
        virtual_textures.push_back({kind, TileLayout(size), first_page});
        first_page += virtual_textures.back().page_count();
    };
    for (int plane = 0; plane < materials.control_planes(); ++plane)
        add(shader::control_virtual_texture, materials.control_size);
    if (materials.color_size.x != 0) add(shader::color_virtual_texture, materials.color_size);
    return virtual_textures;
}

std::vector<std::byte> encode_page(const Page& page) {
    std::vector<Grid<std::int32_t>> grids(4, Grid<std::int32_t>(glm::ivec2(shader::page_texels)));
    for (int channel = 0; channel < 4; ++channel)
        for (std::size_t i = 0; i < page.texels.size(); ++i)
            grids[channel].values()[i] = page.texels[i][channel];
    return encode_grids(grids);
}

bool decode_page(std::span<const std::byte> chunk, Page& page) {
    std::vector<Grid<std::int32_t>> grids(4, Grid<std::int32_t>(glm::ivec2(shader::page_texels)));
    if (!decode_grids(chunk, grids)) return false;
    for (int channel = 0; channel < 4; ++channel)
        for (std::size_t i = 0; i < page.texels.size(); ++i)
            page.texels[i][channel] = static_cast<std::uint8_t>(grids[channel].values()[i]);
    return true;
}

glm::vec4 sample_page(const Page& page, glm::dvec2 texel) {
    const glm::ivec2 first = glm::min(glm::ivec2(texel), shader::tile_cells - 1);
    const glm::vec2 weight = texel - glm::dvec2(first);
    const auto at = [&](int x, int z) {
        return glm::vec4(page.texels[(first.y + z) * shader::page_texels + first.x + x]);
    };
    return glm::mix(glm::mix(at(0, 0), at(1, 0), weight.x), glm::mix(at(0, 1), at(1, 1), weight.x),
                    weight.y) /
           255.0f;
}

}  // namespace talus
