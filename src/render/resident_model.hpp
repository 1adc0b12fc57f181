#pragma once

#include <map>

#include "core/jobs.hpp"
#include "gpu/device.hpp"
#include "mesh/model_data.hpp"

namespace talus::render {

/// A model on the GPU.
class ResidentModel {
public:
    ResidentModel(gpu::Device& device, const Jobs& jobs, const ModelData& model);

    std::size_t size_bytes() const;

    struct Material {
        gpu::Texture* albedo;
        gpu::Texture* normals;
    };

    std::shared_ptr<gpu::Buffer> vertices;
    std::shared_ptr<gpu::Buffer> corners;
    gpu::Texture* displacement = nullptr;
    std::vector<Material> materials;  ///< For each of the model's runs.

private:
    /// An empty one is white. One that materials share gets one texture for each format.
    template <class Value>
    gpu::Texture* add_texture(gpu::Device& device, const Jobs& jobs, const Bitmap<Value>& bitmap,
                              gpu::Format format);

    // By where the model keeps the texels.
    std::map<std::pair<const void*, gpu::Format>, std::shared_ptr<gpu::Texture>> textures_;
};

}  // namespace talus::render
