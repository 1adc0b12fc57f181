#include "query/heightfield.hpp"

#include <algorithm>

#include "core/failure.hpp"
#include "core/grid_rect.hpp"

namespace talus::query {
namespace {

/// The triangles are planes over whole cells of the lattice, or halves of them. So they are furthest from the
/// surface at its points, but for the twist.
double error_of_step_m(const GroundPiece& piece, int step) {
    double error_m = 0;
    GridRect{{0, 0}, piece.heights_m.size()}.for_each([&](glm::ivec2 at) {
        const glm::ivec2 first = glm::min(at / step * step, piece.cells() - step);
        const glm::dvec2 in = glm::dvec2(at - first) / static_cast<double>(step);
        const auto corner_m = [&](int x, int z) {
            return piece.heights_m(first.x + x * step, first.y + z * step);
        };
        const auto [less, more] = std::minmax(in.x, in.y);
        const double plane_m = (1 - more) * corner_m(0, 0) + less * corner_m(1, 1) +
                               (more - less) * (in.x > in.y ? corner_m(1, 0) : corner_m(0, 1));
        error_m = std::max(error_m, std::abs(plane_m - piece.heights_m(at.x, at.y)));
    });
    return error_m + piece.most_twist_m / 4;
}

Fineness in_parts(const GroundPiece& piece, double parts) {
    const double side = parts * std::max(piece.cells().x, piece.cells().y) + 1;
    if (side > max_collider_side_samples)
        fail(
            "this heightfield would need {} samples a side, and {} is the most; split it, allow more error "
            "or take triangles",
            side, max_collider_side_samples);
    return {1, static_cast<int>(parts), piece.most_twist_m / 4 / (parts * parts)};
}

}  // namespace

Fineness coarsest_within_error(const GroundPiece& piece) {
    for (int step = 1 << piece.detail_log2; step > 1; step /= 2)
        if (const double error_m = error_of_step_m(piece, step); error_m <= piece.allowed_m)
            return {step, 1, error_m};
    return in_parts(piece, std::max(std::ceil(std::sqrt(piece.most_twist_m / 4 / piece.allowed_m)), 1.0));
}

Fineness finer(const GroundPiece& piece, const Fineness& fineness, double factor) {
    if (fineness.step > 1) return {fineness.step / 2, 1, error_of_step_m(piece, fineness.step / 2)};
    return in_parts(piece, std::max(std::ceil(fineness.parts * factor), fineness.parts + 1.0));
}

Heightfield resampled(const GroundPiece& piece, const Fineness& fineness) {
    const double cell_fraction = static_cast<double>(fineness.step) / fineness.parts;
    Heightfield field{.origin_m = piece.origin_m,
                      .spacing_m = piece.spacing_m * cell_fraction,
                      .size = piece.cells() * fineness.parts / fineness.step + 1,
                      .error_m = piece.spent_m + fineness.error_m};
    field.heights_m.reserve(static_cast<std::size_t>(field.size.x) * field.size.y);
    GridRect{{0, 0}, field.size}.for_each([&](glm::ivec2 at) {
        field.heights_m.push_back(static_cast<float>(piece.height_m(glm::dvec2(at) * cell_fraction)));
    });
    field.min_m = std::ranges::min(field.heights_m);
    field.max_m = std::ranges::max(field.heights_m);
    if (std::ranges::max(piece.holes.values()) != 0)
        GridRect{{0, 0}, field.size - 1}.for_each([&](glm::ivec2 cell) {
            field.holes.push_back(piece.is_hole(cell * fineness.step / fineness.parts) ? 1 : 0);
        });
    return field;
}

void check_whole(const Heightfield& field) {
    const glm::ivec2 size = field.size;
    if (std::min(size.x, size.y) < 2 || std::max(size.x, size.y) > max_collider_side_samples)
        fail("a heightfield has from 2 to {} samples a side, not {}x{}", max_collider_side_samples, size.x,
             size.y);
    if (std::ssize(field.heights_m) != size.x * size.y ||
        (!field.holes.empty() && std::ssize(field.holes) != (size.x - 1) * (size.y - 1)))
        fail("the heightfield's arrays do not fit its {}x{} samples", size.x, size.y);
    if (!std::ranges::all_of(field.heights_m, [&](float height_m) {
            return height_m >= field.min_m && height_m <= field.max_m &&
                   std::isfinite(field.max_m - field.min_m);
        }))
        fail("the heightfield has a height outside its range, from {} to {} m", field.min_m, field.max_m);
}

bool has_hole_at(const Heightfield& field, glm::ivec2 cell) {
    const glm::ivec2 own = glm::clamp(cell, glm::ivec2(0), field.size - 2);
    return !field.holes.empty() && field.holes[own.y * (field.size.x - 1) + own.x] != 0;
}

}  // namespace talus::query

namespace talus {

Result<Heightfield> make_heightfield(const World& world, const ColliderSettings& settings) {
    return guarded([&] {
        const query::GroundPiece piece(world, settings);
        return query::resampled(piece, query::coarsest_within_error(piece));
    });
}

}  // namespace talus
