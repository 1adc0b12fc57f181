#include "terrain/edit/draft.hpp"

namespace talus {
namespace {

/// `copy_tile(key, part, first place of the tile, band)` supplies what the file holds.
template <class T, int Side, class CopyTile>
Band<T> read_band(const TileLayout& layout, int level, const SparseGrid<T, Side>& grid, int tile_side,
                  GridRect wanted, const CopyTile& copy_tile) {
    Band<T> band(grid.size(), wanted.within(grid.size()).squares(Side).scaled(Side));
    const GridRect held = band.held();
    if (held.is_empty()) return band;
    // Tiles share their edges; only the map's last gives its far one.
    const glm::ivec2 last_tile = layout.tiles(level) - 1;
    const GridRect tiles = held.squares(tile_side);
    GridRect{glm::min(tiles.first, last_tile), glm::min(tiles.end, last_tile + 1)}.for_each(
        [&](glm::ivec2 tile) {
            const glm::ivec2 first = tile * tile_side;
            const glm::ivec2 end = glm::mix(first + tile_side, grid.size(), glm::equal(tile, last_tile));
            copy_tile(TileKey{level, tile}, held.within(GridRect{first, end}), first, band);
        });
    grid.for_each_block(held, 0, [&](GridRect places, const auto& block) {
        for (int z = 0; z < places.size().y; ++z)
            copy_block_row<Side>(&block[z * Side], places.size().x,
                                 &band(places.first.x, places.first.y + z));
    });
    return band;
}

template <class T>
void copy_rows(const T* tile, int stride, GridRect part, glm::ivec2 first, Band<T>& band) {
    for (int z = part.first.y; z < part.end.y; ++z)
        std::copy_n(tile + (z - first.y) * stride + part.first.x - first.x, part.size().x,
                    &band(part.first.x, z));
}

}  // namespace

Draft::Draft(const WorldData& world) : world_(world), edits_(std::make_shared<Overlay>(world.edits())) {
    edits_->revision = ++*edits_->last_revision;
}

Band<std::int32_t> Draft::heights(int level, GridRect samples) const {
    return read_band(layout(), level, edits_->levels[level].heights, shader::tile_cells, samples,
                     [&](TileKey key, GridRect part, glm::ivec2 first, Band<std::int32_t>& band) {
                         const auto tile = stored<HeightTile>(key, TileKind::heights);
                         copy_rows(&tile->samples(0, 0), shader::tile_samples, part, first, band);
                     });
}

Band<std::int32_t> Draft::smoothed(int level, GridRect samples) const {
    return read_band(layout(), level, edits_->levels[level].smoothed, shader::tile_cells, samples,
                     [&](TileKey key, GridRect part, glm::ivec2 first, Band<std::int32_t>& band) {
                         const auto tile = stored<SmoothedTile>(key, TileKind::smoothed);
                         copy_rows(&tile->samples(0, 0), shader::tile_samples, part, first, band);
                     });
}

Band<shader::PatchRecord> Draft::patches(int level, GridRect places) const {
    return read_band(layout(), level, edits_->levels[level].patches, shader::tile_patches, places,
                     [&](TileKey key, GridRect part, glm::ivec2 first, Band<shader::PatchRecord>& band) {
                         copy_rows(stored<HeightTile>(key, TileKind::heights)->patches.data(),
                                   shader::tile_patches, part, first, band);
                     });
}

Band<std::uint8_t> Draft::flags(GridRect samples) const {
    return read_band(layout(), 0, edits_->flags, shader::tile_cells, samples,
                     [&](TileKey key, GridRect part, glm::ivec2 first, Band<std::uint8_t>& band) {
                         const auto tile = stored<HeightTile>(key, TileKind::heights);
                         part.for_each([&](glm::ivec2 at) {
                             band(at.x, at.y) = tile->flags(at.x - first.x, at.y - first.y);
                         });
                     });
}

Band<std::uint8_t> Draft::holes(int level, GridRect cells) const {
    return read_band(layout(), level, edits_->levels[level].holes, shader::tile_cells, cells,
                     [&](TileKey key, GridRect part, glm::ivec2 first, Band<std::uint8_t>& band) {
                         const auto tile = stored<SlopeTile>(key, TileKind::slopes);
                         part.for_each([&](glm::ivec2 at) {
                             band(at.x, at.y) = tile->holes(at.x - first.x, at.y - first.y) ? 1 : 0;
                         });
                     });
}

Band<glm::u8vec4> Draft::decals(int plane, int level, GridRect texels) const {
    return read_band(layout(), level, edits_->levels[level].decals[plane], shader::tile_cells, texels,
                     [&](TileKey key, GridRect part, glm::ivec2 first, Band<glm::u8vec4>& band) {
                         if (!world_.appearance().paint().has_decals(world_.source(), plane, key)) return;
                         const TileId id{world_.appearance().decals(plane).page(key), TileKind::pages};
                         const auto page = tile_as<Page>(world_.stored_tile(id));
                         copy_rows(page->texels.data(), shader::page_texels, part, first, band);
                     });
}

TileEdits& Draft::tile(TileKey key) {
    return level(key.level).tiles.value_to_write(key.position, revision());
}

TileSummary& Draft::summary(TileKey key) {
    std::optional<TileSummary>& edited = tile(key).summary;
    return edited ? *edited : edited.emplace(world_.summary(key));
}

void Draft::for_each_tile(int level, GridRect samples, int margin,
                          const std::function<void(TileEdits&)>& visit) {
    if (samples.is_empty()) return;
    // A tile's last sample is the next one's first.
    GridRect{samples.first - margin - 1, samples.end + margin}
        .squares(shader::tile_cells)
        .within(layout().tiles(level))
        .for_each([&](glm::ivec2 position) { visit(tile({level, position})); });
}

void Draft::note_change(GridRect samples, Revision SquareEdits::* field) {
    // A sample is a corner of four cells, and their neighbours' slopes choose layers by it too.
    const GridRect corners =
        samples.grown(field == &SquareEdits::heights ? 2 : 1).within(layout().samples(0));
    changed_ = changed_.joined(corners);
    GridRect{corners.first, corners.end - 1}.squares(World::change_cells).for_each([&](glm::ivec2 at) {
        SquareEdits& square = edits_->squares.value_to_write(at, revision());
        square.any = square.*field = revision();
    });
}

}  // namespace talus
