#pragma once

#include <cstdint>
#include <span>

namespace talus {

/// The SPIR-V of each shader that colours the ground, with a host's material function in it. CMake's
/// `talus_host_material` makes one, which suits only the version of Talus whose shaders it compiled.
struct MaterialShaders {
    std::span<const std::uint32_t> shade;
    std::span<const std::uint32_t> water_shade;
    std::span<const std::uint32_t> shaded_composite_pixel;
    std::span<const std::uint32_t> water_shaded_composite_pixel;
    std::span<const std::uint32_t> forward_ground_pixel;
    std::span<const std::uint32_t> forward_sheer_pixel;
};

namespace vulkan {
using talus::MaterialShaders;
}

}  // namespace talus
