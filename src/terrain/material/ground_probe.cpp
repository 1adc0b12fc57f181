#include "terrain/material/ground_probe.hpp"

#include "shared/built_in_cover.hlsli"

#include <glm/trigonometric.hpp>

namespace talus {
namespace {

/// Over the corners of the cell that holds a place, of a lattice that ends at `last`.
auto interpolate(glm::dvec2 place, glm::ivec2 last, const auto& value_at) {
    const glm::ivec2 cell = glm::min(glm::ivec2(glm::floor(place)), last - 1);
    const glm::dvec2 weight = place - glm::dvec2(cell);
    const auto row = [&](int z) {
        return value_at({cell.x, z}) * (1 - weight.x) + value_at({cell.x + 1, z}) * weight.x;
    };
    return row(cell.y) * (1 - weight.y) + row(cell.y + 1) * weight.y;
}

/// From 0 to 1. As for a texture, a texel's value is at its centre.
double repeating_height(const Grid<std::int32_t>& map, glm::vec2 repeats) {
    const glm::dvec2 texel = (glm::fract(glm::dvec2(repeats)) + 1.0) * glm::dvec2(map.size()) - 0.5;
    return interpolate(texel, 3 * map.size(),
                       [&](glm::ivec2 at) { return map(at.x % map.width(), at.y % map.height()); }) /
           65'535;
}

}  // namespace

const TileData& GroundProbe::keep(Kept& kept, TileId id) {
    if (kept.index != id.index) kept = {id.index, get_(id)};
    return *kept.tile;
}

glm::vec4 GroundProbe::sample(std::size_t virtual_texture, glm::dvec2 place) {
    const VirtualTexture& own = appearance_.virtual_textures()[virtual_texture];
    const glm::dvec2 texel = place * glm::dvec2(own.layout.last_sample()) / glm::dvec2(last_sample());
    const glm::ivec2 page = glm::min(glm::ivec2(texel), own.layout.last_sample() - 1) / shader::tile_cells;
    return sample_page(std::get<Page>(keep(pages_[virtual_texture], {own.page({0, page}), TileKind::pages})),
                       texel - glm::dvec2(page * shader::tile_cells));
}

glm::vec4 GroundProbe::decals(int plane, glm::dvec2 place) {
    const VirtualTexture& light = appearance_.virtual_textures().back();
    const glm::ivec2 page = finest_tile(place);
    const int index = appearance_.page_count() + plane * light.page_count() + light.layout.index({0, page});
    return sample_page(std::get<Page>(keep(decals_[plane], {index, TileKind::pages})),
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

/// From the same central differences as the normals of level 0.
glm::dvec3 GroundProbe::gradient_and_altitude(glm::dvec2 place) {
    const glm::ivec2 position = finest_tile(place);
    const int index = appearance_.virtual_textures().back().layout.index({0, position});
    const SampleTile& samples = std::get<HeightTile>(keep(heights_, {index})).samples;
    const glm::dvec3 codes = interpolate(place, last_sample(), [&](glm::ivec2 sample) {
        const glm::ivec2 at = sample - position * shader::tile_cells;
        const glm::dvec2 run = glm::min(sample + 1, last_sample()) - glm::max(sample - 1, 0);
        const glm::dvec2 rise(samples(at.x + 1, at.y) - samples(at.x - 1, at.y),
                              samples(at.x, at.y + 1) - samples(at.x, at.y - 1));
        return glm::dvec3(rise / run, samples(at.x, at.y));
    });
    return {glm::dvec2(codes) / world_.shape.spacing_m * world_.step_m,
            world_.offset_m + world_.step_m * codes.z};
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
    return glm::mod(place * world_.shape.spacing_m,
                    double{shader::broad_pattern_cell_m} * shader::pattern_period);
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
        const glm::dvec3 site = gradient_and_altitude(place);
        weighing.site = {glm::degrees(std::atan(glm::length(glm::dvec2(site)))), site.z};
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
    const glm::dvec2 place =
        glm::min(glm::dvec2(point) / static_cast<double>(1 << -appearance_.displacement_level()),
                 glm::dvec2(last_sample()));
    const std::array<float, max_layers> layer_weights = weights(place);
    const AppearanceInfo& info = appearance_.info();
    double rise_m = 0;
    for (int layer = 0; layer < std::ssize(info.layers); ++layer) {
        const Grid<std::int32_t>& map = appearance_.displacement_map(layer);
        if (layer_weights[layer] == 0 || map.values().empty()) continue;
        const LayerStyle& style = info.layers[layer].style;
        const shader::Shuffle shuffle = shader::shuffle_at(
            appearance_.layers()[layer].flags,
            glm::mod(place * world_.shape.spacing_m / style.size_m, double{shader::shuffle_period}));
        double height = 0;
        if (shuffle.blend < 1) height += repeating_height(map, shuffle.first) * (1 - shuffle.blend);
        if (shuffle.blend > 0) height += repeating_height(map, shuffle.second) * shuffle.blend;
        rise_m += layer_weights[layer] * (height - 0.5) * style.displacement_m;
    }
    return static_cast<float>(std::clamp(rise_m, info.lowest_rise_m, info.highest_rise_m));
}

double GroundProbe::rise_m(glm::dvec2 place) {
    if (!appearance_.displaces()) return 0;
    const int per_cell = 1 << -appearance_.displacement_level();
    return interpolate(place * static_cast<double>(per_cell), last_sample() * per_cell,
                       [&](glm::ivec2 point) { return double{lattice_rise_m(point)}; });
}

void GroundProbe::fill(GridRect points, std::span<float> rise_m) {
    // Each block lies over one tile of each kind that it reads.
    points.squares(shader::tile_cells).for_each([&](glm::ivec2 square) {
        GridRect{square, square + 1}
            .scaled(shader::tile_cells)
            .within(points)
            .for_each([&](glm::ivec2 point) {
                const glm::ivec2 at = point - points.first;
                rise_m[static_cast<std::size_t>(at.y) * points.size().x + at.x] = lattice_rise_m(point);
            });
    });
}

}  // namespace talus
