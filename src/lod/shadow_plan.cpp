#include "lod/shadow_plan.hpp"

#include <glm/matrix.hpp>

#include "lod/tile_boxes.hpp"
#include "view/compass.hpp"

namespace talus {
namespace {

constexpr double sun_radius_degrees = 0.27;
/// A cascade's centre is ahead of the eye by this fraction of its half width.
constexpr double lead_fraction = 0.6;
/// The disc of displacement follows the eye in steps of this fraction of its radius.
constexpr double disc_step_fraction = 1.0 / 16;

double least_spacing_m(const WorldData& world) {
    return std::min(world.info().shape.spacing_m.x, world.info().shape.spacing_m.y);
}

/// A cascade's texel is a cell of its level, which may be below 0.
int finest_cascade_level(const WorldData& world) {
    return std::min(-4, world.appearance().displacement_level() - 1);
}

/// That of a cascade which holds the whole map, under any sun and within its margins.
int coarsest_cascade_level(const WorldData& world, int side) {
    const double width_m = glm::length(world.info().shape.extent_m()) / (1 - 2 * shader::cascade_margin);
    return static_cast<int>(std::ceil(std::log2(width_m / (side * least_spacing_m(world)))));
}

/// As `sun_frame` in the shaders.
glm::dmat2 sun_frame(glm::dvec2 sunwards) {
    return {sunwards, {sunwards.y, -sunwards.x}};
}

/// From the tiles around the eye. The ground beyond them is at least half a tile away.
double nearest_ground_m(const WorldData& world, const shader::ViewGeometry& geometry) {
    double nearest_m = 0;
    for (int cells = 64; cells < 2 * max_side_samples; cells *= 4) {
        const shader::Box box = samples_box(world, geometry, glm::max(geometry.eye_cell - cells, 0),
                                            glm::min(geometry.eye_cell + cells, geometry.last_sample));
        nearest_m = std::max(
            nearest_m, std::min<double>(shader::box_distance(geometry, box), cells * least_spacing_m(world)));
    }
    return nearest_m;
}

/// The longest step by which a cascade can follow its window, and still hold all that a pixel reads there.
double step_texels(int side) {
    constexpr double read_texels = shader::contact_texels + 1.5;
    return 2 * std::floor(shader::cascade_margin * static_cast<double>(side) - read_texels);
}

/// How far from the eye, over the ground, displacement can show. It is rounded up in steps of 9%, so that it
/// seldom changes.
float wanted_displacement_reach_m(const shader::ViewConstants& constants, double nearest_m) {
    const double squared_m2 =
        std::pow(displacement_reach_m(constants.geometry, constants.shading), 2) - nearest_m * nearest_m;
    return squared_m2 > 0 ? static_cast<float>(std::exp2(std::ceil(4 * std::log2(squared_m2)) / 8)) : 0;
}

glm::dvec2 corner_on_map_m(const WorldData& world, const shader::Cascade& cascade) {
    return (glm::dvec2(cascade.corner_cell) + glm::dvec2(cascade.corner_fraction)) *
           world.info().shape.spacing_m;
}

void place_cascades(const WorldData& world, const Camera& camera, glm::dvec2 sunwards, CascadeSizes sizes,
                    double nearest_m, shader::ViewConstants& constants) {
    const int coarsest = coarsest_cascade_level(world, sizes.side);
    const double pixel_m = nearest_m * constants.shading.metres_per_pixel;
    const int finest =
        std::clamp(std::ilogb(pixel_m / least_spacing_m(world)), coarsest - sizes.count + 1, coarsest);
    const glm::dmat2 frame = sun_frame(sunwards);
    const glm::dvec2 eye_m(camera.eye_m.x, camera.eye_m.z);
    const glm::dvec3 ahead = glm::normalize(camera.ray(glm::dvec2(camera.size_px) / 2.0));
    const glm::dvec2 middle_m = frame * (world.info().shape.extent_m() / 2.0);
    const glm::dvec2 reach_m =
        glm::dmat2(glm::abs(frame[0]), glm::abs(frame[1])) * (world.info().shape.extent_m() / 2.0);

    constants.shadows.cascade_count = coarsest - finest + 1;
    for (int level = finest; level <= coarsest; ++level) {
        const double texel_m = std::ldexp(least_spacing_m(world), level);
        const double half_m = texel_m * sizes.side / 2;
        // No more of it is off the map than must be.
        const glm::dvec2 play_m =
            glm::max(reach_m - half_m * (1 - 2 * (shader::cascade_margin + shader::cascade_band)), 0.0);
        const glm::dvec2 centre_m =
            level == coarsest
                ? middle_m
                : glm::clamp(frame * (eye_m + lead_fraction * half_m * glm::dvec2(ahead.x, ahead.z)),
                             middle_m - play_m, middle_m + play_m);
        // Texels stay where they are on the ground as the eye moves.
        const double step = level == coarsest ? 1 : step_texels(sizes.side);
        const glm::dvec2 corner_texels =
            glm::round((centre_m + glm::dvec2(half_m, -half_m)) / (step * texel_m)) * step;
        const glm::dvec2 corner_cells = frame * (corner_texels * texel_m) / world.info().shape.spacing_m;
        constants.cascades[level - finest] = {.corner_m = corner_texels * texel_m - frame * eye_m,
                                              .window_m = centre_m - frame * eye_m,
                                              .texel_m = static_cast<float>(texel_m),
                                              .level = std::clamp(level, 0, world.layout().root().level),
                                              .layer = coarsest - level,
                                              .corner_cell = glm::floor(corner_cells),
                                              .corner_fraction = glm::fract(corner_cells),
                                              .corner_texels = corner_texels};
    }
}

/// Within the displacement that the view has, and in the cascades that pixels within it read.
void place_disc(const WorldData& world, const Camera& camera, shader::ViewConstants& constants) {
    shader::ViewShadows& shadows = constants.shadows;
    if (shadows.displacement_reach_m == 0) return;
    const double step_m = disc_step_fraction * shadows.displacement_reach_m;
    const glm::dvec2 eye_m(camera.eye_m.x, camera.eye_m.z);
    const glm::dvec2 centre_m = glm::round(eye_m / step_m) * step_m;
    const auto radius_m = static_cast<float>(shadows.displacement_reach_m - step_m / 2);
    shadows.disc_m = centre_m - eye_m;
    for (int index = 0; index < shadows.cascade_count; ++index) {
        shader::Cascade& cascade = constants.cascades[index];
        // From high up, the nearest pixels read either of the first two. Otherwise the one before this serves
        // all that is in view to a fifth of this one's width.
        if (index >= 2 && cascade.texel_m * static_cast<float>(shadows.side) / 5 > radius_m) break;
        cascade.displacement_reach_m = radius_m;
        cascade.disc_from_corner_m = centre_m - corner_on_map_m(world, cascade);
    }
}

/// With the index of each tile of heights that its sweep may read.
void for_each_tile_under(const WorldData& world, const shader::ViewConstants& constants,
                         const shader::Cascade& cascade, const auto& visit) {
    const TileLayout& layout = world.layout();
    const glm::dmat2 frame = sun_frame(constants.light.sunwards);
    const glm::dmat2 spread(glm::abs(frame[0]), glm::abs(frame[1]));
    const double half_m = double{cascade.texel_m} * constants.shadows.side / 2;
    const glm::dvec2 centre_m = corner_on_map_m(world, cascade) + frame * glm::dvec2(-half_m, half_m);
    const glm::dvec2 tile_m =
        world.info().shape.spacing_m * static_cast<double>(shader::tile_cells << cascade.level);
    const auto tile_at = [&](double side) {
        return glm::ivec2(glm::clamp((centre_m + spread * glm::dvec2(1.01 * side * half_m)) / tile_m,
                                     glm::dvec2(0), glm::dvec2(layout.tiles(cascade.level) - 1)));
    };
    const glm::ivec2 first = tile_at(-1);
    const glm::ivec2 last = tile_at(1);
    for (int z = first.y; z <= last.y; ++z) {
        for (int x = first.x; x <= last.x; ++x) {
            const glm::dvec2 apart_m =
                glm::abs(frame * ((glm::dvec2(x, z) + 0.5) * tile_m - centre_m)) - spread * tile_m / 2.0;
            if (std::max(apart_m.x, apart_m.y) <= 1.01 * half_m) visit(layout.index({cascade.level, {x, z}}));
        }
    }
}

}  // namespace

CascadeSizes cascade_sizes(const WorldData& world, glm::ivec2 size_px, const Look& look, ShadingCost cost) {
    if (!look.shadows ||
        (look.show != Show::shadow && (look.show != Show::shaded || cost == ShadingCost::low)))
        return {};
    const int side_px =
        std::max(size_px.x, size_px.y) / (cost == ShadingCost::full || look.show == Show::shadow ? 2 : 4);
    const int side = std::clamp((side_px / shader::sweep_threads + 1) * shader::sweep_threads, 256,
                                shader::max_cascade_side);
    return {side, std::clamp(coarsest_cascade_level(world, side) - finest_cascade_level(world) + 1, 1,
                             shader::max_cascades)};
}

void ShadowPlan::make(const TileProvider& provider, std::span<const int> asked, const Camera& camera,
                      const Look& look, CascadeSizes sizes, float stray_per_m,
                      shader::ViewConstants& constants) {
    const WorldData& world = provider.world();
    const shader::ViewGeometry& geometry = constants.geometry;
    const TileSummary& map = world.summary(world.layout().root());
    // A metre is to spare at each end of the heights.
    const float lowest_code_m = 1 - geometry.rise_m.x;
    const double range_m =
        lowest_code_m + world.height_m(map.high) - world.height_m(map.low) + geometry.rise_m.y + 1;
    const auto tangent = [&](double above_degrees) {
        return std::tan(glm::radians(std::clamp(look.sun_elevation_degrees, -89.0, 89.0) + above_degrees));
    };
    const double nearest_m = nearest_ground_m(world, geometry);
    constants.shadows = {
        .lowest_code = map.low,
        .lowest_code_m = lowest_code_m,
        .lower_tangent = static_cast<float>(tangent(-sun_radius_degrees)),
        .tangent_span = static_cast<float>(tangent(sun_radius_degrees) - tangent(-sun_radius_degrees)),
        .floor_m = static_cast<float>(world.height_m(map.low) - lowest_code_m - camera.eye_m.y),
        .step_m = static_cast<float>(range_m / (1 << 24)),
        .side = sizes.side,
        .texels_per_m = constants.shading.slope_texels_per_m,
        .displacement_reach_m = wanted_displacement_reach_m(constants, nearest_m)};
    place_cascades(world, camera, compass_direction(look.sun_azimuth_degrees), sizes, nearest_m, constants);

    while (true) {
        near_pixels_.select(world, geometry, provider.capacity(TileKind::heights), stray_per_m,
                            constants.shadows.texels_per_m);
        list_tiles(world, constants);
        const auto is_shared = [&](int tile) {
            return std::ranges::binary_search(tiles_, tile, std::greater());
        };
        if (std::ssize(tiles_) + std::ssize(asked) - std::ranges::count_if(asked, is_shared) <=
            provider.capacity(TileKind::heights))
            return;
        constants.shadows.texels_per_m *= 2;
        for (shader::Cascade& cascade : constants.cascades)
            cascade.level = std::min(cascade.level + 1, world.layout().root().level);
    }
}

void ShadowPlan::finish(const TileProvider& provider, const Camera& camera, const Look& look,
                        shader::ViewConstants& constants) {
    const WorldData& world = provider.world();
    place_disc(world, camera, constants);
    keys_ = {};
    for (const shader::Cascade& cascade :
         std::span(constants.cascades).first(constants.shadows.cascade_count)) {
        bool is_complete = cascade.displacement_reach_m == 0 || !provider.has_stale_ground();
        for_each_tile_under(world, constants, cascade, [&](int tile) {
            is_complete = is_complete && provider.has({tile, TileKind::heights});
        });
        if (!is_complete) continue;
        keys_[cascade.layer] = {.sun_degrees = {look.sun_azimuth_degrees, look.sun_elevation_degrees},
                                .revision = world.edits().revision,
                                .texel_m = cascade.texel_m,
                                .heights_level = cascade.level,
                                .corner_texels = cascade.corner_texels,
                                .displacement_reach_m = cascade.displacement_reach_m,
                                .disc_from_corner_m = cascade.disc_from_corner_m};
    }
}

void ShadowPlan::list_tiles(const WorldData& world, const shader::ViewConstants& constants) {
    tiles_.reserve(std::size_t{2} * shader::max_view_tiles);
    tiles_.assign(near_pixels_.tiles().begin(), near_pixels_.tiles().end());
    for (const shader::Cascade& cascade :
         std::span(constants.cascades).first(constants.shadows.cascade_count))
        for_each_tile_under(world, constants, cascade, [&](int tile) { tiles_.push_back(tile); });
    std::ranges::sort(tiles_, std::greater());
    tiles_.erase(std::ranges::unique(tiles_).begin(), tiles_.end());
}

}  // namespace talus
