#include <algorithm>

#include <fmt/core.h>

#include "commands/commands.hpp"
#include "commands/timing.hpp"
#include "errors.hpp"
#include "inputs/staging.hpp"
#include "terminal/console.hpp"

namespace talus::tool {
namespace {

/// Waves and animations run on, as if at 60 frames a second.
std::vector<TimedView> planned_views(const Staged& staged, bool is_still, int frame_count) {
    const std::vector<LookAt> poses =
        is_still ? std::vector(frame_count, staged.view()) : take(plan_flight(staged.world, frame_count));
    std::vector<TimedView> views;
    views.reserve(poses.size());
    for (const LookAt& pose : poses)
        views.push_back({staged.scene.time_s + static_cast<double>(views.size()) / 60,
                         is_still ? pose : staged.above_water(pose)});
    return views;
}

void summarise(const std::vector<TimedFrame>& frames, BenchReport& report) {
    report.bound_met = std::ranges::all_of(frames, &TimedFrame::bound_met);
    report.selected_error_px = std::ranges::max(frames, {}, &TimedFrame::selected_error_px).selected_error_px;
    report.detail_scale = std::ranges::min(frames, {}, &TimedFrame::detail_scale).detail_scale;
    report.model_detail_scale =
        std::ranges::min(frames, {}, &TimedFrame::model_detail_scale).model_detail_scale;
    report.gpu_bytes = frames.back().gpu_bytes;
    report.totals = {spread_of("triangles", frames, &TimedFrame::triangles),
                     spread_of("hidden_triangles", frames, &TimedFrame::hidden_triangles),
                     spread_of("water_triangles", frames, &TimedFrame::water_triangles),
                     spread_of("model_triangles", frames, &TimedFrame::model_triangles),
                     spread_of("tiles", frames, &TimedFrame::tiles),
                     spread_of("gpu_ms", frames, &TimedFrame::gpu_ms),
                     spread_of("cpu_ms", frames, &TimedFrame::cpu_ms),
                     spread_of("wall_ms", frames, &TimedFrame::wall_ms)};
    for (const auto& pass : timed_passes)
        report.passes.push_back(spread_of(
            pass.first, frames, [&](const TimedFrame& frame) { return frame.passes.*pass.second; }));
}

std::string rule_of(const BenchReport& report) {
    if (report.rule != name_of(Lod::error)) return report.rule + " rule";
    return fmt::format(
        "error rule{}, {} px{}", report.morph ? " with morphing" : "", report.pixel_error,
        report.bound_met ? "" : fmt::format(" (not met: {:.4g} px)", report.selected_error_px));
}

void print_table(const BenchReport& report) {
    print_result(fmt::format("{}, {}, {}x{}, {}, {} frames, {}", report.device, name_of(report.path),
                             report.size_px.x, report.size_px.y, rule_of(report), report.frame_count,
                             report.motion));
    print_result(fmt::format("{:<18}{:>12}{:>12}", "", "median", "99th"));
    for (const auto* spreads : {&report.totals, &report.passes})
        for (const auto& [name, median, p99] : *spreads)
            print_result(fmt::format("{0:<18}{1:>12.{3}f}{2:>12.{3}f}", name, median, p99,
                                     name.ends_with("_ms") ? 3 : 0));
}

}  // namespace

void run_bench(const Options& options) {
    if (options.compare) {
        run_compare(options);
        return;
    }
    const std::vector<TimedView> path = views_along_path(options);
    const Staged staged = load_staged(options);
    const Scene& scene = staged.scene;
    BasicOffscreen offscreen = staged.offscreen(options);
    const int frame_count = options.frame_count.value_or(offscreen.is_software() ? 10 : 500);
    const bool is_still = path.empty() && (scene.camera.has_pose() || staged.subject);
    std::vector<Camera> cameras;
    std::vector<double> times_s;
    for (const auto& [time_s, view] : path.empty() ? planned_views(staged, is_still, frame_count) : path) {
        cameras.push_back(staged.camera(scene.camera.applied_to(view)));
        times_s.push_back(time_s);
    }

    std::vector<TimedFrame> frames = time_frames(offscreen, cameras, scene.look, times_s);
    for (FrameStatistics& frame : frames) frame = staged.reported(frame);
    const char* planned_motion = is_still ? "still" : "flight";
    BenchReport report{
        offscreen.device_name(),
        offscreen.path(),
        staged.rule_name(),
        scene.renderer.detail.morph && scene.renderer.detail.lod == Lod::error && !staged.subject,
        path.empty() ? planned_motion : "path",
        cameras[0].size_px,
        scene.renderer.pixel_error,
        static_cast<int>(frames.size())};
    summarise(frames, report);
    if (options.json) {
        print_result(bench_json(report));
    } else {
        print_table(report);
    }
    staged.print_notes();
}

}  // namespace talus::tool
