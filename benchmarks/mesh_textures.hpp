#pragma once

#include "core/grid.hpp"
#include "gpu/command_list.hpp"

namespace talus::compare {

/// A height and a normal for every sample, on the device.
class MeshTextures {
public:
    MeshTextures(gpu::Device& device, const Grid<float>& heights_m, glm::dvec2 spacing_m);

    void bind(gpu::CommandList& commands) const;

private:
    std::shared_ptr<gpu::Texture> heights_;
    std::shared_ptr<gpu::Texture> normals_;
};

}  // namespace talus::compare
