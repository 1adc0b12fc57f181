#include "terrain/stream/tile_edits.hpp"

namespace talus {

Revision EditedTiles::revision_of(TileId id) const {
    if (edits_.revision == 0) return 0;
    const TileLayout& layout = source_.layout();
    if (id.kind == TileKind::displacement) return displacement_revision(id.index);
    if (id.kind != TileKind::pages) {
        const TileEdits& tile = edits_.tile(layout.key(id.index));
        return id.kind == TileKind::heights ? tile.heights : tile.slopes;
    }
    if (const std::optional<DecalPage> decal = appearance_.decal_page(id))
        return edits_.tile(decal->key).decals[decal->plane];
    const int light_page = id.index - appearance_.virtual_textures().back().first_page;
    return light_page >= 0 ? edits_.tile(layout.key(light_page)).light : 0;
}

Revision EditedTiles::displacement_revision(int index) const {
    const int columns = appearance_.displacement_tiles().x;
    const int halvings = -appearance_.displacement_level();
    const glm::ivec2 first = glm::ivec2(index % columns, index / columns) * shader::tile_cells;
    const GridRect squares =
        GridRect{first >> halvings, ((first + shader::tile_cells) >> halvings) + 1}.squares(
            World::change_cells);
    Revision latest = 0;
    edits_.squares.for_each_block(squares, 0, [&](GridRect places, const auto& block) {
        places.within(squares).for_each([&](glm::ivec2 at) {
            const SquareEdits& square = block[edits_.squares.index_in_block(at)];
            latest = std::max({latest, square.paint, appearance_.has_rules() ? square.heights : 0});
        });
    });
    return latest;
}

bool EditedTiles::is_derived(TileId id) const {
    return id.kind == TileKind::displacement ||
           (id.kind == TileKind::pages && id.index >= appearance_.virtual_textures().back().first_page &&
            id.index < appearance_.page_count());
}

void EditedTiles::paste_into(TileId id, TileData& tile) const {
    if (const std::optional<DecalPage> decal = appearance_.decal_page(id)) {
        paste_edits(edits_, decal->plane, decal->key, std::get<Page>(tile));
        return;
    }
    const TileKey key = source_.layout().key(id.index);
    if (auto* heights = std::get_if<HeightTile>(&tile)) paste_edits(edits_, key, *heights);
    if (auto* slopes = std::get_if<SlopeTile>(&tile)) paste_edits(edits_, key, *slopes);
    if (auto* smoothed = std::get_if<SmoothedTile>(&tile)) paste_edits(edits_, key, *smoothed);
}

void EditedTiles::add_pieces(TileId id, Revision after, TileDelta& work) const {
    if (id.kind == TileKind::heights) work.add_heights(edits_, source_.layout().key(id.index), after);
    if (id.kind == TileKind::slopes) work.add_slopes(edits_, source_.layout().key(id.index), after);
    if (const std::optional<DecalPage> decal = appearance_.decal_page(id))
        work.add_decals(edits_, decal->plane, decal->key, after);
}

bool EditedTiles::has_decals(int plane, TileKey key) const {
    return edits_.tile(key).decals[plane] > 0 || appearance_.paint().has_decals(source_, plane, key);
}

bool EditedTiles::is_painted() const {
    for (int plane = first_paint_plane; plane < appearance_.decal_plane_count(); ++plane)
        if (has_decals(plane, appearance_.decals(plane).top())) return true;
    return false;
}

}  // namespace talus
