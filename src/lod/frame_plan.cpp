#include "lod/frame_plan.hpp"

#include <limits>

#include "lod/horizon.hpp"
#include "shared/budget.hlsli"

namespace talus {
namespace {

TileLimits limits_of(const TileSupply& supply) {
    return {gpu::max_view_tiles, supply.slot_count()};
}

}  // namespace

void FramePlan::make(TileSupply& supply, const FrameRequest& request) {
    const WorldData& world = supply.world();
    tiles.reserve(gpu::max_view_tiles + 4);
    stored_tiles_.reserve(gpu::max_view_tiles + 4 + gpu::max_levels);
    selected_error_px = 0;
    is_held_back = false;
    lowered_m = 0;
    importance = {};
    chunks = {};

    Camera selecting = on_map(world.info(), request.selection_camera.value_or(request.camera));
    start_constants(world, selecting, request);
    if (request.detail.lod == Lod::error) {
        select_patch_tiles(supply, selecting, request);
    } else if (request.detail.lod == Lod::chunks) {
        chunks = select_chunks(supply, constants.geometry, request.detail, limits_of(supply), tiles,
                               stored_tiles_);
    } else {
        select_factor_grid(supply, selecting, request);
    }
    constants.geometry.tile_count = static_cast<gpu::uint>(tiles.size());

    drawing_constants.reset();
    if (request.selection_camera) {
        drawing_constants = make_view_constants(world, on_map(world.info(), request.camera), request.look);
        drawing_constants->factor_rules = constants.factor_rules;
        drawing_constants->factor_rules.selecting_eye_m =
            request.selection_camera->eye_m - request.camera.eye_m;
        // Selection cannot tell which patches the other camera must clip.
        if (request.awkward_patches == gpu::awkward_if_clipped)
            constants.rasteriser.awkward = gpu::awkward_always;
    }
    select_shading(supply, request, drawing_constants ? *drawing_constants : constants);
}

void FramePlan::start_constants(const WorldData& world, const Camera& camera, const FrameRequest& request) {
    const Detail& detail = request.detail;
    constexpr std::uint64_t most_counted = std::numeric_limits<gpu::uint>::max();
    constants = make_view_constants(world, camera, request.look);
    constants.factor_rules = make_view_factors(world, camera, detail, 0);
    constants.rasteriser.awkward = request.awkward_patches;
    constants.rasteriser.max_triangles = static_cast<gpu::uint>(
        std::min(detail.max_triangles != 0 ? detail.max_triangles : most_counted, most_counted));
    if (detail.lod != Lod::error) return;
    constants.geometry.lead = detail.morph ? gpu::morph_lead : 0;
    constants.rasteriser.last_step = gpu::last_error_step;
}

void FramePlan::select_patch_tiles(TileSupply& supply, Camera& camera, const FrameRequest& request) {
    const auto select = [&] {
        return patch_tiles_.select(supply.world(), &supply, camera, request.pixel_error, limits_of(supply),
                                   constants.geometry);
    };
    selected_error_px = select();
    stored_tiles_.assign(patch_tiles_.stored_tiles().begin(), patch_tiles_.stored_tiles().end());
    is_held_back = !supply.admit(TileKind::heights, stored_tiles_) && patch_tiles_.hold_back_missing(supply);

    // From inside a coarse hill there would be no ground to see, so the world sinks until the eye is clear.
    while (is_held_back && !request.selection_camera) {
        const double depth_m = patch_tiles_.depth_in_coarse_ground_m(supply, camera.eye_m);
        if (depth_m < 1e-6) break;
        lowered_m += depth_m;
        camera.eye_m.y += depth_m;
        start_constants(supply.world(), camera, request);
        select();
        patch_tiles_.hold_back_missing(supply);
    }
    tiles.assign(patch_tiles_.tiles().begin(), patch_tiles_.tiles().end());

    if (!request.occlusion_culling) return;
    // Its tile is asked for in any case. But the horizon holds only for an eye that is above what is drawn.
    const gpu::ViewHorizon horizon = make_view_horizon(supply, camera);
    if (!is_held_back) constants.horizon = horizon;
}

void FramePlan::select_factor_grid(TileSupply& supply, const Camera& camera, const FrameRequest& request) {
    const WorldData& world = supply.world();
    const Detail& detail = request.detail;
    constants.rasteriser.last_step = detail.max_triangles != 0 ? gpu::last_factor_step : 0;
    for (int level = finest_level_that_fits(world.layout(), limits_of(supply));; ++level) {
        constants.factor_rules = make_view_factors(world, camera, detail, level);
        select_factor_tiles(world, constants, tiles);
        list_stored_tiles(world.layout(), tiles, stored_tiles_);
        if (supply.admit(TileKind::heights, stored_tiles_)) break;
        level = level_of(constants.factor_rules);
    }
    if (detail.factors.importance)
        importance = importance_.values(detail.factors.importance, world.layout(), constants.factor_rules);
}

void FramePlan::select_shading(TileSupply& supply, const FrameRequest& request, gpu::ViewConstants& drawing) {
    drawing.shading.pixel_error = static_cast<float>(request.pixel_error);
    const bool error_is_known = request.detail.lod == Lod::error && request.detail.max_triangles == 0 &&
                                !request.selection_camera && !is_held_back;
    slopes_.select(supply.world(), supply.slot_count(),
                   error_is_known ? 1 / constants.geometry.split_distance_per_m : INFINITY, drawing);
    supply.admit(TileKind::slopes, slopes_.tiles());

    reference_pages = {};
    if (request.look.show != Show::error) return;
    reference_.select(supply.world(), drawing, supply.slot_count(), stored_tiles_);
    supply.admit(TileKind::heights, stored_tiles_);
    reference_pages = reference_.pages();
}

}  // namespace talus
