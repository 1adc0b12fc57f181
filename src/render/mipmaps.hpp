#pragma once

#include <span>

#include "core/jobs.hpp"
#include "gpu/resources.hpp"

namespace talus::render {

/// The contents of a texture in 8-bit or 16-bit channels, from its finest level. Each further level samples
/// the one before bilinearly, in linear light. Direct3D 12 has no command that does this.
std::vector<std::byte> with_mip_levels(const Jobs& jobs, const gpu::TextureDescription& texture,
                                       std::span<const std::byte> finest);

}  // namespace talus::render
