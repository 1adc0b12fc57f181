#include "terrain/model/overlay.hpp"

#include <cstring>

namespace talus {
namespace {

using Part = TileDelta::Part;

GridRect tile_area(TileKey key, int side, int before = 0, int after = 0) {
    return {key.position * side - before, (key.position + 1) * side + after};
}

GridRect bordered_area(TileKey key) {
    return tile_area(key, shader::tile_cells, shader::tile_border, shader::tile_border + 1);
}

/// Beyond the grid a tile repeats its edge, so a block there reaches to the end of the tile's area.
template <class T, int Side>
void add_pieces(TileDelta& work, Part part, const SparseGrid<T, Side>& grid, GridRect area, Revision after) {
    constexpr int word_bytes = sizeof(std::uint32_t);
    constexpr int value_words = sizeof(T) / word_bytes;
    grid.for_each_block(area, after, [&](GridRect places, const auto& block) {
        const GridRect own = places.within(area);
        const GridRect rect{glm::mix(own.first, area.first, glm::equal(places.first, glm::ivec2(0))),
                            glm::mix(own.end, area.end, glm::equal(places.end, grid.size()))};
        const glm::ivec2 scale(value_words, 1);
        const std::size_t first_word = work.words.size();
        work.pieces.push_back(
            {part, {(rect.first - area.first) * scale, (rect.end - area.first) * scale}, first_word});
        work.words.resize(first_word + rect.count() * value_words);
        std::uint32_t* to = &work.words[first_word];
        const auto add = [&](const T* values, int count) {
            std::memcpy(to, values, count * sizeof(T));
            to += count * value_words;
        };
        for (int z = rect.first.y; z < rect.end.y; ++z) {
            const T* row =
                &block[grid.index_in_block({own.first.x, std::clamp(z, own.first.y, own.end.y - 1)})];
            for (int x = rect.first.x; x < own.first.x; ++x) add(row, 1);
            add(row, own.size().x);
            for (int x = own.end.x; x < rect.end.x; ++x) add(row + own.size().x - 1, 1);
        }
    });
}

void add_holes(TileDelta& work, const Overlay& edits, TileKey key, Revision after) {
    const GridRect area = tile_area(key, shader::tile_cells);
    edits.levels[key.level].holes.for_each_block(area, after, [&](GridRect places, const auto& block) {
        const glm::ivec2 first = (places.first - area.first) / glm::ivec2(32, 1);
        work.pieces.push_back({Part::holes, {first, first + glm::ivec2(1, 32)}, work.words.size()});
        for (int z = 0; z < 32; ++z) {
            std::uint32_t& word = work.words.emplace_back();
            for (int x = 0; x < 32; ++x) word |= std::uint32_t{block[z * 32 + x]} << x;
        }
    });
}

/// `other` is the tile's records or its holes.
void apply_delta(const TileDelta& work, std::span<std::byte> texels, int side,
                 std::span<std::byte> other = {}) {
    constexpr std::size_t word_bytes = sizeof(std::uint32_t);
    for (const auto& [part, rect, first_word] : work.pieces) {
        const std::span<std::byte> to = part == Part::texels ? texels : other;
        const int row_words = part == Part::texels ? side : TileDelta::row_words(part);
        for (int z = 0; z < rect.size().y; ++z)
            std::memcpy(&to[((rect.first.y + z) * row_words + rect.first.x) * word_bytes],
                        &work.words[first_word + z * rect.size().x], rect.size().x * word_bytes);
    }
}

std::span<std::byte> bytes_in(auto& values) {
    return std::as_writable_bytes(std::span(values));
}

}  // namespace

Overlay::Overlay(const TileLayout& layout)
    : flags(layout.samples(0)), squares((layout.cells(0) - 1) / change_square_cells + 1) {
    for (int level = 0; level < layout.level_count(); ++level) {
        const glm::ivec2 samples = layout.samples(level);
        LevelEdits& own = levels.emplace_back();
        own.heights = own.smoothed = decltype(own.heights)(samples);
        own.slopes = decltype(own.slopes)(samples);
        own.patches = decltype(own.patches)(layout.patches(level));
        own.holes = decltype(own.holes)(layout.cells(level));
        own.decals.fill(decltype(own.decals)::value_type(samples));
        own.tiles = decltype(own.tiles)(layout.tiles(level));
    }
}

const TileEdits& Overlay::tile(TileKey key) const {
    static constexpr TileEdits none;
    const TileEdits* found = levels[key.level].tiles.find(key.position);
    return found ? *found : none;
}

std::size_t Overlay::size_bytes() const {
    std::size_t sum = flags.size_bytes() + squares.size_bytes();
    for (const LevelEdits& level : levels) {
        sum += level.heights.size_bytes() + level.smoothed.size_bytes() + level.slopes.size_bytes() +
               level.patches.size_bytes() + level.holes.size_bytes() + level.tiles.size_bytes();
        for (const auto& plane : level.decals) sum += plane.size_bytes();
    }
    return sum;
}

void TileDelta::add_heights(const Overlay& edits, TileKey key, Revision after) {
    add_pieces(*this, Part::texels, edits.levels[key.level].heights, bordered_area(key), after);
    add_pieces(*this, Part::records, edits.levels[key.level].patches, tile_area(key, shader::tile_patches),
               after);
}

void TileDelta::add_slopes(const Overlay& edits, TileKey key, Revision after) {
    add_pieces(*this, Part::texels, edits.levels[key.level].slopes, tile_area(key, shader::tile_cells, 0, 1),
               after);
    add_holes(*this, edits, key, after);
}

void TileDelta::add_decals(const Overlay& edits, int plane, TileKey key, Revision after) {
    add_pieces(*this, Part::texels, edits.levels[key.level].decals[plane],
               tile_area(key, shader::tile_cells, 0, 1), after);
}

void paste_edits(const Overlay& edits, TileKey key, HeightTile& tile) {
    TileDelta work;
    work.add_heights(edits, key, 0);
    apply_delta(work, bytes_in(tile.samples.codes), shader::tile_samples, bytes_in(tile.patches));
    tile.merge_blocks();
    if (key.level > 0) return;
    const GridRect area = tile_area(key, shader::tile_cells, 0, 1);
    edits.flags.for_each_block(area, 0, [&](GridRect places, const auto& block) {
        places.within(area).for_each([&](glm::ivec2 at) {
            tile.set_flags(at.x - area.first.x, at.y - area.first.y, block[edits.flags.index_in_block(at)]);
        });
    });
}

void paste_edits(const Overlay& edits, TileKey key, SlopeTile& tile) {
    TileDelta work;
    work.add_slopes(edits, key, 0);
    apply_delta(work, bytes_in(tile.slopes), shader::tile_slopes, bytes_in(tile.holes.words));
}

void paste_edits(const Overlay& edits, TileKey key, SmoothedTile& tile) {
    TileDelta work;
    add_pieces(work, Part::texels, edits.levels[key.level].smoothed, bordered_area(key), 0);
    add_holes(work, edits, key, 0);
    apply_delta(work, bytes_in(tile.samples.codes), shader::tile_samples, bytes_in(tile.holes.words));
}

void paste_edits(const Overlay& edits, int plane, TileKey key, Page& page) {
    TileDelta work;
    work.add_decals(edits, plane, key, 0);
    apply_delta(work, bytes_in(page.texels), shader::page_texels);
}

}  // namespace talus
