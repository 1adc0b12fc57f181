#include "d3d12/view_targets.hpp"

#include "core/alignment.hpp"

namespace talus::d3d12 {
namespace {

constexpr D3D12_RESOURCE_FLAGS written = D3D12_RESOURCE_FLAG_ALLOW_UNORDERED_ACCESS;
constexpr UINT word_stride = sizeof(shader::uint);

Buffer constant_buffer(ID3D12Device& device, std::size_t size_bytes) {
    return {device, aligned(size_bytes, D3D12_CONSTANT_BUFFER_DATA_PLACEMENT_ALIGNMENT)};
}

}  // namespace

ViewTargets::ViewTargets(ID3D12Device& device, const TilePools& pools, const LayerTextures& textures,
                         const TargetShape& shape)
    : TargetShape(shape),
      sizes(technique, technique.mesh, pools.world()),
      constants(constant_buffer(device, sizeof(shader::ViewConstants))),
      displacement_table(constant_buffer(device, sizes.displacement_table_bytes)),
      tiles(device, sizes.tiles_bytes),
      importance_table(device, sizes.importance_table_bytes),
      reference_pages(device, sizes.reference_pages_bytes),
      split_rows(device, sizes.split_rows_bytes, written),
      patch_notes(device, sizes.patch_notes_bytes, written),
      patch_list(device, sizes.patch_list_bytes, written),
      counters(device, sizes.counters_bytes, written),
      depth(device, size_px, DXGI_FORMAT_D32_FLOAT),
      sky_table(device, {glm::ivec2(shader::sky_table_side), DXGI_FORMAT_R16G16B16A16_FLOAT, written}),
      cascade_texels(device, {glm::ivec2(std::max(cascades.side, 1)), DXGI_FORMAT_R32_UINT, written,
                              std::max(cascades.count, 1)}),
      color(device, {size_px, DXGI_FORMAT_R16G16B16A16_FLOAT, written}),
      descriptors(device) {
    if (technique.mesh == GroundMesh::chunks) {
        indices = Buffer(device, sizes.indices_bytes);
        unsent_indices = make_indices(technique.mesh);
    }
    pools.bind(descriptors);
    textures.bind(descriptors, pools.stand_in());
    descriptors.bind_constants(Binding::constants, constants);
    descriptors.bind_constants(Binding::displacement_table, displacement_table);
    descriptors.bind_for_reading(Binding::view_tiles, tiles, sizeof(shader::ViewTile));
    descriptors.bind_for_reading(Binding::importance_table, importance_table, word_stride);
    descriptors.bind_for_reading(Binding::reference_pages, reference_pages, word_stride);
    descriptors.bind_for_writing(Binding::split_rows, split_rows, word_stride);
    descriptors.bind_for_writing(Binding::patch_notes, patch_notes, word_stride);
    descriptors.bind_for_writing(Binding::patch_list, patch_list, sizeof(shader::ListedPatch));
    descriptors.bind_for_reading(Binding::patch_list, patch_list, sizeof(shader::ListedPatch));
    descriptors.bind_for_writing(Binding::counters, counters, word_stride);
    descriptors.bind_for_reading(Binding::counters, counters, word_stride);
    descriptors.bind_for_reading(Binding::depth_target, depth);
    descriptors.bind_for_writing(Binding::sky_storage, sky_table);
    descriptors.bind_for_reading(Binding::sky_table, sky_table);
    descriptors.bind_for_writing(Binding::cascade_storage, cascade_texels);
    descriptors.bind_for_reading(Binding::cascade_texels, cascade_texels);
    descriptors.bind_for_writing(Binding::color_storage, color);
    descriptors.bind_for_reading(Binding::color_target, color);
}

std::size_t ViewTargets::size_bytes() const {
    std::size_t sum = 0;
    for (const Resource* resource : std::initializer_list<const Resource*>{
             &constants, &displacement_table, &tiles, &importance_table, &reference_pages, &split_rows,
             &patch_notes, &patch_list, &counters, &indices, &depth, &sky_table, &cascade_texels, &color})
        sum += resource->size_bytes();
    return sum;
}

}  // namespace talus::d3d12
