#include "lod/factor_grid.hpp"

#include <bit>
#include <cmath>

#include "lod/tile_boxes.hpp"

namespace talus {
namespace {

static_assert(static_cast<shader::uint>(Lod::fixed) == shader::rule_fixed &&
              static_cast<shader::uint>(Lod::distance) == shader::rule_distance &&
              static_cast<shader::uint>(Lod::exponential) == shader::rule_exponential &&
              static_cast<shader::uint>(Lod::edge) == shader::rule_edge);

constexpr int max_factor_log2 = 6;

}  // namespace

int finest_level_that_fits(const TileLayout& layout, TileLimits limits) {
    const int room = std::min(limits.view_tiles, limits.stored_tiles - layout.base_tile_count());
    int level = 0;
    while (level < layout.base_level() && layout.tiles(level).x * layout.tiles(level).y > room) ++level;
    return level;
}

shader::ViewFactors make_view_factors(const WorldData& world, const Camera& camera, const Detail& detail,
                                      int finest_level) {
    const FactorSettings& settings = detail.factors;
    const FactorReach reach = factor_reach(settings, world.info().shape);
    const TileLayout& layout = world.layout();
    const int longer_cells = std::max(layout.last_sample().x, layout.last_sample().y);
    const int wanted_log2 = std::bit_width(static_cast<unsigned>((longer_cells - 1) / reach.patches_across));
    const int level = std::max(wanted_log2 - max_factor_log2, finest_level);
    const int width_log2 = std::max(wanted_log2, level);
    const int cells = 1 << (width_log2 - level);
    shader::ViewFactors factors = factors_of(static_cast<shader::uint>(detail.lod), settings, reach,
                                             std::max(camera.focal_px.x, camera.focal_px.y));
    factors.normal_boost = static_cast<float>(settings.normal_boost);
    if (settings.importance)
        factors.importance_doublings = static_cast<float>(std::log2(settings.importance_strength));
    factors.cells = cells;
    factors.width_log2 = static_cast<float>(width_log2);
    factors.patch_count = (layout.cells(level) + cells - 1) / cells;
    factors.level_cells = layout.cells(level);
    return factors;
}

int level_of(const shader::ViewFactors& factors) {
    return static_cast<int>(factors.width_log2) - std::countr_zero(static_cast<unsigned>(factors.cells));
}

void select_factor_tiles(const WorldData& world, const shader::ViewConstants& constants,
                         std::vector<shader::ViewTile>& tiles) {
    const int level = level_of(constants.factor_rules);
    const glm::ivec2 count = world.layout().tiles(level);
    tiles.clear();
    for (int within = 0; within < count.x * count.y; ++within) {
        const TileKey key{level, {within % count.x, within / count.x}};
        if (shader::in_frustum(constants.geometry, tile_box(world, constants.geometry, key)))
            tiles.push_back({.origin = frame_of(key).origin,
                             .level = level,
                             .slot = static_cast<shader::uint>(world.layout().index(key))});
    }
}

std::span<const std::uint8_t> ImportanceTable::values(const std::shared_ptr<const ImportanceMap>& map,
                                                      const TileLayout& layout,
                                                      const shader::ViewFactors& factors) {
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
