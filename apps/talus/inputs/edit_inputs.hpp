#pragma once

// The files that edits name. Each function throws if it cannot read its own.

#include <filesystem>

#include "inputs/load_log.hpp"
#include "talus/edits.hpp"

namespace talus::tool {

/// The samples and the extent of any heightmap, world or scene. Holes become NaN. One of more than
/// `max_samples` is thinned, and its holes are covered.
Stamp read_stamp(const std::filesystem::path& file, std::int64_t max_samples, LoadLog& log);
/// Its lowest sample goes to 0 and its highest to `height_m`.
void stretch_heights(Stamp& stamp, double height_m);

/// Rows `x y z`, or rows `x z`, whose heights are then NaN.
std::vector<glm::dvec3> read_road_points(const std::filesystem::path& file);

}  // namespace talus::tool
