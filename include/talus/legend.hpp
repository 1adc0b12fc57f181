#pragma once

#include <string>
#include <vector>

#include <glm/ext/vector_uint3_sized.hpp>

#include "talus/rendering.hpp"

namespace talus {

struct LegendEntry {
    std::string label;    ///< ASCII.
    glm::u8vec3 color{};  ///< In sRGB, on ground that faces the sun.
};

struct Legend {
    std::string title;
    std::vector<LegendEntry> entries;
};

/// What a view's colours mean. `shaded` and `plain` have no entries.
Legend legend_of(Show show, double pixel_error);

}  // namespace talus
