#include "lod/forecast.hpp"

#include <algorithm>
#include <cmath>

#include "shared/work_lists.hlsli"

namespace talus {

void Forecast::add(const TileProvider& provider, const FrameRequest& request, const Camera& camera,
                   Reach reach, TileKind kind, std::size_t most, std::vector<TileId>& tiles) {
    if (tiles.size() >= most) return;
    const Camera placed = on_map(provider.world().info(), camera);
    shader::ViewConstants constants = make_view_constants(provider.world(), placed, request.look);
    shader::ViewGeometry& geometry = constants.geometry;
    if (reach == Reach::generous) geometry.clip_w *= 1.5f;
    if (reach == Reach::all_around) geometry.clip_x = geometry.clip_y = geometry.clip_w = glm::vec3(0);
    const double margin = reach == Reach::generous ? 1.15 : 1;
    if (kind == TileKind::slopes) {
        constants.shading.slope_texels_per_m /= static_cast<float>(margin);
        by_distance_.select(
            provider.world(), geometry,
            reach == Reach::exact ? provider.capacity(TileKind::heights) : shader::max_view_tiles,
            static_cast<float>(request.pixel_error) * constants.shading.metres_per_pixel,
            constants.shading.slope_texels_per_m);
    }

    const std::ptrdiff_t earlier = std::ssize(tiles);
    for (const int index : kind == TileKind::slopes
                               ? by_distance_.tiles()
                               : height_tiles(provider, request, placed, margin, constants)) {
        const TileId tile{index, kind};
        if (tiles.size() < most && !provider.is_resident(tile) &&
            std::find(tiles.begin(), tiles.begin() + earlier, tile) == tiles.begin() + earlier)
            tiles.push_back(tile);
    }
}

std::span<const int> Forecast::height_tiles(const TileProvider& provider, const FrameRequest& request,
                                            const Camera& camera, double margin,
                                            shader::ViewConstants constants) {
    const WorldData& world = provider.world();
    const Detail& detail = request.detail;
    const TileLimits limits{shader::max_view_tiles, provider.capacity(TileKind::heights)};
    if (detail.lod == Lod::error) {
        constants.geometry.lead = detail.morph ? shader::morph_lead : 0;
        by_error_.select(world, nullptr, camera, request.pixel_error / margin,
                         {limits.view_tiles, limits.view_tiles}, constants.geometry);
        return by_error_.stored_tiles();
    }
    if (detail.lod == Lod::chunks) {
        // A level's chunks reach as far as those above split, and then for a parent's width more.
        const double spacing_m = std::max(world.info().shape.spacing_m.x, world.info().shape.spacing_m.y);
        const double within_m = margin * (detail.chunk_distance + 1) * 2 * shader::chunk_cells * spacing_m;
        auto texels_per_m = static_cast<float>(std::exp2(shader::slope_fade) / within_m);
        by_distance_.select(world, constants.geometry, limits.view_tiles, INFINITY, texels_per_m);
        return by_distance_.tiles();
    }
    constants.factor_rules =
        make_view_factors(world, camera, detail, finest_level_that_fits(world.layout(), limits));
    select_factor_tiles(world, constants, grid_);
    list_stored_tiles(world.layout(), grid_, grid_tiles_);
    return grid_tiles_;
}

}  // namespace talus
