#pragma once

#include "talus/world.hpp"

namespace talus::tool {

/// The layer of this name, in any case of letters, or else of this number. Throws, with a list, if there is
/// none.
int layer_named(const World& world, const std::string& name);

}  // namespace talus::tool
