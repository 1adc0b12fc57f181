#pragma once

#include <span>
#include <vector>

#include "core/jobs.hpp"
#include "terrain/bake/hole_pyramid.hpp"
#include "terrain/bake/patch_table.hpp"
#include "terrain/format/world_writer.hpp"

namespace talus {

/// Makes every level's tiles from the rows of level 0. It writes each row of tiles as soon as that is
/// complete, and keeps only the rows that later ones need.
class PyramidBuilder {
public:
    /// Rows will come up to `band_rows` at a time. `spacing_steps` is the smaller spacing, in height steps.
    PyramidBuilder(Jobs jobs, const TileLayout& layout, int band_rows, double spacing_steps,
                   WorldWriter& writer);

    /// The next whole rows from the north, refined and with their voids filled. `flags` has one for each
    /// sample, but may be empty until the first that is set.
    void add_rows(std::span<const std::int32_t> codes, std::span<const std::uint8_t> flags = {});

    /// By tile index. Complete after the last row.
    const std::vector<TileSummary>& summaries() const { return summaries_; }

private:
    void extend_heights(int level);
    void write_finished_tiles();
    EncodedTile encode(TileKey key);
    void drop_used_rows(int level);

    Jobs jobs_;
    TileLayout layout_;
    double spacing_steps_;
    WorldWriter& writer_;
    std::vector<LevelBands> levels_;
    HolePyramid holes_;
    std::vector<TileSummary> summaries_;
};

}  // namespace talus
