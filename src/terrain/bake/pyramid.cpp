#include "terrain/bake/pyramid.hpp"

#include "terrain/model/halving.hpp"
#include "terrain/model/patch_records.hpp"

namespace talus {

PyramidBuilder::PyramidBuilder(Jobs jobs, const TileLayout& layout, int band_rows, double spacing_steps,
                               WorldWriter& writer)
    : jobs_(std::move(jobs)),
      layout_(layout),
      spacing_steps_(spacing_steps),
      writer_(writer),
      holes_(layout, band_rows),
      summaries_(layout.tile_count()) {
    for (int level = 0; level < layout.level_count(); ++level) {
        const int rows = 2 * shader::tile_cells + (band_rows >> level);
        levels_.push_back({.heights = {layout.samples(level), rows},
                           .smoothed = {layout.samples(level), level > 0 ? rows : 0},
                           .patches = {layout.patches(level), rows / shader::patch_cells}});
    }
}

void PyramidBuilder::add_rows(std::span<const std::int32_t> codes, std::span<const std::uint8_t> flags) {
    Band<std::int32_t>& finest = levels_[0].heights;
    holes_.add_rows(static_cast<int>(std::ssize(codes) / finest.width()), flags);
    for (; !codes.empty(); codes = codes.subspan(finest.width())) finest.append(codes.first(finest.width()));
    for (int level = 1; level < layout_.level_count(); ++level) extend_heights(level);
    for (int level = 0; level < layout_.level_count(); ++level)
        extend_patches(jobs_, layout_, level, levels_);
    write_finished_tiles();
    for (int level = 0; level < layout_.level_count(); ++level) drop_used_rows(level);
}

void PyramidBuilder::extend_heights(int level) {
    const Band<std::int32_t>& finer = levels_[level - 1].heights;
    const Band<std::int32_t>& finer_smoothed = level == 1 ? finer : levels_[level - 1].smoothed;
    Band<std::int32_t>& heights = levels_[level].heights;
    Band<std::int32_t>& smoothed = levels_[level].smoothed;
    // Smoothing row z takes the finer row 2 z + 1.
    const int first = heights.end_row();
    const int end = finer.end_row() == finer.height() ? heights.height() : finer.end_row() / 2;
    heights.extend_to(end);
    smoothed.extend_to(end);

    const int rows_per_job = std::max(1, (1 << 15) / heights.width());
    parallel_for(jobs_, (end - first + rows_per_job - 1) / rows_per_job, [&](int job) {
        const GridRect rows{{0, first + job * rows_per_job},
                            {heights.width(), std::min(first + (job + 1) * rows_per_job, end)}};
        halve(finer, rows, heights);
        smooth_and_halve(finer_smoothed, level, rows, layout_, spacing_steps_, smoothed);
    });
}

void PyramidBuilder::write_finished_tiles() {
    // The levels of one tile all finish with the last row, so they end the file side by side.
    std::vector<TileKey> keys;
    for (int level = 0; level < layout_.level_count(); ++level) {
        LevelBands& bands = levels_[level];
        // Finished patches mean that the tile's southern border is there too.
        const int end = bands.finished_patch_rows == bands.patches.height()
                            ? layout_.tiles(level).y
                            : bands.finished_patch_rows / shader::tile_patches;
        for (; bands.written_tile_rows < end; ++bands.written_tile_rows)
            for (int x = 0; x < layout_.tiles(level).x; ++x)
                keys.push_back({level, {x, bands.written_tile_rows}});
    }
    writer_.write_tiles(keys, [&](TileKey key) { return encode(key); });
}

EncodedTile PyramidBuilder::encode(TileKey key) {
    using namespace file_format;
    const LevelBands& bands = levels_[key.level];
    const auto patches = bands.patches.cut(key.position * shader::tile_patches, stored_patches(layout_, key));
    summarise(layout_, key, bands.patches,
              [&](TileKey of) -> TileSummary& { return summaries_[layout_.index(of)]; });

    const StoredSamples stored(layout_, key);
    const glm::ivec2 first = key.position * shader::tile_cells + stored.first;
    EncodedTile encoded;
    const Grid<std::uint8_t> flags = holes_.flags_of(key);
    encoded[heights_channel] = encode_heights(key.level, bands.heights.cut(first, stored.size), patches,
                                              key.level == 0 ? flags : Grid<std::uint8_t>());
    if (key.level > 0)
        encoded[smoothed_channel] = encode_smoothed(bands.smoothed.cut(first, stored.size), flags);
    return encoded;
}

void PyramidBuilder::drop_used_rows(int level) {
    LevelBands& bands = levels_[level];
    const RowsInUse in_use = rows_in_use_by_patches(level, levels_);
    // The next level has long taken what it needs from the rows north of a tile that is still to be written.
    const int first_tile_row = bands.written_tile_rows * shader::tile_cells - shader::tile_border;
    bands.heights.drop_before(std::min(first_tile_row, in_use.heights));
    bands.smoothed.drop_before(first_tile_row);
    holes_.drop_before(level, bands.written_tile_rows);
    bands.patches.drop_before(std::min(bands.written_tile_rows * shader::tile_patches, in_use.patches));
}

}  // namespace talus
