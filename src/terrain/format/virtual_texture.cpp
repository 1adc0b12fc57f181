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

}  // namespace talus
