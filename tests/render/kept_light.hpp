#pragma once

#include <functional>

#include "talus/offscreen.hpp"

namespace talus::test {

/// Takes a seeded walk with moves, turns, jumps, new looks, edits and tiles that arrive late. Each complete
/// frame must be, to the bit, that of a view which has kept nothing. The renderer must load in the
/// background.
void expect_kept_light_as_fresh(const std::function<BasicOffscreen(const LiveWorld&)>& make);

}  // namespace talus::test
