#pragma once

#include "vulkan/bindings.hpp"

namespace talus::vulkan {

// The passes over models have two sets after the view's. The values are the shaders' register numbers.

enum class ModelFrameBinding : std::uint8_t { instances, joints, posed_vertices, patch_factors, counters };
inline constexpr std::array model_frame_types{
    VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER,
    VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER};

enum class MaterialBinding : std::uint8_t {
    vertices,
    corners,
    displacement,
    albedo,
    normals,
    sampler,
    displacement_sampler
};
inline constexpr std::array material_types{
    VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE,
    VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE,  VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE,  VK_DESCRIPTOR_TYPE_SAMPLER,
    VK_DESCRIPTOR_TYPE_SAMPLER};

}  // namespace talus::vulkan
