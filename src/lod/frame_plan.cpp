#include "lod/frame_plan.hpp"

#include <limits>

#include "lod/horizon.hpp"
#include "shared/budget.hlsli"

namespace talus {

void FramePlan::make(const World& world, const FrameRequest& request) {
    const WorldData& data = world.data();
    const Camera& selecting = request.selection_camera ? *request.selection_camera : request.camera;
    constants = make_view_constants(data, selecting, request.look);
    constants.rasteriser.awkward = request.awkward_patches;
    select_geometry(world, selecting, request);

    drawing_constants.reset();
    if (request.selection_camera) {
        drawing_constants = make_view_constants(data, request.camera, request.look);
        drawing_constants->factor_rules = constants.factor_rules;
        drawing_constants->factor_rules.selecting_eye_m = selecting.eye_m - request.camera.eye_m;
        // Selection cannot tell which patches the other camera must clip.
        if (request.awkward_patches == gpu::awkward_if_clipped)
            constants.rasteriser.awkward = gpu::awkward_always;
    }
    gpu::ViewConstants& drawing = drawing_constants ? *drawing_constants : constants;
    drawing.shading.pixel_error = static_cast<float>(request.pixel_error);

    const bool error_is_known =
        request.detail.lod == Lod::error && request.detail.max_triangles == 0 && !request.selection_camera;
    slopes_.select(data, request.slope_capacity,
                   error_is_known ? 1 / constants.geometry.split_distance_per_m : INFINITY, drawing);
    reference_pages = {};
    if (request.look.show == Show::error) {
        reference_.select(data, drawing, request.height_capacity, stored_tiles);
        reference_pages = reference_.pages();
    }
}

void FramePlan::select_geometry(const World& world, const Camera& camera, const FrameRequest& request) {
    const WorldData& data = world.data();
    const Detail& detail = request.detail;
    const TileLimits limits{gpu::max_view_tiles, request.height_capacity};
    tiles.reserve(limits.view_tiles + 4);
    stored_tiles.reserve(limits.view_tiles + 4);
    constants.factor_rules = make_view_factors(data, camera, detail, limits);
    const bool has_budget = detail.max_triangles != 0;
    constexpr std::uint64_t most_counted = std::numeric_limits<gpu::uint>::max();
    constants.rasteriser.max_triangles =
        static_cast<gpu::uint>(std::min(has_budget ? detail.max_triangles : most_counted, most_counted));
    selected_error_px = 0;
    importance = {};
    chunks = {};

    if (detail.lod == Lod::error) {
        if (request.occlusion_culling) constants.horizon = make_view_horizon(world, camera);
        if (detail.morph) constants.geometry.lead = gpu::morph_lead;
        constants.rasteriser.last_step = gpu::last_error_step;
        selected_error_px =
            patch_tiles_.select(data, camera, request.pixel_error, limits, constants.geometry);
        tiles.assign(patch_tiles_.tiles().begin(), patch_tiles_.tiles().end());
        stored_tiles.assign(patch_tiles_.stored_tiles().begin(), patch_tiles_.stored_tiles().end());
    } else if (detail.lod == Lod::chunks) {
        chunks = select_chunks(data, constants.geometry, detail, limits, tiles, stored_tiles);
    } else {
        constants.rasteriser.last_step = has_budget ? gpu::last_factor_step : 0;
        select_factor_tiles(data, constants, tiles);
        list_stored_tiles(tiles, stored_tiles);
        if (detail.factors.importance)
            importance = importance_.values(detail.factors.importance, data.layout(), constants.factor_rules);
    }
    constants.geometry.tile_count = static_cast<gpu::uint>(tiles.size());
}

}  // namespace talus
