#pragma once

#include "core/grid.hpp"
#include "vulkan/bindings.hpp"
#include "vulkan/own_device.hpp"

namespace talus::compare {

/// A height and a normal for every sample, on the device.
class MeshTextures {
public:
    MeshTextures(const vulkan::OwnDevice& device, const Grid<float>& heights_m, glm::dvec2 spacing_m);

    void bind_to(const vulkan::DescriptorSet& set) const;

private:
    vulkan::Image heights_;
    vulkan::Image normals_;
    vulkan::OwnedSampler sampler_;
};

}  // namespace talus::compare
