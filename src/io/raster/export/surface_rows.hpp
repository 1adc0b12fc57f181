#pragma once

#include <array>
#include <cmath>
#include <limits>

#include "io/raster/export/area.hpp"

namespace talus::exports {

/// The height off the map, and of a sample that is left out.
inline constexpr double no_height = std::numeric_limits<double>::quiet_NaN();

inline double height_of(const WorldInfo& info, std::int32_t code) {
    return code == HeightGrid::void_code ? no_height : info.offset_m + info.step_m * code;
}

/// A sample beside a hole keeps its own value.
template <class T>
T blend(const T& from, const T& to, double fraction) {
    return fraction == 0 ? from : from + (to - from) * fraction;
}

/// Which samples are given no height. The others have the one that is stored for them.
struct LeftOut {
    bool holes = true;
    bool filled = false;
};

struct VoidCounts {
    std::uint64_t holes = 0;
    std::uint64_t filled = 0;  ///< Outside holes.
};

/// The codes of an area, row by row from the north. It holds one row of tiles.
class CodeRows {
public:
    CodeRows(const Job& job, Area area, LeftOut left_out) : job_(job), area_(area), left_out_(left_out) {}

    /// In all the rows that it has read, whether they were left out or not.
    const VoidCounts& voids() const { return voids_; }

    /// `z` is a row of the map. The codes last until the next call.
    std::span<const std::int32_t> row(int z);

private:
    void read_columns(int first_x, int count);

    const Job& job_;
    Area area_;
    LeftOut left_out_;
    VoidCounts voids_;
    int band_begin_ = 0;
    int band_end_ = 0;
    std::vector<std::int32_t> band_;
};

/// The surface's heights on an even grid from edge to edge of a job's area, row by row from the north.
class SurfaceRows {
public:
    /// The grid goes on for `margin` samples beyond the area, on every side.
    SurfaceRows(const Job& job, glm::ivec2 size, int margin, LeftOut left_out);

    /// From row `-margin` on, and in each from column `-margin` on.
    std::vector<double> row(int index);

private:
    /// Between two samples of the map.
    struct Place {
        int sample = 0;
        double fraction = 0;  ///< Of the way to the next.
        bool is_on_map = false;
    };

    struct MapRow {
        int z = -1;
        std::vector<double> heights_m;
    };

    Place place_of(int index, int axis) const;
    Area reach() const;
    /// A row of the map, at the grid's columns.
    const std::vector<double>& map_row(int z);

    const WorldInfo& info_;
    Area area_;
    glm::ivec2 size_;
    int margin_;
    Area reach_;
    CodeRows codes_;
    std::vector<Place> columns_;
    std::array<MapRow, 2> recent_;  // An even row and an odd one.
};

}  // namespace talus::exports
