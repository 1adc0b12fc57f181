#pragma once

#include "terrain/edit/surroundings.hpp"

namespace talus {

/// Brings the bounds and errors of patches, and the tiles' summaries, up to date with some changed samples of
/// level 0. Every level's heights must be so already.
void update_records(Draft& draft, const Surroundings& heights, GridRect changed);

}  // namespace talus
