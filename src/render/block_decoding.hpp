#pragma once

#include <cstddef>
#include <span>

#include <glm/ext/vector_uint4_sized.hpp>

namespace talus::render {

/// For a device that cannot read BC3: a square's blocks, to its texels row by row.
void decode_bc3(std::span<const std::byte> blocks, int side, std::span<glm::u8vec4> texels);

}  // namespace talus::render
