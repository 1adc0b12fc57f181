#pragma once

#include "gpu/device.hpp"
#include "terrain/material/appearance_data.hpp"

namespace talus::render {

/// The textures of a world's layers, which all stay on the GPU. With no layers they are one texel.
struct LayerTextures {
    /// Reads them, and waits for that.
    LayerTextures(gpu::Device& device, const Jobs& jobs, const AppearanceData& appearance);

    std::shared_ptr<gpu::Texture> albedo;
    std::shared_ptr<gpu::Texture> normals;
};

}  // namespace talus::render
