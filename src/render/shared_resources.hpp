#pragma once

#include <map>

#include "gpu/resource_pool.hpp"
#include "render/layer_textures.hpp"
#include "render/resident_model.hpp"
#include "render/technique.hpp"
#include "render/tile_pools.hpp"
#include "shared/work_lists.hlsli"
#include "water/water_data.hpp"

namespace talus::render {

/// What is on the GPU for all the views of a renderer.
class SharedResources {
public:
    SharedResources(gpu::Device& device, const TileTransfers& transfers, const WorldData& world);

    /// These two stay from their first frame, for as long as the host keeps the model or the water.
    const ResidentModel& model(const std::shared_ptr<const ModelData>& model);
    gpu::Texture& water_bed(const std::shared_ptr<const Bed>& bed);
    /// Of a batch of patches, or the chunks' tables.
    gpu::Buffer& indices(GroundMesh mesh);

    /// Before each view: lets go of what is no longer wanted.
    void collect();
    std::size_t size_bytes() const;

    TilePools tiles;
    LayerTextures layers;
    /// For what no pass needs once its view is prepared.
    gpu::ResourcePool scratch;

private:
    template <class Key, class Value>
    using WhileOwned = std::map<std::weak_ptr<const Key>, Value, std::owner_less<>>;

    gpu::Device& device_;
    Jobs jobs_;
    WhileOwned<ModelData, ResidentModel> models_;
    WhileOwned<Bed, std::shared_ptr<gpu::Texture>> beds_;
    std::shared_ptr<gpu::Buffer> patch_indices_;
    std::shared_ptr<gpu::Buffer> chunk_indices_;
};

/// Of one batch of patches.
inline constexpr std::uint32_t grid_index_count = shader::batch_size * shader::patch_triangles * 3;
inline constexpr std::uint32_t halved_index_count = shader::batch_size * shader::halved_triangles * 3;

}  // namespace talus::render
