#pragma once

#include "lod/tile_provider.hpp"

namespace talus {

enum class EyeLevel : std::uint8_t { clear, underground, unknown };

/// Compares an eye with the displaced surface. One that is off the map is clear. The answer is unknown while
/// a tile that would decide it is missing, which `provider` then asks for.
EyeLevel find_eye_level(TileProvider& provider, glm::dvec3 eye_m);

}  // namespace talus
