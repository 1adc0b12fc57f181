#pragma once

#include <cstdint>
#include <optional>

#include <glm/vec3.hpp>

#include "talus/height_grid.hpp"

namespace talus {

/// The side, in cells, of the squares by which a world keeps track of where it was edited.
inline constexpr int change_square_cells = 16;

struct WorldInfo {
    GridShape shape;
    /// Where the map's north-west corner, at a height of 0, is among the host's positions. Cameras and
    /// queries use those. The heights below are the map's own.
    glm::dvec3 origin_m{0, 0, 0};
    double min_m = 0;
    double max_m = 0;
    /// Every height is offset_m + step_m * a whole number.
    double offset_m = 0;
    double step_m = 0;
    std::uint64_t void_count = 0;  ///< The sum of the next two.
    std::uint64_t hole_count = 0;  ///< Samples that make holes: voids of the source, or cut by an edit.
    /// Samples outside those whose heights are made up. Format version 1 counts them, but flags none.
    std::uint64_t filled_count = 0;
    Voids voids = Voids::fill;  ///< `hole` if it has any hole, and otherwise `fill`.
    int format_version = 0;     ///< Of the file that it reads. Saving writes the latest.
    /// Whether an edit has changed it since it was imported or generated. A file of format version 1 cannot
    /// tell, and counts as edited.
    bool has_edits = false;
    std::optional<Georeference> georeference;
    int level_count = 0;
    int tile_count = 0;

    /// A host's (x, z) from the map's north-west corner; nothing if it is off the map.
    std::optional<glm::dvec2> on_map(glm::dvec2 position_m) const;
    /// The point of the map that is nearest to a host's (x, z).
    glm::dvec2 nearest_on_map(glm::dvec2 position_m) const;
    glm::dvec2 centre_m() const;
};

}  // namespace talus
