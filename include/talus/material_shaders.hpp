#pragma once

#include <cstdint>
#include <span>
#include <string_view>

namespace talus {

/// One variant of one shader. Its name is its file's, and then each macro of the variant after a `+`.
struct CompiledShader {
    std::string_view name;
    std::span<const std::uint32_t> code;
};

/// The shaders that colour the ground, with a host's material function in them, in the order of their names.
/// CMake's `talus_host_material` makes one, which suits only the version of Talus whose shaders it compiled.
struct MaterialShaders {
    std::span<const CompiledShader> spirv;  ///< For Vulkan.
    std::span<const CompiledShader> dxbc;   ///< For Direct3D 12.
};

}  // namespace talus
