#include "render/shared_resources.hpp"

#include "lod/chunk_tables.hpp"

namespace talus::render {
namespace {

/// Of a batch of patches, and then of a batch of halved ones. They go in blocks of 4x4 cells, whose 25
/// vertices fit the smallest vertex cache.
std::vector<std::uint16_t> make_patch_indices() {
    constexpr int batch_size = shader::batch_size;
    std::vector<std::uint16_t> indices;
    for (int patch = 0; patch < 2 * batch_size; ++patch) {
        const int triangles = patch < batch_size ? shader::patch_triangles : shader::halved_triangles;
        for (int triangle = 0; triangle < triangles; ++triangle) {
            const int cell = triangle / 2;
            const glm::ivec2 block(cell / 16 % 2, cell / 32);
            const glm::ivec3 vertices =
                patch * shader::patch_vertices +
                shader::triangle_vertices(4 * block + glm::ivec2(cell % 4, cell / 4 % 4), triangle % 2,
                                          shader::patch_side_vertices);
            for (int corner = 0; corner < 3; ++corner)
                indices.push_back(static_cast<std::uint16_t>(vertices[corner]));
        }
    }
    return indices;
}

}  // namespace

SharedResources::SharedResources(gpu::Device& device, const TileTransfers& transfers, const WorldData& world)
    : tiles(device, transfers),
      layers(device, world.jobs(), world.appearance()),
      scratch(device),
      device_(device),
      jobs_(world.jobs()) {}

const ResidentModel& SharedResources::model(const std::shared_ptr<const ModelData>& model) {
    return models_.try_emplace(model, device_, jobs_, *model).first->second;
}

gpu::Texture& SharedResources::water_bed(const std::shared_ptr<const Bed>& bed) {
    if (const auto found = beds_.find(bed); found != beds_.end()) return *found->second;
    std::shared_ptr<gpu::Texture> depths =
        device_.create_texture({bed->depths_m.size(), gpu::Format::r32_float});
    const std::span<const std::byte> bytes = std::as_bytes(std::span(bed->depths_m.values()));
    depths->initial_contents.assign(bytes.begin(), bytes.end());
    return *beds_.emplace(bed, std::move(depths)).first->second;
}

gpu::Buffer& SharedResources::indices(GroundMesh mesh) {
    std::shared_ptr<gpu::Buffer>& buffer = mesh == GroundMesh::chunks ? chunk_indices_ : patch_indices_;
    if (!buffer) {
        const std::vector<std::uint16_t> made =
            mesh == GroundMesh::chunks ? make_chunk_tables() : make_patch_indices();
        buffer = gpu::create_filled_buffer(device_, std::as_bytes(std::span(made)));
    }
    return *buffer;
}

void SharedResources::collect() {
    // Long enough for a host with many views, or one that is drawn now and then.
    constexpr std::uint64_t kept_for_views = 1024;
    scratch.age(kept_for_views);
    const auto is_unowned = [](const auto& entry) { return entry.first.expired(); };
    std::erase_if(models_, is_unowned);
    std::erase_if(beds_, is_unowned);
}

std::size_t SharedResources::size_bytes() const {
    std::size_t sum = tiles.size_bytes() + layers.albedo->size_bytes() + layers.normals->size_bytes() +
                      scratch.size_bytes();
    for (const auto& [model, resident] : models_) sum += resident.size_bytes();
    for (const auto& [bed, depths] : beds_) sum += depths->size_bytes();
    return sum;
}

}  // namespace talus::render
