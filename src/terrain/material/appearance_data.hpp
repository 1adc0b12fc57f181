#pragma once

#include <memory>

#include "shared/layers.hlsli"
#include "talus/world_info.hpp"
#include "terrain/format/attachments.hpp"
#include "terrain/format/virtual_texture.hpp"
#include "terrain/material/paint_channels.hpp"
#include "terrain/model/tile_id.hpp"

namespace talus {

struct DecalPage {
    int plane;
    TileKey key;
};

/// An appearance as it lies on one world. Any thread may call it.
class AppearanceData {
public:
    /// Reads and checks all but the textures and the pages.
    AppearanceData(std::shared_ptr<const AttachmentSource> source, const GridShape& shape);

    const std::shared_ptr<const AttachmentSource>& source() const { return source_; }
    const AppearanceInfo& info() const { return info_; }
    const MaterialsRecord& materials() const { return materials_; }
    /// As shaders have them, for an eye at the map's corner.
    std::span<const shader::Layer> layers() const { return layers_; }

    /// The stored ones, and last the virtual texture of light, whose pages are made from the heights.
    std::span<const VirtualTexture> virtual_textures() const { return virtual_textures_; }
    int page_count() const {
        return virtual_textures_.back().first_page + virtual_textures_.back().page_count();
    }

    /// The pages of decals are numbered after those. They belong to the world, whatever its appearance.
    VirtualTexture decals(int plane) const {
        const VirtualTexture& light = virtual_textures_.back();
        return {plane == scorch_plane ? shader::scorch_virtual_texture : shader::paint_virtual_texture,
                light.layout, page_count() + plane * light.page_count()};
    }
    /// Those that its layers can use.
    int decal_plane_count() const { return first_paint_plane + (paintable_layers() + 3) / 4; }
    int paintable_layers() const {
        return layers_.empty() ? shader::built_in_layers : static_cast<int>(layers_.size());
    }
    /// By layer.
    std::vector<PaintName> paint_names() const;
    const PaintChannels& paint() const { return paint_; }
    /// Only before any other thread sees it.
    void set_paint(PaintChannels paint);
    std::optional<DecalPage> decal_page(int index) const;
    /// Whether the layers depend on the heights.
    bool has_rules() const { return has_rules_; }

    void read_page(int index, const std::stop_token& stop, Page& page) const;
    /// Every mip level of a layer's first or second texture, in BC3, from the largest down to 1x1.
    std::vector<std::byte> read_texture(int index) const;

    bool displaces() const { return info_.lowest_rise_m < info_.highest_rise_m; }
    /// 0 or less: the level whose cells are the lattice's.
    int displacement_level() const { return displacement_level_; }
    glm::ivec2 displacement_tiles() const { return displacement_tiles_; }
    /// The tile that starts at a point of the lattice, or holds the cell that does.
    int displacement_tile(glm::ivec2 point) const {
        return point.y / shader::tile_cells * displacement_tiles_.x + point.x / shader::tile_cells;
    }
    /// A layer's lossless heights, from 0 to 65,535. Empty unless it displaces.
    const Grid<std::int32_t>& displacement_map(int layer) const { return displacement_maps_[layer]; }

private:
    void read_displacement(const GridShape& shape);

    std::shared_ptr<const AttachmentSource> source_;
    MaterialsRecord materials_;
    AppearanceInfo info_;
    PaintChannels paint_;
    std::vector<shader::Layer> layers_;
    std::vector<VirtualTexture> virtual_textures_;
    std::vector<Grid<std::int32_t>> displacement_maps_;
    bool has_rules_ = false;
    int displacement_level_ = 0;
    glm::ivec2 displacement_tiles_{0, 0};
};

/// `eye_m` is the map's own.
shader::Layer shader_layer(const LayerRecord& layer, const LayerStyle& style, glm::dvec3 eye_m);

/// Of one mip level in BC3, which takes a whole block however small it is.
constexpr std::size_t block_bytes(int side) {
    return static_cast<std::size_t>(std::max(side * side, 16));
}

/// Of all of them.
constexpr std::size_t texture_bytes(int side) {
    std::size_t sum = 0;
    for (; side > 0; side /= 2) sum += block_bytes(side);
    return sum;
}

}  // namespace talus
