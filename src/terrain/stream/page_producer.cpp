// The pages of the virtual textures: first the stored maps, then the light, which is derived, and then the
// decals.
#include "terrain/material/light_page.hpp"
#include "terrain/stream/tile_kinds.hpp"

namespace talus {
namespace {

std::optional<TileKey> light_key(const TileSource& source, int index) {
    const int first = source.appearance.virtual_textures().back().first_page;
    if (index < first || index >= source.appearance.page_count()) return std::nullopt;
    return source.layout().key(index - first);
}

void make_page(const TileSource& source, int index, const TileInputs& inputs, TileData& block) {
    Page& page = used_as<Page>(block);
    if (const std::optional<DecalPage> decal = source.appearance.decal_page(index)) {
        source.appearance.paint().read_decals(source.file, decal->plane, decal->key, inputs.stop, page);
    } else if (const std::optional<TileKey> key = light_key(source, index)) {
        bake_light(source.info, source.layout(), *key, inputs.get, page);
    } else {
        source.appearance.read_page(index, inputs.stop, page);
    }
}

Revision page_revision(const TileSource& source, int index) {
    if (const std::optional<DecalPage> decal = source.appearance.decal_page(index))
        return source.edits.tile(decal->key).decals[decal->plane];
    const std::optional<TileKey> key = light_key(source, index);
    return key ? source.edits.tile(*key).light : 0;
}

bool is_light_page(const TileSource& source, int index) {
    return light_key(source, index).has_value();
}

bool is_blank_page(const TileSource& source, int index) {
    const std::optional<DecalPage> decal = source.appearance.decal_page(index);
    return decal && !source.appearance.paint().has_decals(source.file, decal->plane, decal->key);
}

void paste_into_page(const TileSource& source, int index, TileData& tile) {
    if (const std::optional<DecalPage> decal = source.appearance.decal_page(index))
        paste_edits(source.edits, decal->plane, decal->key, std::get<Page>(tile));
}

void add_page_delta(const TileSource& source, int index, Revision after, TileDelta& delta) {
    if (const std::optional<DecalPage> decal = source.appearance.decal_page(index))
        delta.add_decals(source.edits, decal->plane, decal->key, after);
}

PoolDemand page_demand(const TileSource& source, bool has_decals) {
    const AppearanceData& appearance = source.appearance;
    const int textures = static_cast<int>(appearance.virtual_textures().size());
    const int planes = has_decals ? appearance.decal_plane_count() : 0;
    const int pages = appearance.decals(planes).first_page;
    return {.tile_count = pages,
            .least_slots = textures + planes,
            .most_slots = pages,
            .memory_fraction = (textures > 1 ? 0.4 : 0.12) + (has_decals ? 0.1 : 0)};
}

}  // namespace

constinit const TileProducer page_producer{.make = make_page,
                                           .revision = page_revision,
                                           .is_derived = is_light_page,
                                           .is_blank = is_blank_page,
                                           .paste_edits = paste_into_page,
                                           .add_delta = add_page_delta,
                                           .demand = page_demand};

}  // namespace talus
