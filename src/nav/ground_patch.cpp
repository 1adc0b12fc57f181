#include "nav/ground_patch.hpp"

#include "core/failure.hpp"

namespace talus::nav {
namespace {

/// A rectangle of the surface, in squares that are no larger than the map's own cells.
class GroundSquares {
public:
    GroundSquares(const Site& site, GridRect squares) : site_(site), layout_(site.layout), squares_(squares) {
        const std::vector<glm::dvec2> corners_m = positions_m(squares.size() + 1, 0);
        corners_ = Grid<GroundHeight>(squares.size() + 1);
        value_or_fail(site.surface.heights(corners_m, corners_.values()));
        // The next query would read the same tile again, and wait as long for a silent server.
        for (const GroundHeight& corner : corners_.values()) site.check_loaded(corner);
        read_middles();
        GridRect{{0, 0}, squares.size()}.for_each([&](glm::ivec2 at) { repair_corners(at); });
    }

    double corner_m(glm::ivec2 at) const { return corners_(at.x, at.y).height_m; }

    std::uint8_t area(glm::ivec2 at) const {
        const GroundHeight& middle = middles_(at.x, at.y);
        if (!middle) return hole_area;
        if (is_steep(at) && !is_ledge(at)) return blocked_area;
        HeightRange range;
        include_square(range, at);
        return layout_.area_of(layers_.values().empty() ? -1 : layers_(at.x, at.y), middle.height_m,
                               range.low_m);
    }

private:
    glm::dvec2 position_m(glm::dvec2 at) const {
        return layout_.info.region.from_m + (glm::dvec2(squares_.first) + at) * layout_.sample_m;
    }

    std::vector<glm::dvec2> positions_m(glm::ivec2 size, double offset) const {
        Grid<glm::dvec2> all_m(size);
        GridRect{{0, 0}, size}.for_each(
            [&](glm::ivec2 at) { all_m(at.x, at.y) = position_m(glm::dvec2(at) + offset); });
        return std::move(all_m.values());
    }

    void read_middles() {
        const std::vector<glm::dvec2> middles_m = positions_m(squares_.size(), 0.5);
        middles_ = Grid<GroundHeight>(squares_.size());
        // Layers cost many times what heights do.
        if (layout_.settings.layer_costs.empty()) {
            value_or_fail(site_.surface.heights(middles_m, middles_.values()));
            return;
        }
        std::vector<GroundPoint> points(middles_m.size());
        value_or_fail(site_.surface.points(middles_m, points));
        layers_ = Grid<int>(squares_.size());
        std::ranges::copy(points, middles_.values().begin());
        std::ranges::transform(points, layers_.values().begin(), &GroundPoint::layer);
    }

    /// A corner on the side of a hole or of the map may have missed. It is read again from just inside.
    void repair_corners(glm::ivec2 at) {
        if (!middles_(at.x, at.y)) {
            site_.check_loaded(middles_(at.x, at.y));
            return;
        }
        GridRect{at, at + 2}.for_each([&](glm::ivec2 which) {
            GroundHeight& corner = corners_(which.x, which.y);
            if (corner) return;
            corner =
                site_.surface.height(position_m(glm::mix(glm::dvec2(which), glm::dvec2(at) + 0.5, 1e-4)));
            site_.check_loaded(corner);
        });
    }

    void include_square(HeightRange& range, glm::ivec2 at) const {
        GridRect{at, at + 2}.for_each([&](glm::ivec2 corner) { range.include(corner_m(corner)); });
    }

    /// A bilinear square is steepest at a corner.
    bool is_steep(glm::ivec2 at) const {
        const double north_west = corner_m(at);
        const double north_east = corner_m({at.x + 1, at.y});
        const double south_west = corner_m({at.x, at.y + 1});
        const double south_east = corner_m(at + 1);
        const glm::dvec2 rise_m(
            std::max(std::abs(north_east - north_west), std::abs(south_east - south_west)),
            std::max(std::abs(south_west - north_west), std::abs(south_east - north_east)));
        const glm::dvec2 gradient = rise_m / layout_.sample_m;
        return glm::dot(gradient, gradient) > layout_.max_gradient * layout_.max_gradient;
    }

    /// Whether all the steep ground near by rises no more than a step. Judged square by square, any slope
    /// would pass for stairs on a fine enough map.
    bool is_ledge(glm::ivec2 at) const {
        const int reach = layout_.ledge_samples;
        if (reach == 0) return false;
        const double slope_rise_m =
            reach * layout_.max_gradient * std::min(layout_.sample_m.x, layout_.sample_m.y);
        const double most_m = std::min(layout_.settings.agent.step_m, slope_rise_m);
        const GridRect near_by = GridRect{at, at + 1}.grown(reach);
        HeightRange range;
        include_square(range, at);
        for (int z = near_by.first.y; z < near_by.end.y && range.high_m - range.low_m <= most_m; ++z)
            for (int x = near_by.first.x; x < near_by.end.x; ++x)
                if (middles_(x, z) && is_steep({x, z})) include_square(range, {x, z});
        return range.high_m - range.low_m <= most_m;
    }

    const Site& site_;
    const Layout& layout_;
    GridRect squares_;
    Grid<GroundHeight> corners_;
    Grid<GroundHeight> middles_;
    Grid<int> layers_;  // Empty if none has a cost.
};

}  // namespace

std::vector<double> GroundPatch::line_m(int line, int parts) const {
    const int row = std::min(line / parts, areas.height() - 1);
    const double fraction = 1.0 / parts;
    const auto crossing_m = [&](int x) {
        return glm::mix(corners_m(x, row), corners_m(x, row + 1), (line - row * parts) * fraction);
    };
    std::vector<double> heights_m(areas.width() * parts + 1, crossing_m(areas.width()));
    for (int x = 0; x < areas.width(); ++x) {
        const double west_m = crossing_m(x);
        const double rise_m = (crossing_m(x + 1) - west_m) * fraction;
        for (int part = 0; part < parts; ++part) heights_m[x * parts + part] = west_m + part * rise_m;
    }
    return heights_m;
}

GroundPatch read_ground(const Site& site, glm::ivec2 tile) {
    const Layout& layout = site.layout;
    const GridRect cells = GridRect{tile, tile + 1}.scaled(tile_cells).grown(layout.border_cells);
    const glm::ivec2 samples = layout.samples_a_cell;
    const GroundSquares squares(
        site, GridRect{cells.first * samples, cells.end * samples}.grown(layout.ledge_samples));

    GroundPatch patch{Grid<double>(cells.size() + 1), Grid<std::uint8_t>(cells.size())};
    GridRect{{0, 0}, cells.size() + 1}.for_each([&](glm::ivec2 at) {
        patch.corners_m(at.x, at.y) = squares.corner_m(at * samples + layout.ledge_samples);
    });
    GridRect{{0, 0}, cells.size()}.for_each([&](glm::ivec2 at) {
        // A hole outranks what is blocked, and that outranks water, layers and plain ground.
        std::uint8_t& area = patch.areas(at.x, at.y);
        const glm::ivec2 first = at * samples + layout.ledge_samples;
        GridRect{first, first + samples}.for_each(
            [&](glm::ivec2 square) { area = std::max(area, squares.area(square)); });
    });
    return patch;
}

}  // namespace talus::nav
