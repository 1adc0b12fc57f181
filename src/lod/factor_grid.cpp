#include "lod/factor_grid.hpp"

#include <bit>
#include <cmath>
#include <numbers>

#include "lod/tile_boxes.hpp"

namespace talus {
namespace {

static_assert(static_cast<gpu::uint>(Lod::fixed) == gpu::rule_fixed &&
              static_cast<gpu::uint>(Lod::distance) == gpu::rule_distance &&
              static_cast<gpu::uint>(Lod::exponential) == gpu::rule_exponential &&
              static_cast<gpu::uint>(Lod::edge) == gpu::rule_edge);
static_assert(static_cast<gpu::uint>(FactorSpacing::fractional_odd) == gpu::spacing_odd &&
              static_cast<gpu::uint>(FactorSpacing::fractional_even) == gpu::spacing_even);

constexpr int max_factor_log2 = 6;

}  // namespace

int finest_level_that_fits(const TileLayout& layout, TileLimits limits) {
    const int room = std::min(limits.view_tiles, limits.stored_tiles - layout.base_tile_count());
    int level = 0;
    while (level < layout.base_level() && layout.tiles(level).x * layout.tiles(level).y > room) ++level;
    return level;
}

gpu::ViewFactors make_view_factors(const WorldData& world, const Camera& camera, const Detail& detail,
                                   int finest_level) {
    const FactorSettings& settings = detail.factors;
    const FactorReach reach = factor_reach(settings, world.info().shape);
    const TileLayout& layout = world.layout();
    const int longer_cells = std::max(layout.last_sample().x, layout.last_sample().y);
    const int wanted_log2 = std::bit_width(static_cast<unsigned>((longer_cells - 1) / reach.patches_across));
    const int level = std::max(wanted_log2 - max_factor_log2, finest_level);
    const int width_log2 = std::max(wanted_log2, level);
    const int cells = 1 << (width_log2 - level);
    const auto near_m = static_cast<float>(reach.near_m);
    return {
        .rule = static_cast<gpu::uint>(detail.lod),
        .least = static_cast<float>(settings.least),
        .greatest = static_cast<float>(settings.greatest),
        .fixed = static_cast<float>(settings.fixed),
        .near_m = near_m,
        .far_m = std::max(static_cast<float>(reach.far_m), near_m * 1.0001f),
        .halvings_per_m = static_cast<float>(reach.falloff_per_m * std::numbers::log2e),
        .cutoff_m = static_cast<float>(reach.cutoff_m),
        .segments_per_radian =
            static_cast<float>(std::max(camera.focal_px.x, camera.focal_px.y) / settings.edge_px),
        .smoothly = settings.curve == DistanceCurve::smoothstep ? 1U : 0U,
        .inside_is_mean = settings.inside == InsideFactor::mean ? 1U : 0U,
        .inside_scale = static_cast<float>(settings.inside_scale),
        .normal_boost = static_cast<float>(settings.normal_boost),
        .importance_doublings =
            settings.importance ? static_cast<float>(std::log2(settings.importance_strength)) : 0,
        .spacing = static_cast<gpu::uint>(spacing_in_effect(settings)),
        .cells = cells,
        .width_log2 = static_cast<float>(width_log2),
        .patch_count = (layout.cells(level) + cells - 1) / cells,
        .level_cells = layout.cells(level),
    };
}

FactorSpacing spacing_in_effect(const FactorSettings& settings) {
    return settings.greatest == 1 ? FactorSpacing::integer : settings.spacing;
}

int level_of(const gpu::ViewFactors& factors) {
    return static_cast<int>(factors.width_log2) - std::countr_zero(static_cast<unsigned>(factors.cells));
}

void select_factor_tiles(const WorldData& world, const gpu::ViewConstants& constants,
                         std::vector<gpu::ViewTile>& tiles) {
    const int level = level_of(constants.factor_rules);
    const glm::ivec2 count = world.layout().tiles(level);
    tiles.clear();
    for (int within = 0; within < count.x * count.y; ++within) {
        const TileKey key{level, {within % count.x, within / count.x}};
        if (gpu::in_frustum(constants.geometry, tile_box(world, constants.geometry, key)))
            tiles.push_back({.origin = frame_of(key).origin,
                             .level = level,
                             .slot = static_cast<gpu::uint>(world.layout().index(key))});
    }
}

std::span<const std::uint8_t> ImportanceTable::values(const std::shared_ptr<const ImportanceMap>& map,
                                                      const TileLayout& layout,
                                                      const gpu::ViewFactors& factors) {
    const int patch_cells = 1 << static_cast<int>(factors.width_log2);
    if (map == map_ && patch_cells == patch_cells_) return values_;

    const glm::ivec2 count = factors.patch_count;
    values_.assign(static_cast<std::size_t>(count.x * count.y + 3) / 4 * 4, 0);
    const glm::dvec2 pixels_per_cell = glm::dvec2(map->size_px) / glm::dvec2(layout.last_sample());
    for (int index = 0; index < count.x * count.y; ++index) {
        const glm::dvec2 first_cell = glm::ivec2(index % count.x, index / count.x) * patch_cells;
        // A pixel that only touches the patch is not over it, however the product rounds.
        const glm::ivec2 first(first_cell * pixels_per_cell + 1e-9);
        const glm::ivec2 last =
            glm::min(glm::ivec2((first_cell + 1.0 * patch_cells) * pixels_per_cell - 1e-9), map->size_px - 1);
        for (int row = first.y; row <= last.y; ++row)
            values_[index] = std::max(
                values_[index],
                std::ranges::max(
                    std::span(map->values).subspan(row * map->size_px.x + first.x, last.x - first.x + 1)));
    }
    map_ = map;
    patch_cells_ = patch_cells;
    return values_;
}

}  // namespace talus
