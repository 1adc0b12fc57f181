#include "d3d12/layer_textures.hpp"

#include <utility>

#include "core/alignment.hpp"
#include "frame/layer_levels.hpp"

namespace talus::d3d12 {
namespace {

/// How a mip level lies in the staging buffer. It takes a whole block however small it is.
struct BlockRows {
    explicit BlockRows(int side) : count(std::max(side / 4, 1)) {}

    std::size_t packed_bytes() const { return std::size_t{16} * count; }
    std::size_t pitch_bytes() const { return aligned(packed_bytes(), D3D12_TEXTURE_DATA_PITCH_ALIGNMENT); }
    std::size_t size_bytes() const {
        return aligned(pitch_bytes() * count, D3D12_TEXTURE_DATA_PLACEMENT_ALIGNMENT);
    }

    int count;
};

}  // namespace

LayerTextures::LayerTextures(ID3D12Device& device, const AppearanceData& appearance) {
    const int layers = static_cast<int>(appearance.layers().size());
    if (layers == 0) return;
    const int side = appearance.materials().texture_side;
    constexpr std::array formats{DXGI_FORMAT_BC3_UNORM_SRGB, DXGI_FORMAT_BC3_UNORM};
    for (int map = 0; map < 2; ++map)
        maps_[map] = Texture(device, {.size = glm::ivec2(side),
                                      .format = formats[map],
                                      .array_layers = layers,
                                      .mip_levels = mip_level_count(appearance)});
    std::size_t map_bytes = 0;
    for (int level_side = side; level_side > 0; level_side /= 2)
        map_bytes += BlockRows(level_side).size_bytes();
    staging_ = UploadBuffer(device, 2 * map_bytes * layers);

    std::size_t offset_bytes = 0;
    for_each_layer_level(appearance, [&](const LayerLevel& at) {
        const BlockRows rows(at.side);
        copy_rows(at.blocks.data(), rows.packed_bytes(), rows.count, staging_.bytes() + offset_bytes,
                  rows.pitch_bytes());
        levels_.push_back({at.map, at.layer, at.level, offset_bytes});
        offset_bytes += rows.size_bytes();
    });
}

void LayerTextures::bind(const DescriptorTable& descriptors, const Texture& stand_in) const {
    descriptors.bind_for_reading(Binding::albedo_maps, maps_[0].get() ? maps_[0] : stand_in);
    descriptors.bind_for_reading(Binding::normal_maps, maps_[1].get() ? maps_[1] : stand_in);
}

UploadBuffer LayerTextures::record_upload(Commands& commands) {
    if (!staging_.get()) return {};
    const std::array<Resource*, 2> both{&maps_.front(), &maps_.back()};
    transition(commands, both, D3D12_RESOURCE_STATE_COPY_DEST);
    for (const auto& [map, layer, level, offset_bytes] : std::exchange(levels_, {})) {
        const BlockRows rows(maps_[map].settings().size.x >> level);
        maps_[map].copy_from(
            commands, {staging_, offset_bytes, glm::ivec2(4 * rows.count), rows.pitch_bytes()}, layer, level);
    }
    transition(commands, both, readable);
    return std::exchange(staging_, {});
}

}  // namespace talus::d3d12
