#pragma once

// What the vertex and hull shaders do, on the CPU.

#include "mesh/model_data.hpp"

namespace talus::models {

using Patch = std::array<shader::PatchCorner, 3>;

std::vector<shader::PosedVertex> pose_vertices(const ModelData& data, std::span<const shader::Joint> joints,
                                               Winding winding);

Patch patch_of(const ModelData& data, std::span<const shader::PosedVertex> posed, PatchShape shape,
               std::size_t triangle);

}  // namespace talus::models
