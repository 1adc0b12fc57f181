#include "terrain/material/light_page.hpp"

#include "core/vectorised.hpp"
#include "shared/surface.hlsli"

namespace talus {
namespace {

constexpr int light_side = shader::page_texels;
/// Far horizons change slowly, so they are found at every fourth sample.
constexpr int far_stride = 4;
constexpr int far_samples = shader::tile_cells / far_stride + 1;
constexpr float no_horizon = -1e3f;
constexpr std::array<glm::ivec2, 8> bearings{
    {{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}}};

using LightRow = std::array<float, light_side>;

/// A tile, and its samples that are on the map and evenly spaced.
struct EvenTile {
    EvenTile(const TileLayout& layout, TileKey key, const TileGetter& get)
        : tile(get({layout.index(key)})),
          first(-key.position * shader::tile_cells),
          last((layout.last_sample() >> key.level) + first) {}

    const SampleTile& samples() const { return std::get<HeightTile>(*tile).samples; }

    TilePointer tile;
    glm::ivec2 first;
    glm::ivec2 last;
};

/// Raises the tangents of the horizon by what a level above the tile holds.
void look_far(const EvenTile& own, const EvenTile& coarse, int above, glm::ivec2 bearing, float per_code,
              Grid<float>& tangents) {
    for (int cells = 2; cells <= light_cells_looked; ++cells) {
        const glm::ivec2 shift = (bearing * cells + coarse.first) * (1 << above) - own.first;
        const float per_rise = per_code / static_cast<float>(cells << above);
        for (int index = 0; index < far_samples * far_samples; ++index) {
            const glm::ivec2 from =
                glm::min(glm::ivec2(index % far_samples, index / far_samples) * far_stride, own.last);
            const glm::ivec2 at = from + shift;
            const glm::ivec2 cell = at >> above;
            if (cell.x < coarse.first.x || cell.y < coarse.first.y || cell.x >= coarse.last.x ||
                cell.y >= coarse.last.y)
                continue;
            const glm::vec4 rises =
                shader::cell_corners(coarse.samples(), cell) - own.samples()(from.x, from.y);
            const glm::vec2 weight = glm::vec2(at & ((1 << above) - 1)) / static_cast<float>(1 << above);
            const float rise = glm::mix(glm::mix(rises.x, rises.y, weight.x),
                                        glm::mix(rises.z, rises.w, weight.x), weight.y);
            tangents.values()[index] = std::max(tangents.values()[index], rise * per_rise);
        }
    }
}

LightRow horizons_of_row(const EvenTile& own, const Grid<float>& far, int z, glm::ivec2 bearing,
                         float per_code) {
    LightRow tangents{};
    const float southwards = static_cast<float>(z % far_stride) / far_stride;
    const auto far_at = [&](int x) {
        return glm::mix(far.clamped(x, z / far_stride), far.clamped(x, z / far_stride + 1), southwards);
    };
    for (int x = 0; x < light_side; x += far_stride) {
        const float west = far_at(x / far_stride);
        const float rise = (far_at(x / far_stride + 1) - west) / far_stride;
        for (int step = 0; step < std::min(far_stride, light_side - x); ++step)
            tangents[x + step] = west + rise * static_cast<float>(step);
    }
    for (int cells = 1; cells <= light_cells_looked; ++cells) {
        const glm::ivec2 step = bearing * cells;
        if (z + step.y < own.first.y || z + step.y > own.last.y) break;
        const float per_rise = per_code / static_cast<float>(cells);
        const int end = std::min(own.last.x - step.x + 1, light_side);
        for (int x = std::max(own.first.x - step.x, 0); x < end; ++x) {
            const int rise = own.samples()(x + step.x, z + step.y) - own.samples()(x, z);
            tangents[x] = std::max(tangents[x], static_cast<float>(rise) * per_rise);
        }
    }
    return tangents;
}

struct Bearing {
    glm::ivec2 step;
    glm::vec2 direction;
    float per_code;  // The tangent of a rise of one code over one step.
    Grid<float> far;
};

TALUS_VECTORISED void bake_row(const EvenTile& own, std::span<const Bearing> around, int z,
                               std::span<glm::u8vec4> texels) {
    const SampleTile& samples = own.samples();
    const int north = std::max(z - 1, own.first.y);
    const int south = std::min(z + 1, own.last.y);
    LightRow east_slopes{};
    LightRow south_slopes{};
    for (int x = 0; x <= std::min(own.last.x, shader::tile_cells); ++x) {
        const int west = std::max(x - 1, own.first.x);
        const int east = std::min(x + 1, own.last.x);
        east_slopes[x] = static_cast<float>(samples(east, z) - samples(west, z)) * around[0].per_code /
                         static_cast<float>(std::max(east - west, 1));
        south_slopes[x] = static_cast<float>(samples(x, south) - samples(x, north)) * around[2].per_code /
                          static_cast<float>(std::max(south - north, 1));
    }

    LightRow hidden{};
    std::array<LightRow, 3> facing{};
    for (const Bearing& bearing : around) {
        const LightRow horizons = horizons_of_row(own, bearing.far, z, bearing.step, bearing.per_code);
        const glm::vec2 direction = bearing.direction;
        for (int x = 0; x < light_side; ++x) {
            const float plane = east_slopes[x] * direction.x + south_slopes[x] * direction.y;
            const float horizon = horizons[x] > plane ? horizons[x] : plane;
            // The squared sine of the angle between the two, which is the cosine-weighted fraction below it.
            const float occluded =
                (horizon - plane) * (horizon - plane) / ((1 + horizon * horizon) * (1 + plane * plane));
            // The ground that makes a horizon leans this way, and is steeper than the line of sight to its
            // top.
            const float lean = horizon > 0 ? 1.5f * horizon : 0;
            const float up = occluded / std::sqrt(1 + lean * lean);
            hidden[x] += occluded;
            facing[0][x] -= up * lean * direction.x;
            facing[1][x] += up;
            facing[2][x] -= up * lean * direction.y;
        }
    }
    for (int x = 0; x < light_side; ++x) {
        const int from = std::min(x, own.last.x);
        const glm::vec3 normal =
            glm::vec3(facing[0][from], facing[1][from], facing[2][from]) / (hidden[from] + 1e-3f);
        texels[x] = glm::vec4(1 - hidden[from] / bearings.size(), normal * 0.5f + 0.5f) * 255.0f + 0.5f;
    }
}

}  // namespace

void bake_light(const WorldInfo& world, const TileLayout& layout, TileKey key, const TileGetter& get,
                Page& page) {
    const EvenTile own(layout, key, get);
    std::vector<Bearing> around;
    for (const glm::ivec2 step : bearings) {
        const glm::dvec2 step_m = glm::dvec2(step * (1 << key.level)) * world.shape.spacing_m;
        around.push_back(
            {step,
             glm::normalize(step_m),
             static_cast<float>(world.step_m / glm::length(step_m)),
             {glm::ivec2(far_samples), std::vector(std::size_t{far_samples} * far_samples, no_horizon)}});
    }
    for (int above = 1; above <= std::min(light_levels_looked, layout.root().level - key.level); ++above) {
        const EvenTile coarse(layout, {key.level + above, key.position >> above}, get);
        for (Bearing& bearing : around)
            look_far(own, coarse, above, bearing.step, bearing.per_code, bearing.far);
    }
    for (int z = 0; z < light_side; ++z) {
        const auto row = std::span(page.texels).subspan(static_cast<std::size_t>(z) * light_side, light_side);
        if (z <= own.last.y) {
            bake_row(own, around, z, row);
        } else {
            std::copy_n(row.data() - light_side, light_side, row.begin());
        }
    }
}

}  // namespace talus
