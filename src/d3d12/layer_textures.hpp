#pragma once

#include <array>
#include <vector>

#include "d3d12/root_signature.hpp"
#include "terrain/material/appearance_data.hpp"

namespace talus::d3d12 {

/// The textures of a world's layers, which all stay on the GPU.
class LayerTextures {
public:
    /// Reads them, and waits for that.
    LayerTextures(ID3D12Device& device, const AppearanceData& appearance);

    std::size_t size_bytes() const { return maps_[0].size_bytes() + maps_[1].size_bytes(); }
    /// With no layers, `stand_in` takes their place.
    void bind(const DescriptorTable& descriptors, const Texture& stand_in) const;

    /// Only the first call records anything. What it returns must be kept until the commands have run.
    UploadBuffer record_upload(Commands& commands);

private:
    struct StagedLevel {
        int map;
        int layer;
        int level;
        std::size_t offset_bytes;
    };

    std::array<Texture, 2> maps_;  // Albedo, and normals.
    UploadBuffer staging_;
    std::vector<StagedLevel> levels_;
};

}  // namespace talus::d3d12
