#pragma once

// Each takes the samples of level 0 that have changed in a draft, and carries the change up the pyramid by
// the functions that a bake uses.

#include "terrain/edit/surroundings.hpp"

namespace talus {

/// It also marks the ambient occlusion that is out of date.
void update_heights(Draft& draft, Surroundings& heights, GridRect changed);
void update_slopes(Draft& draft, const Band<std::int32_t>& heights, GridRect changed);
void update_holes(Draft& draft, GridRect changed);
/// `texels` are level 0's, up to two beyond those.
void update_decals(Draft& draft, int plane, Band<glm::u8vec4> texels, GridRect changed);

/// Brings the bounds and errors of patches, and the tiles' summaries, up to date with some changed samples of
/// level 0. Every level's heights must be so already.
void update_records(Draft& draft, const Surroundings& heights, GridRect changed);

}  // namespace talus
