#include <fmt/core.h>

#include "backend.hpp"
#include "commands/commands.hpp"
#include "commands/timing.hpp"
#include "errors.hpp"
#include "files/kept_pipelines.hpp"
#include "inputs/inputs.hpp"
#include "inputs/materials.hpp"
#include "terminal/console.hpp"

namespace talus::tool {
namespace {

std::vector<ComparedRule> rules_to_compare() {
    std::vector<ComparedRule> rules;
    for (const Path path : {Path::tessellation, Path::grid, Path::compute})
        rules.push_back({Lod::error, path});
    rules.push_back({.lod = Lod::error, .morph = true});
    for (const Lod lod : {Lod::fixed, Lod::distance, Lod::exponential, Lod::edge, Lod::chunks})
        rules.push_back({lod, path_needed_by(lod)});
    return rules;
}

void print_heading(const Comparison& comparison, const Detail& detail) {
    const glm::ivec2 size_px = comparison.view.size_px;
    print_result(fmt::format(
        "{}, {}x{}, median of {} frames{}", comparison.device, size_px.x, size_px.y, comparison.frame_count,
        detail.max_triangles > 0 ? fmt::format(", --max-triangles {}", detail.max_triangles) : ""));
    print_result(flags_of(comparison.view));
    print_result(fmt::format("{:<14}{:<13}{:>11}{:>11}{:>11}{:>14}", "rule", "path", "triangles", "GPU ms",
                             "worst px", fmt::format("over {:g} px", comparison.pixel_error)));
}

void print_row(const ComparedRule& rule) {
    const std::string name = fmt::format(
        "{:<14}{:<13}", name_of(rule.lod) + std::string(rule.morph ? ", morph" : ""), name_of(rule.path));
    if (!rule.obstacle.empty()) {
        print_result(name + "cannot run: " + rule.obstacle);
        return;
    }
    print_result(fmt::format("{}{:>11}{:>11.3f}{:>11.2f}{:>13.2f}%{}", name, rule.statistics.triangles,
                             rule.gpu_ms, rule.errors.worst.error_px, 100 * failed_share(rule.errors),
                             shortfall_of(rule.statistics)));
}

}  // namespace

void run_compare(const Options& options) {
    const LoadedWorld loaded = load_world(options);
    const Scene scene = scene_on(loaded.world, options);
    const LookAt view = given_view(loaded.world, scene);
    const Camera camera = take<UsageError>(make_camera(view));
    // The checker would refuse it too, but only once the first rule had been timed.
    if (const double ground_m = loaded.world.height_at({view.eye_m.x, view.eye_m.z}).value_or(view.eye_m.y);
        view.eye_m.y < ground_m)
        throw std::runtime_error(fmt::format(
            "the eye is under the ground, where no error can be measured; raise it above {:.3f} m",
            ground_m));
    const Checker checker = take(Checker::create(loaded.world));
    BasicOffscreen offscreen = make_offscreen(loaded.world, options);
    const int frame_count = options.frame_count.value_or(offscreen.is_software() ? 3 : 200);
    const std::vector<Shot> shots(frame_count, {camera, scene.look, scene.time_s});

    Comparison comparison{offscreen.device_name(), view, scene.renderer.pixel_error, frame_count,
                          rules_to_compare()};
    if (!options.json) print_heading(comparison, scene.renderer.detail);
    for (ComparedRule& rule : comparison.rules) {
        RenderSettings settings = offscreen.settings();
        settings.path = rule.path;
        settings.detail.lod = rule.lod;
        settings.detail.morph = rule.morph;
        if (const Result<> changed = offscreen.change(settings); changed) {
            rule.path = offscreen.path();
            const Picture picture = take(offscreen.render(camera, scene.look));
            rule.statistics = picture.statistics;
            rule.errors = take(checker.check(camera, picture.distance_m, scene.renderer.pixel_error));
            rule.gpu_ms = spread_of("", time_frames(offscreen, shots), &TimedFrame::gpu_ms).median;
        } else {
            rule.obstacle = changed.error().message;
        }
        if (!options.json) print_row(rule);
    }
    if (options.json) print_result(comparison_json(comparison));
    loaded.print_notes();
    keep_pipelines(offscreen, options);
}

}  // namespace talus::tool
