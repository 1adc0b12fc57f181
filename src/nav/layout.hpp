#pragma once

#include <vector>

#include "core/grid_rect.hpp"
#include "talus/navmesh.hpp"

namespace talus::nav {

inline constexpr int tile_cells = 64;
/// No polygon leaves its block. That keeps a search's guesses, and a polygon's heights, near the truth.
inline constexpr int block_cells = 16;
inline constexpr int max_parts = 8;
/// Corners lie on a lattice that every number of parts divides, and on which a tile fits Recast's 16 bits.
inline constexpr int cell_units = 840;
inline constexpr int tile_units = tile_cells * cell_units;

inline constexpr int first_layer_area = 1;
inline constexpr int first_water_area = first_layer_area + max_layers;
inline constexpr std::uint8_t blocked_area = 0xFE;
inline constexpr std::uint8_t hole_area = 0xFF;

/// How finely a tile is worked out, and how the agent's radius is kept there: whole cells are taken away
/// beside a wall, and the outline moves in by the rest. So 0.4 m need not cost a cell of 30 m.
struct Resolution {
    int parts = 1;  ///< To a cell's side.
    glm::dvec2 part_m{0, 0};
    glm::ivec2 inset_units{0, 0};  ///< Over 0, and under half a part.
    /// The parts that must be free to the east and to the west, by the rows away from the agent.
    std::vector<int> free_parts;
    int border_parts = 0;  ///< What a tile must see of its neighbours to agree with them.

    int side_parts() const { return tile_cells * parts + 2 * border_parts; }
};

/// What follows from the settings and the map's shape. Places count in metres from the map's corner.
struct Layout {
    /// Fails if a setting is out of range.
    Layout(const WorldInfo& world, NavSettings wanted);

    NavSettings settings;
    NavInfo info;
    double max_gradient = 0;
    glm::ivec2 samples_a_cell{1, 1};  ///< Over 1 where a cell is larger than the map's own.
    glm::dvec2 sample_m{0, 0};
    int ledge_samples = 0;  ///< How far steep ground is followed to tell a ledge from a slope.
    Resolution plain;
    Resolution fine;  ///< For tiles with structures.
    int border_cells = 0;

    /// Every tile gets the same bits for a corner on its side.
    glm::dvec2 place_m(glm::ivec2 tile, glm::dvec2 units) const {
        return (glm::dvec2(tile) * double{tile_units} + units) * (info.cell_m / double{cell_units});
    }

    /// Two surfaces that differ by less in height are one storey; by more, one is over the other.
    double storey_gap_m() const { return (settings.agent.step_m + settings.agent.height_m) / 2; }

    /// These two take a host's region.
    GridRect tiles_in(const Region& region) const;
    GridRect tiles_changed_by(const Region& region) const;
    /// As `tiles_in`, but it fails for a region that is no number or is off the map.
    GridRect tiles_asked_for(const Region& region) const;

    /// The area of a surface on a layer (or -1), or `blocked_area`. Heights are the host's.
    std::uint8_t area_of(int layer, double middle_m, double lowest_m) const;
};

/// It refuses NaN too.
void check_range(const char* name, double value, double least, double most);

}  // namespace talus::nav
