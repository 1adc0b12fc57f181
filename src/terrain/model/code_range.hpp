#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>
#include <span>

#include "core/vectorised.hpp"
#include "talus/height_grid.hpp"

namespace talus {

/// The least and the greatest of the codes that are not voids.
struct CodeRange {
    std::int32_t low = std::numeric_limits<std::int32_t>::max();
    std::int32_t high = HeightGrid::void_code;

    bool is_empty() const { return low > high; }
    bool holds(std::int32_t code) const { return code >= low && code <= high; }

    TALUS_VECTORISED void add(std::span<const std::int32_t> codes) {
        CodeRange wider = *this;  // A copy, which the codes cannot alias.
        for (const std::int32_t code : codes) {
            // A void's complement is the greatest code. With no branch, the loop vectorises.
            wider.low = std::min(wider.low, code ^ -static_cast<int>(code == HeightGrid::void_code));
            wider.high = std::max(wider.high, code);
        }
        *this = wider;
    }
};

}  // namespace talus
