#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "terrain/model/band.hpp"
#include "terrain/model/tile_layout.hpp"

namespace talus {

/// Keeps the flags of level 0's samples, and finds the holes of every level, as the rows of a map pass
/// through. It holds no samples before the first flag, and no cells before the first hole.
class HolePyramid {
public:
    /// Rows will come up to `band_rows` at a time.
    HolePyramid(const TileLayout& layout, int band_rows);

    /// The flags of the next whole rows of level 0's samples. They may be empty until the first that is set.
    void add_rows(int row_count, std::span<const std::uint8_t> flags);

    /// What a tile's chunk holds: flags of samples at level 0, and of cells above. It may be empty if all are
    /// 0.
    Grid<std::uint8_t> flags_of(TileKey key) const;
    void drop_before(int level, int tile_row);

private:
    Band<std::uint8_t> zeros(glm::ivec2 size, int level, int end_row) const;
    void extend_cells();

    TileLayout layout_;
    int band_rows_;
    int row_count_ = 0;
    std::vector<int> first_rows_;  // By level: the first that is still needed.
    Band<std::uint8_t> samples_;
    std::vector<Band<std::uint8_t>> cells_;  // By level.
};

}  // namespace talus
