#include "frame/planner.hpp"

#include "core/failure.hpp"
#include "view/depth_mapping.hpp"

namespace talus {
namespace {

void link_depth_range(const DepthRange& range, const Camera& camera, shader::ViewRasteriser& rasteriser) {
    const DepthMapping mapping(range, camera.near_m);
    rasteriser.host_depth_slope = static_cast<float>(mapping.slope);
    rasteriser.host_depth_offset = static_cast<float>(mapping.offset);
    rasteriser.far_depth = static_cast<float>(camera.ground_near_m() / range.far_m);
}

}  // namespace

FrameRequest request_for(const BasicView& view, const Look& look, const Detail& detail, double pixel_error,
                         const FrameTechnique& technique) {
    return {.camera = view.camera,
            .selection_camera = view.selection_camera,
            .look = look,
            .detail = detail,
            .pixel_error = pixel_error,
            .occlusion_culling = technique.culls_hidden,
            .slow_path_patches = technique.slow_path_patches(),
            .describes_surface = technique.describes,
            .has_water = technique.has_water};
}

FramePlanner::FramePlanner(std::optional<LiveWorld> live, World world, std::size_t memory_bytes,
                           PoolLimits limits)
    : live_(std::move(live)),
      world_(std::move(world)),
      transfers_(world_.data(), memory_bytes, limits, is_live()) {}

bool FramePlanner::follow_edits(std::uint64_t frame) {
    if (std::exchange(frame_, frame) == frame || !live_ || live_->revision() == world_.revision())
        return false;
    const World before = std::exchange(world_, live_->now());
    transfers_.residency().follow(world_.data());
    return world_.info().voids != before.info().voids;
}

void FramePlanner::make_plan(const FrameSettings& settings, const BasicView& view,
                             const FrameRequest& request, ViewStreaming& streaming) {
    Residency& residency = transfers_.residency();
    const bool waits = settings.loading == Loading::blocking;
    const Heading heading{view.velocity_m_per_s, view.destination, !waits};
    if (waits) {
        streaming.plan_blocking(plan_, residency, request, heading);
    } else {
        streaming.plan_in_background(plan_, residency, request, heading,
                                     allowance_.for_next_view(frame_, settings.max_uploads_per_frame));
    }
    plan_.jitter(view.jitter_px);
    link_depth_range(settings.depth_range, view.camera, plan_.drawn().rasteriser);
    uploaded_tiles_ = transfers_.plan();
    if (!waits) allowance_.spend(uploaded_tiles_, residency.deferred_count() > 0);
}

void FramePlanner::commit(const FrameTechnique& technique, const FrameRequest& request,
                          const ViewStreaming& streaming, FrameReport& report) {
    Residency& residency = transfers_.residency();
    const shader::ViewGeometry& geometry = plan_.constants.geometry;
    const glm::dvec2 focal_px = request.camera.focal_px;
    report = {.statistics = {.frame = frame_,
                             .path = technique.path,
                             .lod = request.detail.lod,
                             .tiles = static_cast<int>(geometry.tile_count),
                             .uploaded_tiles = uploaded_tiles_,
                             .bound_met = plan_.selected_error_px == request.pixel_error &&
                                          !plan_.uses_fallback && !residency.has_stale_ground() &&
                                          !request.selection_camera && plan_.eye_level == EyeLevel::clear &&
                                          std::max(focal_px.x, focal_px.y) <= max_promised_focal_px,
                             .is_eye_underground = plan_.eye_level == EyeLevel::underground,
                             .selected_error_px = plan_.selected_error_px,
                             .missing_tiles = streaming.missing_tiles(),
                             .lowered_m = plan_.lowered_m},
              .mesh = technique.mesh,
              .chunks = plan_.chunks,
              .rim_error_per_m =
                  technique.weighs_patches && geometry.rim_sides != 0 ? 1 / geometry.split_distance_per_m : 0,
              .pool_clock = residency.pool(TileKind::heights).clock(),
              .has_water = technique.has_water};
    residency.commit();
    residency.assign_slots(plan_);
}

void FramePlanner::check_still_held(const FrameReport& report) const {
    for (const TileKind kind : pooled_kinds)
        if (pool_info(kind).shapes_ground &&
            !transfers_.residency().pool(kind).still_holds(report.pool_clock))
            fail(
                "another view has pushed this one's tiles off the GPU; allow more memory, or draw each view "
                "before preparing the next");
}

}  // namespace talus
