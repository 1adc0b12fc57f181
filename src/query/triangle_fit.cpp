#include "query/triangle_fit.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

#include "core/grid_rect.hpp"

namespace talus::query {
namespace {

/// Within one cell, a plane is furthest from the surface half way along a slanting side.
Fit fit_in_cell(const GroundPiece& piece, const Corners& corners, glm::ivec2 cell) {
    if (piece.is_hole(cell)) return {};
    double area = 0;
    for (int i = 0; i < 3; ++i) {
        const glm::dvec2 side = place_of(corners[i] - corners[(i + 1) % 3]);
        area = std::max(area, std::abs(side.x * side.y));
    }
    return {true, piece.twist_m(cell) * area / 4};
}

/// Sizes are powers of two, so the weights of its corners are exact.
class Barycentric {
public:
    explicit Barycentric(const Corners& corners)
        : first_(place_of(corners[0])),
          from_place_(
              glm::inverse(glm::dmat2(place_of(corners[1]) - first_, place_of(corners[2]) - first_))) {}

    glm::dvec3 weights(glm::dvec2 place) const {
        const glm::dvec2 others = from_place_ * (place - first_);
        return {1 - others.x - others.y, others};
    }

private:
    glm::dvec2 first_;
    glm::dmat2 from_place_;
};

double least_of(glm::dvec3 weights) {
    return std::min({weights.x, weights.y, weights.z});
}

/// Nothing if a corner is off the piece.
std::optional<glm::dvec3> corner_heights_m(const GroundPiece& piece, const Corners& corners) {
    glm::dvec3 heights_m(0);
    for (int i = 0; i < 3; ++i) {
        const glm::dvec2 place = place_of(corners[i]);
        if (place != glm::clamp(place, glm::dvec2(0), glm::dvec2(piece.cells()))) return std::nullopt;
        heights_m[i] = piece.height_m(place);
    }
    return heights_m;
}

/// Over whole cells and halves of cells, it is furthest at their corners, but for the twist of the halves.
std::optional<Fit> fit_over_cells(const GroundPiece& piece, const Corners& corners, GridRect cells) {
    const Barycentric triangle(corners);
    const std::optional<glm::dvec3> known_m = corner_heights_m(piece, corners);
    const glm::dvec3 heights_m = known_m.value_or(glm::dvec3(0));
    bool has_gap = !known_m;
    Fit fit;
    for (int z = cells.first.y; z < cells.end.y; ++z) {
        for (int x = cells.first.x; x < cells.end.x; ++x) {
            const double depth = least_of(triangle.weights({x + 0.5, z + 0.5}));
            if (depth < 0) continue;
            (piece.is_hole({x, z}) ? has_gap : fit.has_ground) = true;
            if (!fit.has_ground) continue;
            const double sag_m = depth == 0 ? piece.twist_m({x, z}) / 4 : 0;
            GridRect{{x, z}, {x + 2, z + 2}}.for_each([&](glm::ivec2 point) {
                const glm::dvec3 weights = triangle.weights(point);
                const double off_m =
                    std::abs(glm::dot(weights, heights_m) - piece.heights_m(point.x, point.y));
                if (least_of(weights) >= 0) fit.error_m = std::max(fit.error_m, off_m + sag_m);
            });
            if (has_gap || fit.error_m > piece.allowed_m) return std::nullopt;
        }
    }
    return fit;
}

}  // namespace

std::optional<Fit> fit_of(const GroundPiece& piece, const Corners& corners) {
    const glm::ivec2 first = glm::min(glm::min(corners[0], corners[1]), corners[2]) >> corner_bits;
    const glm::ivec2 last = (glm::max(glm::max(corners[0], corners[1]), corners[2]) - 1) >> corner_bits;
    const GridRect cells{glm::max(first, 0), glm::min(last + 1, piece.cells())};
    if (cells.is_empty()) return Fit{};
    if (first != last) return fit_over_cells(piece, corners, cells);
    const Fit fit = fit_in_cell(piece, corners, first);
    return fit.error_m <= piece.allowed_m ? std::optional(fit) : std::nullopt;
}

}  // namespace talus::query
