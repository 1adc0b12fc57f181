#include "terrain/material/paint_channels.hpp"

#include <algorithm>
#include <memory>

#include "terrain/format/world_file.hpp"

namespace talus {

bool PaintChannels::is_as_in_file(int plane) const {
    for (int channel = 4 * plane; channel < 4 * plane + 4; ++channel)
        if (in_file[channel] != channel) return false;
    return true;
}

bool PaintChannels::has_decals(const WorldFile& file, int plane, TileKey key) const {
    if (is_as_in_file(plane)) return file.has_decals(plane, key);
    return std::ranges::any_of(std::span(in_file).subspan(4 * plane, 4), [&](int stored) {
        return stored != no_channel && file.has_decals(stored / 4, key);
    });
}

void PaintChannels::read_decals(const WorldFile& file, int plane, TileKey key, const std::stop_token& stop,
                                Page& page) const {
    if (is_as_in_file(plane)) {
        file.read_decals(plane, key, stop, page);
        return;
    }
    page.texels.fill({});
    const auto stored_page = std::make_unique<Page>();
    int plane_read = -1;
    for (int part = 0; part < 4; ++part) {
        const int stored = in_file[4 * plane + part];
        if (stored == no_channel || !file.has_decals(stored / 4, key)) continue;
        if (plane_read != stored / 4) file.read_decals(stored / 4, key, stop, *stored_page);
        plane_read = stored / 4;
        for (std::size_t i = 0; i < page.texels.size(); ++i)
            page.texels[i][part] = stored_page->texels[i][stored % 4];
    }
}

}  // namespace talus
