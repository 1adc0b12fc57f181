#include "frame/report.hpp"

#include "shared/budget.hlsli"
#include "shared/work_lists.hlsli"

namespace talus {
namespace {

std::uint64_t listed_triangles(const gpu::uint* counters) {
    const std::uint64_t patches =
        counters[gpu::drawn_list + gpu::list_length] + counters[gpu::slow_path_list + gpu::list_length];
    return patches * gpu::patch_triangles;
}

void add_scenery_counts(const FrameReport& report, const gpu::uint* counters, FrameStatistics& statistics) {
    if (const gpu::uint* water = counters + gpu::counter_count; report.has_water) {
        statistics.water_triangles = listed_triangles(water);
        statistics.bound_met = statistics.bound_met && water[gpu::counter_step] == 0;
        if (statistics.lod == Lod::error)
            statistics.selected_error_px =
                std::max(statistics.selected_error_px,
                         report.water_error_px * gpu::relaxation_at(water[gpu::counter_step]));
    }
    if (const gpu::uint* models = counters + std::size_t{2} * gpu::counter_count; report.has_models) {
        statistics.model_triangles = models[gpu::counter_triangles];
        statistics.model_detail_scale = gpu::factor_share_at(models[gpu::counter_step]);
    }
}

void add_patch_counts(const FrameReport& report, const gpu::uint* counters, FrameStatistics& statistics) {
    statistics.triangles = listed_triangles(counters);
    statistics.hidden_triangles = std::uint64_t{counters[gpu::counter_hidden]} * gpu::patch_triangles;
    const gpu::uint step = counters[gpu::counter_step];
    statistics.bound_met = statistics.bound_met && counters[gpu::counter_starved] == 0 && step == 0;
    const double relaxation = gpu::relaxation_at(step);
    if (step != 0) statistics.selected_error_px *= relaxation * (1 + report.rim_error_per_m * relaxation);
}

}  // namespace

FrameStatistics FrameReport::finished(const gpu::uint* counters, const PassTimes& passes) const {
    FrameStatistics whole = statistics;
    if (mesh == GroundMesh::error_patches) {
        add_patch_counts(*this, counters, whole);
    } else if (mesh == GroundMesh::factor_patches) {
        whole.triangles = counters[gpu::counter_triangles];
        whole.detail_scale = gpu::factor_share_at(counters[gpu::counter_step]);
    } else {
        whole.triangles = chunks.triangles;
        whole.detail_scale = chunks.distance_share;
    }
    add_scenery_counts(*this, counters, whole);
    whole.passes = passes;
    whole.gpu_ms = passes.upload_ms + passes.select_ms + passes.occlusion_ms + passes.budget_ms +
                   passes.depth_ms + passes.water_ms + passes.models_ms + passes.light_ms + passes.shade_ms;
    return whole;
}

}  // namespace talus
