#pragma once

// What the vertex and hull shaders do, on the CPU.

#include "mesh/model_data.hpp"

namespace talus::models {

using Patch = std::array<gpu::PatchCorner, 3>;

std::vector<gpu::PosedVertex> pose_vertices(const ModelData& data, std::span<const gpu::Joint> joints,
                                            Winding winding);

Patch patch_of(const ModelData& data, std::span<const gpu::PosedVertex> posed, PatchShape shape,
               std::size_t triangle);

}  // namespace talus::models
