// What a world says of one place.
#include "core/failure.hpp"
#include "terrain/stream/world_data.hpp"

namespace talus {
namespace {

/// In level 0's cells.
glm::dvec2 nearest_place(const WorldInfo& info, glm::dvec2 position_m) {
    const std::optional<glm::dvec2> at_m = info.on_map(info.nearest_on_map(position_m));
    if (!at_m) fail("{},{} is no position; give two numbers", position_m.x, position_m.y);
    return glm::min(*at_m / info.shape.spacing_m, glm::dvec2(info.shape.width - 1, info.shape.height - 1));
}

}  // namespace

Result<std::optional<Footing>> World::footing_at(glm::dvec2 position_m) const {
    return guarded([&]() -> std::optional<Footing> {
        const std::optional<glm::dvec2> at_m = info().on_map(position_m);
        if (!at_m) return std::nullopt;
        const auto tile = data_->height_tile(data_->tile_at(*at_m, 0));
        const double rise_m =
            data_->appearance().displaces() ? data_->probe().rise_m(nearest_place(info(), position_m)) : 0;
        const glm::ivec2 cell = data_->cell_at(*at_m, 0) % shader::tile_cells;
        return Footing{info().origin_m.y + data_->height_m(tile->samples, 0, *at_m) + rise_m,
                       tile->is_hole(cell), tile->is_filled(cell, data_->within_cell(*at_m, 0))};
    });
}

std::optional<double> World::height_at(glm::dvec2 position_m) const {
    const std::optional<Footing> footing = footing_at(position_m).value_or(std::nullopt);
    return footing && !footing->is_hole ? std::optional(footing->height_m) : std::nullopt;
}

Result<std::array<float, max_layers>> World::layer_weights_at(glm::dvec2 position_m) const {
    return guarded([&] {
        if (appearance_info().layers.empty()) fail("this world has no layers; give it some in a scene");
        return data_->probe().weights(nearest_place(info(), position_m));
    });
}

Result<float> World::ambient_occlusion_at(glm::dvec2 position_m) const {
    return guarded([&] {
        return data_->probe()
            .sample(data_->appearance().virtual_textures().size() - 1, nearest_place(info(), position_m))
            .x;
    });
}

std::optional<HeightEstimate> World::estimate_height(glm::dvec2 position_m) const {
    const std::optional<glm::dvec2> at_m = info().on_map(position_m);
    if (!at_m) return std::nullopt;
    const auto cached = [&](TileId id) { return guarded([&] { return data_->find(id); }).value_or(nullptr); };
    const auto find = [&](TileId id) {
        TilePointer tile = cached(id);
        if (!tile)
            std::ignore = guarded([&] { data_->request_tiles(&data_->store(), Urgency::now, {&id, 1}); });
        return tile;
    };
    for (int level = 0; level < info().level_count; ++level) {
        const TileId id{data_->layout().index(data_->tile_at(*at_m, level))};
        const TilePointer tile = level == 0 ? find(id) : cached(id);
        if (!tile) continue;
        const double height_m =
            info().origin_m.y + data_->height_m(std::get<HeightTile>(*tile).samples, level, *at_m);
        if (level > 0 || !data_->appearance().displaces()) return HeightEstimate{height_m, level == 0};
        const Result<double> rise_m = guarded([&] {
            const TileGetter found = [&](TileId needed) {
                TilePointer part = find(needed);
                if (!part) fail("not in RAM");
                return part;
            };
            return data_->probe(found).rise_m(nearest_place(info(), position_m));
        });
        return HeightEstimate{height_m + rise_m.value_or(0), rise_m.has_value()};
    }
    const TileSummary& tile = data_->summary(data_->tile_at(*at_m, 0));
    return HeightEstimate{info().origin_m.y + data_->height_m((tile.low + tile.high) / 2.0), false};
}

}  // namespace talus
