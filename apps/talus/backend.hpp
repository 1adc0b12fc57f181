#pragma once

// The graphics API that the commands with no window draw with.

#include "options.hpp"

namespace talus::tool {

/// Throws a UsageError if the chosen API cannot do as the flags ask.
void check_api(const Options& options);

BasicOffscreen make_offscreen(const World& world, const Options& options);

}  // namespace talus::tool
