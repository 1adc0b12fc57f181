#include "lod/frame_plan.hpp"

#include "lod/horizon.hpp"
#include "shared/budget.hlsli"
#include "shared/split_rule.hlsli"

namespace talus {
namespace {

TileLimits limits_of(const TileProvider& provider) {
    return {shader::max_view_tiles, provider.capacity(TileKind::heights)};
}

}  // namespace

void FramePlan::make(TileProvider& provider, const FrameRequest& request) {
    const WorldData& world = provider.world();
    tiles.reserve(shader::max_view_tiles + 4);
    stored_tiles_.reserve(shader::max_view_tiles + 4 + shader::max_levels);
    selected_error_px = 0;
    uses_fallback = false;
    lowered_m = 0;
    eye_level = EyeLevel::unknown;
    importance = {};
    chunks = {};

    Camera selecting = on_map(world.info(), request.selection_camera.value_or(request.camera));
    start_constants(world, selecting, request);
    if (request.detail.lod == Lod::error) {
        select_patch_tiles(provider, selecting, request);
    } else if (request.detail.lod == Lod::chunks) {
        chunks = select_chunks(provider, constants.geometry, request.detail, limits_of(provider), tiles,
                               stored_tiles_);
    } else {
        select_factor_grid(provider, selecting, request);
    }
    constants.geometry.tile_count = static_cast<shader::uint>(tiles.size());
    if (world.appearance().displaces() && request.detail.lod != Lod::error) {
        displacement_.select(world, constants.geometry,
                             displacement_reach_m(constants.geometry, constants.shading),
                             provider.capacity(TileKind::displacement));
        provider.admit(TileKind::displacement, displacement_.tiles());
    }

    drawing_constants.reset();
    if (request.selection_camera) {
        drawing_constants = make_view_constants(world, on_map(world.info(), request.camera), request.look);
        drawing_constants->shading.pixel_error = constants.shading.pixel_error;
        drawing_constants->geometry.fade_end_m2 = constants.geometry.fade_end_m2;
        drawing_constants->geometry.fade_per_m2 = constants.geometry.fade_per_m2;
        drawing_constants->factor_rules = constants.factor_rules;
        drawing_constants->factor_rules.selecting_eye_m =
            request.selection_camera->eye_m - request.camera.eye_m;
        // Selection cannot tell which patches the other camera must clip.
        if (request.slow_path_patches == shader::slow_path_if_clipped)
            constants.rasteriser.slow_path = shader::slow_path_always;
    }
    select_shading(provider, request.selection_camera ? on_map(world.info(), request.camera) : selecting,
                   request);
    if (world.appearance().displaces())
        fill_displacement_table(provider.admitted(TileKind::displacement), displacement_table);
}

void FramePlan::jitter(glm::dvec2 jitter_px) {
    if (jitter_px == glm::dvec2(0)) return;
    if (!drawing_constants) drawing_constants = constants;
    shader::ViewGeometry& geometry = drawing_constants->geometry;
    shader::ViewShading& shading = drawing_constants->shading;
    const glm::vec2 pixels = drawing_constants->motion.jitter_px = jitter_px;
    geometry.clip_x += geometry.clip_w * (2 * pixels.x / static_cast<float>(shading.size_px.x));
    geometry.clip_y -= geometry.clip_w * (2 * pixels.y / static_cast<float>(shading.size_px.y));
    shading.ray_at_origin -= pixels.x * shading.ray_per_column + pixels.y * shading.ray_per_row;
}

void FramePlan::start_constants(const WorldData& world, const Camera& camera, const FrameRequest& request) {
    const Detail& detail = request.detail;
    constants = make_view_constants(world, camera, request.look);
    constants.shading.pixel_error = static_cast<float>(request.pixel_error);
    constants.geometry.clip_x /= request.frustum_scale;
    constants.geometry.clip_y /= request.frustum_scale;
    if (request.frustum_scale == INFINITY) constants.geometry.clip_w = glm::vec3(0);
    if (request.caster) {
        const glm::mat4 rows = rows_from_eye(*request.caster, request.camera.eye_m);
        constants.geometry.clip_x = rows[0];
        constants.geometry.clip_y = rows[1];
        constants.geometry.clip_w = rows[3];
        constants.geometry.clip_at_eye = {rows[0].w, rows[1].w, rows[3].w};
        constants.geometry.rim_sides = 0;
        constants.rasteriser.caster_z = rows[2];
    }
    constants.factor_rules = make_view_factors(world, camera, detail, 0);
    constants.rasteriser.slow_path = request.slow_path_patches;
    constants.rasteriser.max_triangles = counted_budget(detail.max_triangles);
    if (detail.lod != Lod::error) return;
    constants.geometry.lead = detail.morph ? shader::morph_lead : 0;
    constants.rasteriser.last_step = shader::last_error_step;
}

double FramePlan::select_displacement(const TileProvider& provider, const Camera& camera,
                                      double pixel_error) {
    shader::ViewGeometry& geometry = constants.geometry;
    set_pixel_error(geometry, camera, pixel_error);
    displacement_.select(provider.world(), geometry, DisplacementReach(geometry).wanted_m,
                         provider.capacity(TileKind::displacement));
    // With no room even for those at the eye, no error would help.
    while (DisplacementReach(geometry).least_m > displacement_.complete_m() &&
           shader::greatest_rise_m(geometry) < displacement_.complete_m() / 4)
        set_pixel_error(geometry, camera, pixel_error *= 1.25);
    return pixel_error;
}

void FramePlan::select_patch_tiles(TileProvider& provider, Camera& camera, const FrameRequest& request) {
    const bool displaces = provider.world().appearance().displaces();
    const double pixel_error =
        displaces ? select_displacement(provider, camera, request.pixel_error) : request.pixel_error;
    TileLimits limits = limits_of(provider);
    if (displaces) limits.displacement_held_m = displacement_.complete_m();
    const auto select = [&] {
        return patch_tiles_.select(provider.world(), &provider, camera, pixel_error, limits,
                                   constants.geometry);
    };
    const auto select_and_admit = [&] {
        selected_error_px = select();
        stored_tiles_.assign(patch_tiles_.stored_tiles().begin(), patch_tiles_.stored_tiles().end());
        return provider.admit(TileKind::heights, stored_tiles_);
    };
    bool has_heights = select_and_admit();
    eye_level = find_eye_level(provider, camera.eye_m);
    if (displaces && !provider.admit(TileKind::displacement, displacement_.tiles())) {
        limits.displacement_held_m = displacement_.held_m(provider);
        has_heights = select_and_admit();
    }
    uses_fallback = (!has_heights && patch_tiles_.fall_back_to_parents(provider)) ||
                    limits.displacement_held_m < DisplacementReach(constants.geometry).least_m;

    // From inside a coarse hill there would be no ground to see, so the world sinks until the eye is clear.
    while (uses_fallback && !request.selection_camera) {
        const double depth_m = patch_tiles_.depth_in_coarse_ground_m(provider, camera.eye_m);
        if (depth_m < 1e-6) break;
        lowered_m += depth_m;
        camera.eye_m.y += depth_m;
        start_constants(provider.world(), camera, request);
        select();
        patch_tiles_.fall_back_to_parents(provider);
    }
    tiles.assign(patch_tiles_.tiles().begin(), patch_tiles_.tiles().end());

    if (!request.occlusion_culling) return;
    // Its tile is asked for in any case. But the horizon holds only for an eye that is above what is drawn.
    const shader::ViewHorizon horizon = make_view_horizon(provider, camera);
    if (!uses_fallback) constants.horizon = horizon;
}

void FramePlan::select_factor_grid(TileProvider& provider, const Camera& camera,
                                   const FrameRequest& request) {
    const WorldData& world = provider.world();
    const Detail& detail = request.detail;
    constants.rasteriser.last_step = detail.max_triangles != 0 ? shader::last_factor_step : 0;
    for (int level = finest_level_that_fits(world.layout(), limits_of(provider));; ++level) {
        constants.factor_rules = make_view_factors(world, camera, detail, level);
        select_factor_tiles(world, constants, tiles);
        list_stored_tiles(world.layout(), tiles, stored_tiles_);
        if (provider.admit(TileKind::heights, stored_tiles_)) break;
        level = level_of(constants.factor_rules);
    }
    if (detail.factors.importance)
        importance = importance_.values(detail.factors.importance, world.layout(), constants.factor_rules);
}

void FramePlan::select_shading(TileProvider& provider, const Camera& camera, const FrameRequest& request) {
    const WorldData& world = provider.world();
    const Look& look = request.look;
    shader::ViewConstants& drawing = drawn();
    reference_pages = {};
    if (request.caster && world.info().voids != Voids::hole) return;

    const bool error_is_known = request.detail.lod == Lod::error && request.detail.max_triangles == 0 &&
                                !request.selection_camera && !uses_fallback;
    const float stray_per_m = error_is_known ? 1 / constants.geometry.split_distance_per_m : INFINITY;
    slopes_.select(world, drawing.geometry, provider.capacity(TileKind::heights), stray_per_m,
                   drawing.shading.slope_texels_per_m);
    provider.admit(TileKind::slopes, slopes_.tiles());
    if (world.info().voids == Voids::hole && constants.horizon.culls != 0)
        list_hole_tiles(provider, slopes_.keys(), hole_tiles);

    const bool is_shaded = look.show == Show::shaded;
    const bool has_materials = is_shaded || look.show >= Show::layers || request.describes_surface;
    const bool has_occlusion =
        look.ambient_occlusion &&
        (look.show == Show::ao || (is_shaded && request.detail.shading_cost != ShadingCost::low));
    if (has_materials || look.show == Show::shadow) lighting_.describe(world, camera, look, drawing);
    pages_.select(world, {has_materials, has_occlusion}, provider.capacity(TileKind::pages), stray_per_m,
                  drawing);
    provider.admit(TileKind::pages, pages_.pages());

    drawing.shading.first_height_page = first_page_of(world.tile_source(), TileKind::heights);
    if (const CascadeSizes sizes = cascade_sizes(world, camera.size_px, look, request.detail.shading_cost);
        sizes.count > 0) {
        shadows_.make(provider, stored_tiles_, camera, look, sizes, stray_per_m, drawing);
        provider.admit(TileKind::heights, shadows_.tiles());
        float& reach_m = drawing.shadows.displacement_reach_m;
        if (reach_m > 0) {
            reach_m = select_casting_displacement(provider, drawing.geometry, reach_m, casting_displacement_);
            if (!provider.admit(TileKind::displacement, casting_displacement_)) reach_m = 0;
        }
        shadows_.finish(provider, camera, look, drawing);
    } else if ((request.has_water && is_shaded) || request.describes_surface || look.show == Show::layers) {
        // Water's colour and the labels go by the heights, which shadows would have asked for.
        float texels_per_m = drawing.shading.slope_texels_per_m;
        shaded_heights_.select(world, drawing.geometry,
                               provider.capacity(TileKind::heights) - static_cast<int>(stored_tiles_.size()),
                               stray_per_m, texels_per_m);
        provider.admit(TileKind::heights, shaded_heights_.tiles());
    }

    if (look.show != Show::error) return;
    reference_.select(world, drawing, provider.capacity(TileKind::heights), stored_tiles_);
    provider.admit(TileKind::heights, stored_tiles_);
    reference_pages = reference_.pages();
}

}  // namespace talus
