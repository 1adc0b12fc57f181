#include "render/planner.hpp"

#include <utility>

#include "core/failure.hpp"
#include "lod/view_constants.hpp"
#include "render/host_constants.hpp"

namespace talus::render {

FramePlanner::FramePlanner(std::optional<LiveWorld> live, World world, std::size_t memory_bytes,
                           PoolLimits limits)
    : live_(std::move(live)),
      world_(std::move(world)),
      transfers_(world_.data(), memory_bytes, limits, is_live()) {}

void FramePlanner::follow_edits(std::uint64_t frame) {
    if (std::exchange(frame_, frame) == frame) return;
    transfers_.residency().next_frame();
    if (!live_ || live_->revision() == world_.revision()) return;
    world_ = live_->now();
    transfers_.residency().follow(world_.data());
}

FrameReport FramePlanner::make_plan(const Settings& settings, const Technique& technique,
                                    const BasicView& view, const HostPasses& host, ViewHistory& history) {
    const Look unlit{.show = Show::plain};
    const FrameRequest request{.camera = view.camera,
                               .selection_camera = view.selection_camera,
                               .look = host.caster ? unlit : view.look,
                               .detail = settings.detail,
                               .pixel_error = host.caster ? host.caster->pixel_error : settings.pixel_error,
                               .occlusion_culling = technique.culls_hidden,
                               .slow_path_patches = technique.slow_path_patches(),
                               .describes_surface = settings.surface_images && !host.caster,
                               .caster = host.caster ? &host.caster->clip_from_world : nullptr,
                               .has_water = technique.has_water};
    const int uploaded_tiles = plan_tiles(settings, view, request, history.streaming);
    plan_.jitter(view.jitter_px);
    add_host_constants(settings, view, host, history.last_camera, plan_.drawn());
    scenery_.make(world(), request, plan_,
                  {view.instances, technique.has_water && view.water ? &*view.water : nullptr, view.time_s,
                   technique.divides_models});

    FrameReport report = report_of(technique, request);
    report.statistics.uploaded_tiles = uploaded_tiles;
    report.statistics.missing_tiles = history.streaming.missing_tiles();
    return report;
}

int FramePlanner::plan_tiles(const Settings& settings, const BasicView& view, const FrameRequest& request,
                             ViewStreaming& streaming) {
    Residency& residency = transfers_.residency();
    const bool waits = settings.loading == Loading::blocking;
    const Heading heading{view.velocity_m_per_s, view.destination, !waits};
    if (waits) {
        streaming.plan_blocking(plan_, residency, request, heading);
    } else {
        streaming.plan_in_background(plan_, residency, request, heading,
                                     allowance_.for_next_view(frame_, settings.max_uploads_per_frame));
    }
    const int uploaded_tiles = transfers_.plan();
    residency.assign_slots(plan_);
    if (!waits) allowance_.spend(uploaded_tiles, residency.deferred_count() > 0);
    return uploaded_tiles;
}

FrameReport FramePlanner::report_of(const Technique& technique, const FrameRequest& request) const {
    const Residency& residency = transfers_.residency();
    const shader::ViewGeometry& geometry = plan_.constants.geometry;
    const glm::dvec2 focal_px = request.camera.focal_px;
    const bool bound_met = plan_.selected_error_px == request.pixel_error &&
                           scenery_.water.selected_error_px == request.pixel_error && !plan_.uses_fallback &&
                           !residency.has_stale_ground() && !request.selection_camera &&
                           plan_.eye_level == EyeLevel::clear &&
                           std::max(focal_px.x, focal_px.y) <= max_promised_focal_px;
    const bool reads_heights_in_hosts_pass = technique.draws_patches_in_hosts_pass() ||
                                             (technique.show == Show::error && !technique.shades_in_compute);
    return {.statistics = {.frame = frame_,
                           .path = technique.path,
                           .lod = request.detail.lod,
                           .tiles = static_cast<int>(geometry.tile_count),
                           .bound_met = bound_met,
                           .is_eye_underground = plan_.eye_level == EyeLevel::underground,
                           .selected_error_px = plan_.selected_error_px,
                           .lowered_m = plan_.lowered_m},
            .mesh = technique.mesh,
            .chunks = plan_.chunks,
            .rim_error_per_m =
                technique.weighs_patches && geometry.rim_sides != 0 ? 1 / geometry.split_distance_per_m : 0,
            .has_water = technique.has_water,
            .has_models = !scenery_.models.batches.empty(),
            .water_error_px = scenery_.water.selected_error_px,
            .pool_clock = reads_heights_in_hosts_pass
                              ? std::optional(residency.pool(TileKind::heights).clock())
                              : std::nullopt,
            .shades_in_compute = technique.shades_in_compute};
}

void FramePlanner::check_still_held(const FrameReport& report) const {
    if (!report.pool_clock) return;
    for (const TileKind kind : pooled_kinds)
        if (pool_info(kind).shapes_ground &&
            !transfers_.residency().pool(kind).still_holds(*report.pool_clock))
            fail(
                "another view has pushed this one's tiles off the GPU; allow more memory, or draw each view "
                "before preparing the next");
}

}  // namespace talus::render
