#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <limits>
#include <span>

#include "talus/height_grid.hpp"

namespace talus {

/// Sample values with which files mark voids, often without declaring it.
inline constexpr std::array<double, 8> void_markers{-9999,
                                                    -32767,
                                                    -32768,
                                                    -99999,
                                                    std::numeric_limits<float>::lowest(),
                                                    32767,
                                                    65535,
                                                    std::numeric_limits<float>::max()};

/// A marker that is within this many sample values of the map's other heights is a height, as in a trench.
inline constexpr double void_marker_gap = 1000;

/// Turns into voids the `markers` that lie more than `gap` beyond all other codes. Returns how many it
/// turned.
inline std::uint64_t void_outlying_markers(std::span<std::int32_t> codes,
                                           std::span<const std::int32_t> markers, double gap) {
    const auto is_marker = [&](std::int32_t code) { return std::ranges::count(markers, code) > 0; };
    std::int32_t low = std::numeric_limits<std::int32_t>::max();
    std::int32_t high = HeightGrid::void_code;
    bool has_markers = false;
    for (const std::int32_t code : codes) {
        if ((code >= low && code <= high) || code == HeightGrid::void_code) continue;
        if (is_marker(code)) {
            has_markers = true;
        } else {
            low = std::min(low, code);
            high = std::max(high, code);
        }
    }
    if (!has_markers || low > high) return 0;

    std::uint64_t count = 0;
    for (std::int32_t& code : codes) {
        if (code == HeightGrid::void_code || (code >= low - gap && code <= high + gap)) continue;
        code = HeightGrid::void_code;
        ++count;
    }
    return count;
}

}  // namespace talus
