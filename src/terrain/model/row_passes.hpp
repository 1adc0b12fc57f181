#pragma once

// Reading a map from north to south, a band of whole rows at a time.

#include <algorithm>
#include <functional>
#include <span>
#include <vector>

#include "core/failure.hpp"
#include "talus/height_source.hpp"

namespace talus {

/// Rows of codes from anywhere: a host's source, or one step on the way from there. Reading may throw.
struct Rows {
    glm::ivec2 size;
    std::function<void(int first_row, std::span<std::int32_t> codes)> read;

    /// The cores wait for each other many times a band, so it must be much work. On the widest maps memory
    /// matters more.
    int band_rows() const { return std::max((1 << 14) / size.x, size.x <= 1 << 16 ? 4 : 1) * 64; }

    /// Of the band from `first_row` on, which is shorter at the map's end.
    std::size_t band_samples(int first_row) const {
        return static_cast<std::size_t>(std::min(band_rows(), size.y - first_row)) * size.x;
    }

    void read_band(int first_row, std::vector<std::int32_t>& codes) const {
        codes.resize(band_samples(first_row));
        read(first_row, codes);
    }
};

/// A band as a world stores it.
struct FlaggedRows {
    std::vector<std::int32_t> codes;
    std::vector<std::uint8_t> flags;  ///< It may be empty until the map's first flag is set.
};

inline Rows rows_of(HeightSource& source) {
    const GridShape shape = source.info().shape;
    return {{shape.width, shape.height}, [&source](int first_row, std::span<std::int32_t> codes) {
                value_or_fail(source.read_rows(first_row, codes));
            }};
}

/// Fails if the host says to stop.
inline void report_progress(const ProgressCallback& progress, Progress::Stage stage, double fraction) {
    if (progress && !progress({stage, fraction})) fail("stopped on request; nothing was written");
}

/// A survey: one pass over all the rows.
inline void for_each_band(const Rows& rows, const ProgressCallback& progress,
                          const std::function<void(std::span<const std::int32_t>)>& visit) {
    std::vector<std::int32_t> codes;
    for (int row = 0; row < rows.size.y; row += rows.band_rows()) {
        report_progress(progress, Progress::Stage::surveying, static_cast<double>(row) / rows.size.y);
        rows.read_band(row, codes);
        visit(codes);
    }
}

}  // namespace talus
