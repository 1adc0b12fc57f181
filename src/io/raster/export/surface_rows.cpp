#include "io/raster/export/surface_rows.hpp"

#include <algorithm>

#include <glm/common.hpp>

#include "core/failure.hpp"
#include "terrain/model/tile.hpp"

namespace talus::exports {

std::span<const std::int32_t> CodeRows::row(int z) {
    const auto width = static_cast<std::size_t>(area_.size.x);
    if (z < band_begin_ || z >= band_end_) {
        // A band ends where the world's tiles do, so that each is decoded once.
        band_begin_ = z;
        band_end_ = std::min((z / shader::tile_cells + 1) * shader::tile_cells, area_.last().y + 1);
        band_.resize(width * (band_end_ - z));
        // A few dozen tiles at a time, so that a stop need not wait for a thousand.
        constexpr int columns = 32 * shader::tile_cells;
        for (int x = area_.first.x; x <= area_.last().x; x = (x / columns + 1) * columns)
            read_columns(x, std::min((x / columns + 1) * columns, area_.last().x + 1) - x);
    }
    return std::span(band_).subspan(width * (z - band_begin_), width);
}

void CodeRows::read_columns(int first_x, int count) {
    job_.check_stop();
    const int rows = band_end_ - band_begin_;
    std::vector<std::int32_t> codes(static_cast<std::size_t>(count) * rows);
    std::vector<SampleFlags> flags(codes.size());
    value_or_fail(job_.world.read_samples({first_x, band_begin_}, {count, rows}, codes, flags));
    for (std::size_t i = 0; i < codes.size(); ++i) {
        if (!flags[i].is_hole && !flags[i].is_filled) continue;
        ++(flags[i].is_hole ? voids_.holes : voids_.filled);
        if (flags[i].is_hole ? left_out_.holes : left_out_.filled) codes[i] = HeightGrid::void_code;
    }
    for (int row = 0; row < rows; ++row)
        std::copy_n(&codes[static_cast<std::size_t>(row) * count], count,
                    &band_[static_cast<std::size_t>(row) * area_.size.x + first_x - area_.first.x]);
}

SurfaceRows::SurfaceRows(const Job& job, glm::ivec2 size, int margin, LeftOut left_out)
    : info_(job.world.info()),
      area_(job.area),
      size_(size),
      margin_(margin),
      reach_(reach()),
      codes_(job, reach_, left_out) {
    for (int x = -margin; x < size.x + margin; ++x) columns_.push_back(place_of(x, 0));
}

std::vector<double> SurfaceRows::row(int index) {
    const Place place = place_of(index, 1);
    std::vector<double> heights_m =
        place.is_on_map ? map_row(place.sample) : std::vector(columns_.size(), no_height);
    if (place.is_on_map && place.fraction > 0) {
        const std::vector<double>& south_m = map_row(place.sample + 1);
        for (std::size_t x = 0; x < heights_m.size(); ++x)
            heights_m[x] = blend(heights_m[x], south_m[x], place.fraction);
    }
    return heights_m;
}

SurfaceRows::Place SurfaceRows::place_of(int index, int axis) const {
    // In whole numbers, so that a place on a sample takes nothing from the next.
    const std::int64_t parts = size_[axis] - 1;
    const std::int64_t at = area_.first[axis] * parts + std::int64_t{index} * area_.cells()[axis];
    const int last = (axis == 0 ? info_.shape.width : info_.shape.height) - 1;
    if (at < 0 || at > last * parts) return {};
    return {static_cast<int>(at / parts), static_cast<double>(at % parts) / static_cast<double>(parts), true};
}

Area SurfaceRows::reach() const {
    const glm::ivec2 beyond = margin_ * (area_.cells() / (size_ - 1) + 1);
    const glm::ivec2 first = glm::max(area_.first - beyond, 0);
    const glm::ivec2 end = glm::min(area_.last() + beyond + 1, {info_.shape.width, info_.shape.height});
    return {first, end - first};
}

const std::vector<double>& SurfaceRows::map_row(int z) {
    MapRow& row = recent_[z % 2];
    if (row.z == z) return row.heights_m;
    const std::span<const std::int32_t> codes = codes_.row(z);
    const auto height_m = [&](int x) { return height_of(info_, codes[x - reach_.first.x]); };
    row.z = z;
    row.heights_m.resize(columns_.size());
    for (std::size_t i = 0; i < columns_.size(); ++i) {
        const auto [x, fraction, is_on_map] = columns_[i];
        row.heights_m[i] =
            is_on_map ? blend(height_m(x), height_m(fraction > 0 ? x + 1 : x), fraction) : no_height;
    }
    return row.heights_m;
}

}  // namespace talus::exports
