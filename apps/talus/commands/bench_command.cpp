#include <algorithm>
#include <numbers>

#include <fmt/core.h>
#include <glm/gtc/quaternion.hpp>

#include "commands/commands.hpp"
#include "commands/timing.hpp"
#include "errors.hpp"
#include "files/kept_pipelines.hpp"
#include "inputs/staging.hpp"
#include "terminal/console.hpp"

namespace talus::tool {
namespace {

constexpr double frames_per_s = 60;

/// The eye goes round a level circle every 10 s, and looks up to 2 degrees to either side. Near the ground it
/// keeps its height above that.
LookAt walked(const World& world, LookAt view, double speed_m_per_s, double time_s) {
    constexpr double radians_per_s = 2 * std::numbers::pi / 10;
    constexpr double near_ground_m = 10;
    const double angle = radians_per_s * time_s;
    const glm::dvec3 start_m = view.eye_m;
    view.eye_m += glm::dvec3(std::sin(angle), 0, 1 - std::cos(angle)) * (speed_m_per_s / radians_per_s);
    const std::optional<double> first_ground_m = world.height_at({start_m.x, start_m.z});
    const std::optional<double> ground_m = world.height_at({view.eye_m.x, view.eye_m.z});
    if (first_ground_m && ground_m) {
        const double height_m = start_m.y - *first_ground_m;
        view.eye_m.y =
            height_m < near_ground_m ? *ground_m + height_m : std::max(start_m.y, *ground_m + near_ground_m);
    }
    const glm::dquat turn = glm::angleAxis(glm::radians(2.0) * std::sin(angle), glm::dvec3(0, 1, 0));
    view.target_m = view.eye_m + turn * (view.target_m - start_m);
    return view;
}

struct Motion {
    const char* name;
    std::vector<TimedView> views;
};

/// With no camera path. Waves and animations run on.
Motion planned_motion(const Staged& staged, std::optional<double> given_m_per_s, int frame_count) {
    const Scene& scene = staged.scene;
    const bool flies = !scene.camera.has_pose() && !staged.subject;
    if (flies && given_m_per_s) fail<UsageError>("--speed needs a view to move; give --eye or --look");
    const double speed_m_per_s = given_m_per_s.value_or(5);
    const bool walks = !flies && !staged.subject && speed_m_per_s > 0;
    const std::vector<LookAt> poses =
        flies ? take(plan_flight(staged.world, frame_count)) : std::vector(frame_count, staged.view());
    Motion motion{walks ? "walk" : "still", {}};
    if (flies) motion.name = "flight";
    for (const LookAt& pose : poses) {
        const double time_s = static_cast<double>(motion.views.size()) / frames_per_s;
        const LookAt view = scene.camera.applied_to(flies ? staged.above_water(pose) : pose);
        motion.views.push_back(
            {scene.time_s + time_s, walks ? walked(staged.world, view, speed_m_per_s, time_s) : view});
    }
    return motion;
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
                     spread_of("frame_ms", frames, &TimedFrame::frame_ms),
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
    print_result(fmt::format("{:<18}{:>12}{:>12}{:>12}", "", "median", "99th", "mean"));
    for (const auto* spreads : {&report.totals, &report.passes})
        for (const auto& [name, median, p99, mean] : *spreads)
            print_result(fmt::format("{0:<18}{1:>12.{4}f}{2:>12.{4}f}{3:>12.{4}f}", name, median, p99, mean,
                                     name.ends_with("_ms") ? 3 : 0));
    print_result(fmt::format("{:<18}{:>12.1f}", "setup_ms", report.setup_ms));
}

}  // namespace

void run_bench(const Options& options) {
    if (options.compare) {
        run_compare(options);
        return;
    }
    std::vector<TimedView> path = views_along_path(options);
    const Staged staged = load_staged(options);
    const Scene& scene = staged.scene;
    BasicOffscreen offscreen = staged.offscreen(options);
    const int frame_count = options.frame_count.value_or(offscreen.is_software() ? 10 : 500);
    const Motion motion = path.empty() ? planned_motion(staged, options.walk_m_per_s, frame_count)
                                       : Motion{"path", std::move(path)};
    std::vector<Shot> shots;
    for (const auto& [time_s, view] : motion.views) {
        double& azimuth_degrees =
            shots.emplace_back(Shot{staged.camera(view), scene.look, time_s}).look.sun_azimuth_degrees;
        azimuth_degrees =
            std::fmod(azimuth_degrees + options.sun_degrees_per_s * (time_s - shots[0].time_s), 360);
    }

    std::vector<TimedFrame> frames = time_frames(offscreen, shots);
    for (FrameStatistics& frame : frames) frame = staged.reported(frame);
    BenchReport report{
        offscreen.device_name(),
        offscreen.path(),
        staged.rule_name(),
        scene.renderer.detail.morph && scene.renderer.detail.lod == Lod::error && !staged.subject,
        motion.name,
        shots[0].camera.size_px,
        scene.renderer.pixel_error,
        static_cast<int>(frames.size())};
    summarise(frames, report);
    report.setup_ms = offscreen.setup_ms();
    if (options.json) {
        print_result(bench_json(report));
    } else {
        print_table(report);
    }
    staged.print_notes();
    keep_pipelines(offscreen, options);
}

}  // namespace talus::tool
