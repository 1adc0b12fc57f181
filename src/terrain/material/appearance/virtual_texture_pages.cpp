#include "terrain/material/appearance/virtual_texture_pages.hpp"

#include "terrain/model/halving.hpp"

namespace talus {
void add_pages(const Jobs& jobs, const VirtualTexture& virtual_texture, Texels finest,
               MemoryAttachments& attachments) {
    Band<glm::u8vec4> band(std::move(finest));
    for (int level = 0; level <= virtual_texture.top().level; ++level) {
        if (level > 0) {
            const glm::ivec2 size = virtual_texture.layout.samples(level);
            Band<glm::u8vec4> coarse(size, GridRect{{0, 0}, size});
            halve(band, coarse.held(), coarse);
            band = std::move(coarse);
        }
        const glm::ivec2 pages = virtual_texture.layout.tiles(level);
        std::vector<std::vector<std::byte>> chunks(static_cast<std::size_t>(pages.x) * pages.y);
        parallel_for(jobs, pages.x * pages.y, [&](int index) {
            const glm::ivec2 first = glm::ivec2(index % pages.x, index / pages.x) * shader::tile_cells;
            const auto page = std::make_unique<Page>();
            for (int y = 0; y < shader::page_texels; ++y)
                for (int x = 0; x < shader::page_texels; ++x)
                    page->texels[y * shader::page_texels + x] = band.clamped(first.x + x, first.y + y);
            chunks[index] = encode_page(*page);
        });
        auto index = static_cast<std::uint32_t>(virtual_texture.page({level, {0, 0}}));
        for (std::vector<std::byte>& chunk : chunks)
            attachments.bytes[{file_format::Kind::page, index++}] = std::move(chunk);
    }
}

}  // namespace talus
