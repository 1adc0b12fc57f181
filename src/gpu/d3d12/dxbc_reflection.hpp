#pragma once

#include "gpu/pipeline.hpp"

namespace talus::d3d12 {

struct DxbcResource {
    gpu::Slot slot;
    std::uint32_t shader_register;
    std::uint32_t stride_bytes;  ///< Of a buffer's elements.
};

/// Reads the resources that a shader uses from its RDEF chunk. Fails if it is damaged.
std::vector<DxbcResource> reflect_dxbc(std::span<const std::uint32_t> words);

}  // namespace talus::d3d12
