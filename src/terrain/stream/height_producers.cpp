// The tiles that a file stores for each place of the pyramid, and the slopes that are made from them.
#include "terrain/model/slopes.hpp"
#include "terrain/stream/tile_kinds.hpp"

namespace talus {
namespace {

template <int Channel>
ByteRange channel_range(const WorldFile& file, int index) {
    return file.range_of(file.layout().key(index), Channel);
}

template <Revision TileEdits::* Part>
Revision part_revision(const TileSource& source, int index) {
    return source.edits.tile(source.layout().key(index)).*Part;
}

template <class Tile>
void paste_into(const TileSource& source, int index, TileData& tile) {
    paste_edits(source.edits, source.layout().key(index), std::get<Tile>(tile));
}

template <auto Add>
void add_changes(const TileSource& source, int index, Revision after, TileDelta& delta) {
    (delta.*Add)(source.edits, source.layout().key(index), after);
}

void make_heights(const TileSource& source, int index, const TileInputs& inputs, TileData& block) {
    auto& tile = used_as<HeightTile>(block);
    source.file.decode_heights(source.layout().key(index), inputs.fetched, tile);
    tile.merge_blocks();
}

void make_smoothed(const TileSource& source, int index, const TileInputs& inputs, TileData& block) {
    auto& tile = used_as<SmoothedTile>(block);
    source.file.decode_smoothed(source.layout().key(index), inputs.fetched, tile.samples, tile.holes);
}

HoleCells holes_of(const HeightTile& finest, glm::ivec2 cells) {
    HoleCells holes{};
    if (!finest.voids.any()) return holes;
    for (int z = 0; z < cells.y; ++z)
        for (int x = 0; x < cells.x; ++x)
            if (finest.is_hole({x, z})) holes.set(x, z);
    return holes;
}

std::optional<TileId> slope_input(const WorldFile& file, int index) {
    return TileId{index, file.layout().key(index).level > 0 ? TileKind::smoothed : TileKind::heights};
}

void make_slopes(const TileSource& source, int index, const TileInputs& inputs, TileData& block) {
    const TileKey key = source.layout().key(index);
    auto& tile = used_as<SlopeTile>(block);
    if (const auto* smoothed = std::get_if<SmoothedTile>(inputs.input)) {
        tile.holes = smoothed->holes;
        differentiate(smoothed->samples, key, source.layout(), source.info, tile);
    } else {
        const auto& heights = std::get<HeightTile>(*inputs.input);
        tile.holes = holes_of(heights, file_format::stored_cells(source.layout(), key));
        differentiate(heights.samples, key, source.layout(), source.info, tile);
    }
}

}  // namespace

constinit const TileProducer height_producer{.make = make_heights,
                                             .revision = part_revision<&TileEdits::heights>,
                                             .range = channel_range<file_format::heights_channel>,
                                             .paste_edits = paste_into<HeightTile>,
                                             .add_delta = add_changes<&TileDelta::add_heights>};

constinit const TileProducer smoothed_producer{.make = make_smoothed,
                                               .revision = part_revision<&TileEdits::slopes>,
                                               .range = channel_range<file_format::smoothed_channel>,
                                               .paste_edits = paste_into<SmoothedTile>};

constinit const TileProducer slope_producer{.make = make_slopes,
                                            .revision = part_revision<&TileEdits::slopes>,
                                            .input = slope_input,
                                            .paste_edits = paste_into<SlopeTile>,
                                            .add_delta = add_changes<&TileDelta::add_slopes>};

}  // namespace talus
