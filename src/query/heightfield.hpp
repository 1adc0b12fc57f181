#pragma once

#include "query/ground_piece.hpp"

namespace talus::query {

/// A heightfield's cell is `step / parts` of the lattice's. One of the two is 1.
struct Fineness {
    int step;
    int parts;
    double error_m;
};

/// These two fail where the heightfield would be too large.
Fineness coarsest_within_error(const GroundPiece& piece);
/// Smaller cells: by half while they are wider than the lattice's, and then by at least `factor`.
Fineness finer(const GroundPiece& piece, const Fineness& fineness, double factor);

Heightfield resampled(const GroundPiece& piece, const Fineness& fineness);

/// Fails for a host's heightfield whose parts do not agree.
void check_whole(const Heightfield& field);
/// Beyond the field, its nearest cell counts.
bool has_hole_at(const Heightfield& field, glm::ivec2 cell);

}  // namespace talus::query
