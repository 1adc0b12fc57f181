#pragma once

// The steps that `GroundProbe` takes for one point and for a whole row alike, so that both get the same bits.

#include <glm/trigonometric.hpp>

#include "terrain/material/appearance_data.hpp"

namespace talus::ground_formulas {

/// The cell that holds a place along one axis, of a lattice that ends at `last`.
struct CellPlace {
    CellPlace(double place, int last)
        : cell(std::min(static_cast<int>(std::floor(place)), last - 1)), weight(place - cell) {}

    auto between(const auto& first, const auto& second) const {
        return first * (1 - weight) + second * weight;
    }

    int cell;
    double weight;
};

/// A place along one axis of a virtual texture.
struct PagePlace {
    PagePlace(double place, int last_sample, int last_texel) {
        const double texel = place * last_texel / last_sample;
        page = std::min(static_cast<int>(texel), last_texel - 1) / shader::tile_cells;
        within = texel - page * shader::tile_cells;
    }

    int page;
    double within;  ///< In texels.
};

/// The first of a page's two texels around a place along one axis.
struct PageCell {
    explicit PageCell(double texel)
        : first(std::min(static_cast<int>(texel), shader::tile_cells - 1)),
          weight(static_cast<float>(texel - first)) {}

    int first;
    float weight;
};

inline glm::vec4 along_page_row(const Page& page, PageCell x, int row) {
    const glm::u8vec4* texels = &page.texels[row * shader::page_texels + x.first];
    return glm::mix(glm::vec4(texels[0]), glm::vec4(texels[1]), x.weight);
}

template <class Value>
Value mix_page_rows(Value north, Value south, float southwards) {
    return glm::mix(north, south, southwards) / 255.0f;
}

/// Each channel from 0 to 1, bilinear between a page's texels.
inline glm::vec4 sample_page(const Page& page, glm::dvec2 texel) {
    const PageCell x(texel.x);
    const PageCell z(texel.y);
    return mix_page_rows(along_page_row(page, x, z.first), along_page_row(page, x, z.first + 1), z.weight);
}

/// The gradient and the height at a sample, in codes, by the same central differences as the normals of
/// level 0. `tile` is the position of `samples`.
inline glm::dvec3 site_codes(const SampleTile& samples, glm::ivec2 tile, glm::ivec2 sample,
                             glm::ivec2 last_sample) {
    const glm::ivec2 at = sample - tile * shader::tile_cells;
    const glm::dvec2 run = glm::min(sample + 1, last_sample) - glm::max(sample - 1, 0);
    const glm::dvec2 rise(samples(at.x + 1, at.y) - samples(at.x - 1, at.y),
                          samples(at.x, at.y + 1) - samples(at.x, at.y - 1));
    return {rise / run, samples(at.x, at.y)};
}

inline glm::dvec3 gradient_and_altitude_of(const WorldInfo& world, glm::dvec3 codes) {
    return {glm::dvec2(codes) / world.shape.spacing_m * world.step_m,
            world.offset_m + world.step_m * codes.z};
}

/// As `Weighing::site`.
inline glm::vec2 rule_site(glm::dvec3 gradient_and_altitude) {
    return {glm::degrees(std::atan(glm::length(glm::dvec2(gradient_and_altitude)))), gradient_and_altitude.z};
}

// Each of these three is for one axis.

inline double place_of_point(int point, int displacement_level, int last_sample) {
    return std::min<double>(point / static_cast<double>(1 << -displacement_level), last_sample);
}

inline float pattern_place_m(double place, double spacing_m) {
    return static_cast<float>(
        glm::mod(place * spacing_m, double{shader::broad_pattern_cell_m} * shader::pattern_period));
}

inline float repeats_at(double place, double spacing_m, const LayerStyle& style) {
    return static_cast<float>(glm::mod(place * spacing_m / style.size_m, double{shader::shuffle_period}));
}

/// The two texels around a place along one axis of a map that repeats. As for a texture, a texel's value is
/// at its centre.
struct RepeatingPlace : CellPlace {
    RepeatingPlace(float repeats, int side)
        : CellPlace((glm::fract(double{repeats}) + 1.0) * side - 0.5, 3 * side),
          first(cell < side ? cell : cell - side),
          second(first + 1 < side ? first + 1 : 0) {}

    int first;
    int second;
};

/// From 0 to 1, in a square map.
inline double repeating_height(const std::int32_t* map, int side, glm::vec2 repeats) {
    const RepeatingPlace x(repeats.x, side);
    const RepeatingPlace z(repeats.y, side);
    const auto row = [&](int at) { return x.between(map[at * side + x.first], map[at * side + x.second]); };
    return z.between(row(z.first), row(z.second)) / 65'535;
}

/// What a layer adds, from its map's height there.
inline double layer_rise_m(float weight, double height, const LayerStyle& style) {
    return weight * (height - 0.5) * style.displacement_m;
}

inline float clamped_rise_m(double rise_m, const AppearanceInfo& info) {
    return static_cast<float>(std::clamp(rise_m, info.lowest_rise_m, info.highest_rise_m));
}

}  // namespace talus::ground_formulas
