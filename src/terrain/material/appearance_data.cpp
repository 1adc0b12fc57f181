#include "terrain/material/appearance_data.hpp"

#include "terrain/format/grid_codec.hpp"

namespace talus {

using file_format::Kind;

shader::Layer shader_layer(const LayerRecord& layer, const LayerStyle& style, glm::dvec3 eye_m) {
    const LayerRule& rule = style.rule;
    // A limit at the end of its range is none, and must not fade the layer there.
    const auto limit = [](double value, double end, double outwards) {
        return value == end ? outwards * 1e7 : value;
    };
    return {.color = style.color,
            .roughness = static_cast<float>(style.roughness),
            .eye_in_repeats = glm::mod(eye_m / style.size_m, double{shader::shuffle_period}),
            .repeats_per_m = static_cast<float>(1 / style.size_m),
            .least = {limit(rule.min_slope_degrees, 0, -1), limit(rule.min_altitude_m, -max_height_m, -1)},
            .greatest = {limit(rule.max_slope_degrees, 90, 1), limit(rule.max_altitude_m, max_height_m, 1)},
            .per_blend = {1 / rule.slope_blend_degrees, 1 / rule.altitude_blend_m},
            .normal_strength = static_cast<float>(style.normal_strength),
            .flags = (layer.is_painted ? shader::layer_painted : 0) |
                     (rule.sets_limits() ? shader::layer_ruled : 0) |
                     (style.shuffle ? shader::layer_shuffled : 0),
            .mean_albedo = layer.mean_albedo,
            .mean_height = static_cast<float>(layer.mean_height)};
}

AppearanceData::AppearanceData(std::shared_ptr<const AttachmentSource> source, const GridShape& shape)
    : source_(std::move(source)) {
    const auto look = source_->read_attachment({Kind::look}, {});
    const auto materials = source_->read_attachment({Kind::materials}, {});
    decode_part(*source_, "its appearance", [&] {
        if (look) info_.look = decode_look(*look);
        if (materials) materials_ = decode_materials(*materials);
    });

    for (const LayerRecord& layer : materials_.layers) {
        info_.layers.push_back({layer.name, layer.style});
        layers_.push_back(shader_layer(layer, layer.style, {0, 0, 0}));
        has_rules_ = has_rules_ || layer.style.rule.sets_limits();
    }
    virtual_textures_ = stored_virtual_textures(materials_);
    virtual_textures_.push_back({shader::light_virtual_texture, TileLayout({shape.width, shape.height}),
                                 virtual_textures_.empty() ? 0 : page_count()});
    read_displacement(shape);
}

void AppearanceData::read_displacement(const GridShape& shape) {
    for (const LayerRecord& layer : materials_.layers) {
        const auto index = static_cast<std::uint32_t>(displacement_maps_.size());
        Grid<std::int32_t>& map = displacement_maps_.emplace_back(glm::ivec2(layer.displacement_side));
        if (layer.displacement_side == 0) continue;
        const auto chunk = source_->read_attachment({Kind::displacement, index}, {});
        if (!chunk || !decode_grids(*chunk, {&map, 1}) || std::ranges::min(map.values()) < 0 ||
            std::ranges::max(map.values()) > 65'535)
            fail_corrupt(*source_, fmt::format("the heights of layer {}", index));
        for (const int height : {std::ranges::min(map.values()), std::ranges::max(map.values())}) {
            const double rise_m = (height / 65'535.0 - 0.5) * layer.style.displacement_m;
            info_.lowest_rise_m = std::min(info_.lowest_rise_m, rise_m);
            info_.highest_rise_m = std::max(info_.highest_rise_m, rise_m);
        }
    }
    if (!displaces()) return;

    glm::ivec2 cells(shape.width - 1, shape.height - 1);
    glm::dvec2& spacing_m = info_.detail_spacing_m = shape.spacing_m;
    for (; std::max(spacing_m.x, spacing_m.y) > materials_.detail_spacing_m &&
           std::max(cells.x, cells.y) <= max_detail_cells / 2 &&
           displacement_level_ > shader::min_displacement_level;
         --displacement_level_) {
        cells *= 2;
        spacing_m /= 2;
    }
    displacement_tiles_ = (cells + shader::tile_cells - 1) / shader::tile_cells;
}

std::vector<PaintName> AppearanceData::paint_names() const {
    static_assert(built_in_layer_names.size() == shader::built_in_layers);
    std::vector<PaintName> names;
    for (int layer = 0; layer < paintable_layers(); ++layer) {
        const std::string name = layers_.empty() ? built_in_layer_names[layer] : info_.layers[layer].name;
        names.push_back({name, static_cast<int>(std::ranges::count(names, name, &PaintName::name))});
    }
    return names;
}

void AppearanceData::set_paint(PaintChannels paint) {
    paint_ = std::move(paint);
    info_.hidden_paint.resize(paint_.hidden.size());
    std::ranges::transform(paint_.hidden, info_.hidden_paint.begin(), &PaintName::name);
}

std::optional<DecalPage> AppearanceData::decal_page(int index) const {
    if (index < page_count()) return std::nullopt;
    const VirtualTexture& light = virtual_textures_.back();
    const int page = index - page_count();
    return DecalPage{page / light.page_count(), light.layout.key(page % light.page_count())};
}

void AppearanceData::read_page(int index, const std::stop_token& stop, Page& page) const {
    const auto chunk = source_->read_attachment({Kind::page, static_cast<std::uint32_t>(index)}, stop);
    if (!chunk || !decode_page(*chunk, page))
        fail_corrupt(*source_, fmt::format("page {} of its maps", index));
}

std::vector<std::byte> AppearanceData::read_texture(int index) const {
    auto bytes = source_->read_attachment({Kind::texture, static_cast<std::uint32_t>(index)}, {});
    if (!bytes || bytes->size() != texture_bytes(materials_.texture_side))
        fail_corrupt(*source_, fmt::format("the textures of layer {}", index / 2));
    return std::move(*bytes);
}

}  // namespace talus
