#include "render/report.hpp"

#include "shared/budget.hlsli"

namespace talus::render {
namespace {

std::uint64_t listed_triangles(const shader::uint* counters) {
    std::uint64_t patches = 0;
    for (const shader::uint list : {shader::drawn_list, shader::slow_path_list, shader::halved_list})
        patches += counters[list + shader::list_length];
    const std::uint64_t halved = counters[shader::counter_halved];
    return (patches - halved) * shader::patch_triangles + halved * shader::halved_triangles;
}

void add_scenery_counts(const FrameReport& report, const shader::uint* counters,
                        FrameStatistics& statistics) {
    if (const shader::uint* water = counters + shader::counter_count; report.has_water) {
        statistics.water_triangles = listed_triangles(water);
        statistics.bound_met = statistics.bound_met && water[shader::counter_step] == 0;
        if (statistics.lod == Lod::error)
            statistics.selected_error_px =
                std::max(statistics.selected_error_px,
                         report.water_error_px * shader::relaxation_at(water[shader::counter_step]));
    }
    if (const shader::uint* models = counters + std::size_t{2} * shader::counter_count; report.has_models) {
        statistics.model_triangles = models[shader::counter_triangles];
        statistics.model_detail_scale = shader::factor_share_at(models[shader::counter_step]);
    }
}

void add_patch_counts(const FrameReport& report, const shader::uint* counters, FrameStatistics& statistics) {
    statistics.triangles = listed_triangles(counters);
    statistics.hidden_triangles = counters[shader::counter_hidden];
    const shader::uint step = counters[shader::counter_step];
    statistics.bound_met = statistics.bound_met && counters[shader::counter_starved] == 0 && step == 0;
    const double relaxation = shader::relaxation_at(step);
    if (step != 0) statistics.selected_error_px *= relaxation * (1 + report.rim_error_per_m * relaxation);
}

}  // namespace

FrameStatistics FrameReport::finished(const shader::uint* counters, const PassTimes& passes) const {
    FrameStatistics whole = statistics;
    if (mesh == GroundMesh::error_patches) {
        add_patch_counts(*this, counters, whole);
    } else if (mesh == GroundMesh::factor_patches) {
        whole.triangles = counters[shader::counter_triangles];
        whole.detail_scale = shader::factor_share_at(counters[shader::counter_step]);
    } else {
        whole.triangles = chunks.triangles;
        whole.detail_scale = chunks.distance_share;
    }
    add_scenery_counts(*this, counters, whole);
    whole.passes = passes;
    whole.gpu_ms = passes.upload_ms + passes.select_ms + passes.occlusion_ms + passes.budget_ms +
                   passes.depth_ms + passes.water_ms + passes.models_ms + passes.light_ms + passes.shade_ms;
    if (!times_passes) whole.passes = {.composite_ms = passes.composite_ms};
    return whole;
}

}  // namespace talus::render
