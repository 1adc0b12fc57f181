#include "terrain/bake/hole_pyramid.hpp"

#include <algorithm>
#include <utility>

#include "terrain/format/file_format.hpp"
#include "terrain/model/halving.hpp"

namespace talus {

HolePyramid::HolePyramid(const TileLayout& layout, int band_rows)
    : layout_(layout), band_rows_(band_rows), first_rows_(layout.level_count()) {}

Band<std::uint8_t> HolePyramid::zeros(glm::ivec2 size, int level, int end_row) const {
    Band<std::uint8_t> band(size, 2 * shader::tile_cells + (band_rows_ >> level));
    band.start_with_zeros(first_rows_[level], end_row);
    return band;
}

void HolePyramid::add_rows(int row_count, std::span<const std::uint8_t> flags) {
    const int first_row = std::exchange(row_count_, row_count_ + row_count);
    if (flags.empty()) return;
    if (samples_.end_row() == 0) samples_ = zeros(layout_.samples(0), 0, first_row);
    const auto makes_hole = [](std::uint8_t sample) { return (sample & hole_flag) != 0; };
    if (cells_.empty() && std::ranges::any_of(flags, makes_hole))
        for (int level = 0; level < layout_.level_count(); ++level)
            cells_.push_back(zeros(layout_.cells(level), level, std::max(first_row - 1, 0) >> level));

    for (; !flags.empty(); flags = flags.subspan(samples_.width()))
        samples_.append(flags.first(samples_.width()));
    if (!cells_.empty()) extend_cells();
}

void HolePyramid::extend_cells() {
    const auto add_rows_to = [](Band<std::uint8_t>& cells, int end_row) {
        const GridRect added{{0, cells.end_row()}, {cells.width(), end_row}};
        cells.extend_to(end_row);
        return added;
    };
    find_holes(samples_, add_rows_to(cells_[0], samples_.end_row() - 1), cells_[0]);
    for (std::size_t level = 1; level < cells_.size(); ++level) {
        const Band<std::uint8_t>& finer = cells_[level - 1];
        const int end_row = finer.end_row() == finer.height() ? cells_[level].height() : finer.end_row() / 2;
        halve_holes(finer, add_rows_to(cells_[level], end_row), cells_[level]);
    }
}

Grid<std::uint8_t> HolePyramid::flags_of(TileKey key) const {
    if (key.level == 0 ? samples_.end_row() == 0 : cells_.empty()) return {};
    const glm::ivec2 first = key.position * shader::tile_cells;
    const glm::ivec2 cells = file_format::stored_cells(layout_, key);
    return key.level == 0 ? samples_.cut(first, cells + 1) : cells_[key.level].cut(first, cells);
}

void HolePyramid::drop_before(int level, int tile_row) {
    const int row = first_rows_[level] = tile_row * shader::tile_cells;
    if (level == 0) samples_.drop_before(row);
    if (!cells_.empty()) cells_[level].drop_before(row);
}

}  // namespace talus
