#pragma once

#include "query/cell.hpp"
#include "query/grid_space.hpp"

namespace talus::query {

/// The axis that rays mostly run along, and which way. Their **progress** is that coordinate, negated if they
/// run backwards. A **column** is a unit of progress, and a **row** a unit of the other level axis.
struct Heading {
    bool is_along_z;
    int flip;  ///< All ones if backwards. A column xor this counts from the map's corner, for cells and
               ///< blocks alike.

    static Heading of(double step_x, double step_z) {
        const bool is_along_z = std::abs(step_z) > std::abs(step_x);
        return {is_along_z, (is_along_z ? step_z : step_x) < 0 ? -1 : 0};
    }

    double sign() const { return 1 + 2 * flip; }
    int ahead() const { return is_along_z ? 2 : 0; }
    int aside() const { return is_along_z ? 0 : 2; }
    glm::ivec2 place(int column, int row) const {
        return is_along_z ? glm::ivec2(row, column ^ flip) : glm::ivec2(column ^ flip, row);
    }
    glm::dvec2 point(double progress, double row) const {
        return is_along_z ? glm::dvec2(row, sign() * progress) : glm::dvec2(sign() * progress, row);
    }
};

/// A ray's row or code from a first column on.
struct Line {
    double start;
    double slope;

    double at(double after) const { return start + slope * after; }
};

/// The least and the greatest of some quantity over a bundle of rays, and of its change in a column.
struct Spread {
    glm::dvec2 start;
    glm::dvec2 slope;

    static Spread of(const Line& line) { return {glm::dvec2(line.start), glm::dvec2(line.slope)}; }
    double steepest() const { return std::max(-slope.x, slope.y); }
};

/// Two lines in fixed point that hold a spread between them from a first column on.
template <int FractionBits>
struct Envelope {
    static constexpr int bits = FractionBits;
    std::int64_t low, low_slope, high, high_slope;

    Envelope(const Spread& spread, double slack)
        : low(fixed(spread.start.x - slack) - 1),
          low_slope(fixed(spread.slope.x) - 1),
          high(fixed(spread.start.y + slack) + 1),
          high_slope(fixed(spread.slope.y) + 1) {}

    /// Over `count` columns, from so many after the first.
    std::int64_t least(int after, int count) const {
        return low + low_slope * (after + (low_slope < 0 ? count : 0));
    }
    std::int64_t most(int after, int count) const {
        return high + high_slope * (after + (high_slope > 0 ? count : 0));
    }

    double gap(int after) const { return real(most(after, 0) - least(after, 0)); }
    Line low_line() const { return {real(low), real(low_slope)}; }
    Line high_line() const { return {real(high), real(high_slope)}; }

private:
    static double real(std::int64_t value) {
        return static_cast<double>(value) / static_cast<double>(std::int64_t{1} << bits);
    }
    static std::int64_t fixed(double value) {
        return static_cast<std::int64_t>(value * static_cast<double>(std::int64_t{1} << bits));
    }
};

/// A volume that holds one ray or several.
struct Beam {
    /// So that two rows hold a ray in each column. The excess is for a diagonal's rounding.
    static constexpr double most_rows_a_column = 1 + 0x1p-30;
    /// A ray's row is trusted to so many of `GridSpace::margin`.
    static constexpr double row_margins = 4;
    /// Beyond this, fixed point could overflow on the largest map.
    static constexpr double most_codes_a_column = 1 << 26;

    Beam(const GridSpace& space, int first, int last, const Spread& row_spread, const Spread& code_spread)
        : first_column(first),
          last_column(last),
          slack_codes(space.rise.y - space.rise.x + 0.01 + space.code_noise +
                      2 * space.margin * code_spread.steepest()),
          rows(row_spread, row_margins * space.margin),
          codes(code_spread, slack_codes) {}

    /// The first and the last, which may be off the map.
    glm::ivec2 rows_over(int column, int count) const {
        return {rows.least(column - first_column, count) >> rows.bits,
                rows.most(column - first_column, count) >> rows.bits};
    }
    /// Across a single line, in rows and in codes.
    double width_at(int column) const { return rows.gap(column - first_column); }
    double height_at(int column) const { return codes.gap(column - first_column); }
    /// Whether it can meet ground between two codes.
    bool overlaps(int column, int count, std::int64_t low, std::int64_t high) const {
        return codes.least(column - first_column, count) >> codes.bits < high &&
               codes.most(column - first_column, count) >> codes.bits >= low;
    }

    int first_column;
    int last_column;
    double slack_codes;  ///< For displacement and rounding.
    Envelope<32> rows;
    Envelope<16> codes;
};

/// Whether a beam stays above a cell of level 0, from some progress on. Across the beam the cell's surface is
/// straight, so it is highest under one of the two lower edges. Along those it is a parabola, which rises
/// over its chord by a quarter of its bend at most.
inline bool passes_over(const Beam& beam, Heading heading, double first_progress, int column,
                        const Cell& cell, const GridSpace& space) {
    const double entry = std::clamp<double>(first_progress, column, column + 1);
    double clearance = INFINITY;
    for (const Line& edge : {beam.rows.low_line(), beam.rows.high_line()}) {
        const double bulge = std::abs(cell.twist * edge.slope) / 4;
        for (const double progress : {entry, column + 1.0}) {
            const double after = progress - beam.first_column;
            const glm::dvec2 place = heading.point(progress, edge.at(after));
            clearance = std::min(clearance, beam.codes.low_line().at(after) - cell.code_at(place) - bulge);
        }
    }
    const double steepness = std::abs(cell.slope.x) + std::abs(cell.slope.y) + std::abs(cell.twist);
    // Well over what rounding and a cell's margin can do.
    return clearance > 1 + 16 * space.margin * steepness;
}

/// The columns of the map between two amounts of progress. The first is after the last if there are none.
inline glm::ivec2 columns_between(const GridSpace& space, Heading heading, double from, double to) {
    const int cells = space.cells[heading.is_along_z ? 1 : 0];
    const int first = heading.flip & -cells;
    // Truncation is the floor once they are positive.
    const auto column = [&](double progress) {
        return first + static_cast<int>(std::clamp(progress - first, 0.0, cells - 1.0));
    };
    return {column(from - 2 * space.margin), column(to + 2 * space.margin)};
}

}  // namespace talus::query
