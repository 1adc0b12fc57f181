#include "terrain/material/ground_probe.hpp"

#include "shared/built_in_cover.hlsli"
#include "terrain/material/ground_formulas.hpp"

namespace talus {
namespace {

/// Over the corners of the cell that holds a place, of a lattice that ends at `last`.
auto interpolate(glm::dvec2 place, glm::ivec2 last, const auto& value_at) {
    const ground_formulas::CellPlace x(place.x, last.x);
    const ground_formulas::CellPlace z(place.y, last.y);
    const auto row = [&](int at) { return x.between(value_at({x.cell, at}), value_at({x.cell + 1, at})); };
    return z.between(row(z.cell), row(z.cell + 1));
}

}  // namespace

const TileData& GroundProbe::keep(Kept& kept, TileId id) {
    if (kept.index != id.index) kept = {id.index, get_(id)};
    return *kept.tile;
}

glm::vec4 GroundProbe::sample(std::size_t virtual_texture, glm::dvec2 place) {
    const VirtualTexture& own = appearance_.virtual_textures()[virtual_texture];
    const ground_formulas::PagePlace x(place.x, last_sample().x, own.layout.last_sample().x);
    const ground_formulas::PagePlace z(place.y, last_sample().y, own.layout.last_sample().y);
    const TileId page{own.page({0, {x.page, z.page}}), TileKind::pages};
    return ground_formulas::sample_page(std::get<Page>(keep(pages_[virtual_texture], page)),
                                        {x.within, z.within});
}

glm::vec4 GroundProbe::decals(int plane, glm::dvec2 place) {
    const VirtualTexture& light = appearance_.virtual_textures().back();
    const glm::ivec2 page = finest_tile(place);
    const int index = appearance_.page_count() + plane * light.page_count() + light.layout.index({0, page});
    return ground_formulas::sample_page(std::get<Page>(keep(decals_[plane], {index, TileKind::pages})),
                                        place - glm::dvec2(page * shader::tile_cells));
}

void GroundProbe::add_paint(glm::dvec2 place, std::array<float, max_layers>& weights) {
    std::array<float, max_layers> paint{};
    glm::vec4 plane{};
    float all_paint = 0;
    for (int layer = 0; layer < std::ssize(appearance_.layers()); ++layer) {
        if (layer % 4 == 0) plane = decals(first_paint_plane + layer / 4, place);
        all_paint += paint[layer] = plane[layer % 4];
    }
    for (int layer = 0; layer < max_layers; ++layer)
        weights[layer] = shader::under_paint(weights[layer], paint[layer], all_paint);
}

glm::dvec3 GroundProbe::gradient_and_altitude(glm::dvec2 place) {
    const glm::ivec2 position = finest_tile(place);
    const int index = appearance_.virtual_textures().back().layout.index({0, position});
    const SampleTile& samples = std::get<HeightTile>(keep(heights_, {index})).samples;
    return ground_formulas::gradient_and_altitude_of(
        world_, interpolate(place, last_sample(), [&](glm::ivec2 sample) {
            return ground_formulas::site_codes(samples, position, sample, last_sample());
        }));
}

int GroundProbe::built_in_layer(const Climate& climate, glm::dvec2 place) {
    const glm::dvec3 site = gradient_and_altitude(place);
    const glm::vec3 normal = glm::normalize(glm::dvec3(-site.x, 1, -site.y));
    const shader::Cover cover = shader::built_in_cover(
        {.snow_line_m = climate.snow_line_m,
         .dryness = climate.dryness,
         .altitude_m = static_cast<float>(site.z),
         .steepness = glm::length(glm::vec2(normal.x, normal.z)),
         .southness = normal.z,
         .broad = shader::pattern(in_pattern_m(place), shader::broad_pattern_cell_m, 1).x});
    return shader::layer_of(is_painted_ ? shader::painted_cover(cover, decals(first_paint_plane, place))
                                        : cover);
}

glm::vec2 GroundProbe::in_pattern_m(glm::dvec2 place) const {
    return {ground_formulas::pattern_place_m(place.x, world_.shape.spacing_m.x),
            ground_formulas::pattern_place_m(place.y, world_.shape.spacing_m.y)};
}

std::array<float, max_layers> GroundProbe::weights(glm::dvec2 place) {
    const std::span<const shader::Layer> layers = appearance_.layers();
    std::array<glm::vec4, max_layers / 4> paint{};
    float all_paint = 0;
    for (int plane = 0; plane < appearance_.materials().control_planes(); ++plane) {
        paint[plane] = sample(plane, place);
        all_paint += glm::dot(paint[plane], glm::vec4(1));
    }
    shader::Weighing weighing = shader::start_weighing(layers[0].flags, all_paint, {0, 0}, 0);
    if (appearance_.has_rules()) {
        weighing.site = ground_formulas::rule_site(gradient_and_altitude(place));
        weighing.ragged = shader::raggedness(in_pattern_m(place), 1);
    }
    std::array<float, max_layers> weights{};
    for (int layer = static_cast<int>(layers.size()) - 1; layer > 0; --layer) {
        weighing = shader::weigh_layer(weighing, layers[layer], paint[layer / 4][layer % 4]);
        weights[layer] = weighing.weight;
    }
    weights[0] = weighing.left;
    if (is_painted_) add_paint(place, weights);
    return weights;
}

float GroundProbe::lattice_rise_m(glm::ivec2 point) {
    using namespace ground_formulas;
    const glm::dvec2 place(place_of_point(point.x, appearance_.displacement_level(), last_sample().x),
                           place_of_point(point.y, appearance_.displacement_level(), last_sample().y));
    const std::array<float, max_layers> layer_weights = weights(place);
    const AppearanceInfo& info = appearance_.info();
    const glm::dvec2 spacing_m = world_.shape.spacing_m;
    double rise_m = 0;
    for (int layer = 0; layer < std::ssize(info.layers); ++layer) {
        const Grid<std::int32_t>& map = appearance_.displacement_map(layer);
        if (layer_weights[layer] == 0 || map.values().empty()) continue;
        const LayerStyle& style = info.layers[layer].style;
        const shader::Shuffle shuffle = shader::shuffle_at(
            appearance_.layers()[layer].flags,
            {repeats_at(place.x, spacing_m.x, style), repeats_at(place.y, spacing_m.y, style)});
        double height = 0;
        if (shuffle.blend < 1)
            height += repeating_height(map.values().data(), map.width(), shuffle.first) * (1 - shuffle.blend);
        if (shuffle.blend > 0)
            height += repeating_height(map.values().data(), map.width(), shuffle.second) * shuffle.blend;
        rise_m += layer_rise_m(layer_weights[layer], height, style);
    }
    return clamped_rise_m(rise_m, info);
}

double GroundProbe::rise_m(glm::dvec2 place) {
    if (!appearance_.displaces()) return 0;
    const int per_cell = 1 << -appearance_.displacement_level();
    return interpolate(place * static_cast<double>(per_cell), last_sample() * per_cell,
                       [&](glm::ivec2 point) { return double{lattice_rise_m(point)}; });
}

}  // namespace talus
