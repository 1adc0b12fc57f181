#include <algorithm>
#include <optional>

#include <fmt/core.h>

#include "backend.hpp"
#include "commands/commands.hpp"
#include "errors.hpp"
#include "files/kept_pipelines.hpp"
#include "inputs/inputs.hpp"
#include "reports/reports.hpp"
#include "talus/picture_files.hpp"
#include "terminal/console.hpp"

namespace talus::tool {
namespace {

std::vector<NamedViewpoint> views_to_check(const World& world, const Options& options) {
    if (options.scene.camera.has_pose()) return {{"given", given_view(world, options.scene)}};
    std::vector<NamedViewpoint> views;
    for (const TimedView& view : views_along_path(options))
        views.push_back({fmt::format("frame {}", views.size()), view.look_at});
    if (views.empty())
        views = take(hard_viewpoints(world, options.view_count.value_or(16), options.view_seed.value_or(1)));
    for (NamedViewpoint& view : views) view.look_at = options.scene.camera.applied_to(view.look_at);
    return views;
}

std::string summary_of(const CheckedView& checked) {
    const ErrorReport& errors = checked.errors;
    std::string excess = errors.checked_pixels == 0 ? "  no ground checked" : "";
    if (errors.failed_pixels > 0)
        excess = fmt::format("  {} at {} pixels ({:.3g}%)",
                             checked.statistics.lod == Lod::error ? "FAILED" : "over --error",
                             errors.failed_pixels, 100 * failed_share(errors));
    return fmt::format("{:<14} fov {:<3.4g} {:>9} triangles  worst {:.3f} px{}{}", checked.view.name,
                       fov_degrees_of(checked.view.look_at), checked.statistics.triangles,
                       errors.worst.error_px, excess, shortfall_of(checked.statistics));
}

void print_rule(const Scene& scene, const std::vector<CheckedView>& checked) {
    ErrorReport all;
    double reported_px = 0;
    for (const CheckedView& view : checked) {
        all.drawn_pixels += view.errors.drawn_pixels;
        all.failed_pixels += view.errors.failed_pixels;
        reported_px = std::max(reported_px, view.statistics.selected_error_px);
    }
    const Detail& detail = scene.renderer.detail;
    print_result(fmt::format("the {} rule{}: {:.3g}% of the pixels are over {} px", name_of(detail.lod),
                             detail.lod == Lod::error ? "" : ", which promises no bound",
                             100 * failed_share(all), scene.renderer.pixel_error));
    if (detail.lod == Lod::error && detail.max_triangles > 0)
        print_result(fmt::format("under --max-triangles {} the renderer reported an error of up to {:.4g} px",
                                 detail.max_triangles, reported_px));
}

/// For a failure that is no fault of the renderer's.
std::string excuse_for(const FrameStatistics& statistics, const Detail& detail) {
    if (statistics.lod != Lod::error)
        return fmt::format("; the {} rule promises no bound, but --lod error does", name_of(statistics.lod));
    if (statistics.bound_met || detail.max_triangles == 0) return "";
    return "; raise --max-triangles, --quality or --error";
}

void print_worst(const CheckedView& checked) {
    const WorstPixel& worst = checked.errors.worst;
    if (worst.fault == Fault::none) {
        print_result("worst error 0.000 px");
        return;
    }
    print_result(fmt::format("worst error {:.3f} px ({}) at pixel {},{}, world position {:.3f},{:.3f},{:.3f}",
                             worst.error_px, name_of(worst.fault), worst.pixel.x, worst.pixel.y,
                             worst.position_m.x, worst.position_m.y, worst.position_m.z));
    // No flag gives intrinsics.
    const LookAt& view = checked.view.look_at;
    print_result(view.intrinsics == Intrinsics() ? "in the view " + flags_of(view)
                                                 : "in the camera path's " + checked.view.name);
}

const char* why_no_ground(const std::vector<CheckedView>& checked) {
    const bool has_exempt =
        std::ranges::any_of(checked, [](const CheckedView& view) { return view.errors.exempt_pixels > 0; });
    return has_exempt ? "every ray that could show some enters the map under the ground or passes a hole; "
                        "raise the camera, or aim it at other ground"
                      : "none is in view; aim the camera at the map";
}

CheckedView check_file(const World& world, const Checker& checker, const Options& options) {
    const Picture picture = take(read_pfm(options.depth_file));
    LookAt view = given_view(world, options.scene);
    if (options.scene.camera.size_px.value_or(picture.size_px) != picture.size_px)
        throw UsageError(fmt::format("'{}' is {}x{}; leave --size out", options.depth_file.string(),
                                     picture.size_px.x, picture.size_px.y));
    view.size_px = picture.size_px;
    const Camera camera = take<UsageError>(make_camera(view));
    const ErrorReport errors =
        take(checker.check(camera, picture.distance_m, options.scene.renderer.pixel_error));
    return {{"from a file", view}, errors};
}

}  // namespace

void run_check(const Options& options) {
    const LoadedWorld loaded = load_world(options);
    const Checker checker = take(Checker::create(loaded.world));
    const double pixel_error = options.scene.renderer.pixel_error;

    std::optional<BasicOffscreen> drawer;
    std::string device;
    std::vector<CheckedView> checked;
    if (options.depth_file.empty()) {
        BasicOffscreen& offscreen = drawer.emplace(make_offscreen(loaded.world, options));
        device = offscreen.device_name();
        for (const NamedViewpoint& view : views_to_check(loaded.world, options)) {
            const Camera camera = take<UsageError>(make_camera(view.look_at));
            const Picture picture = take(offscreen.render(camera, {.show = Show::plain}));
            const Result<ErrorReport> errors = checker.check(camera, picture.distance_m, pixel_error);
            if (!errors)
                throw std::runtime_error(
                    fmt::format("in the view '{}', {}", view.name, errors.error().message));
            checked.push_back({view, *errors, picture.statistics});
            if (!options.json) print_result(summary_of(checked.back()));
        }
    } else {
        checked.push_back(check_file(loaded.world, checker, options));
    }

    const CheckedView& worst = *std::ranges::max_element(
        checked, {}, [](const CheckedView& view) { return view.errors.worst.error_px; });
    if (options.json) {
        print_result(check_json(device, pixel_error, checked));
    } else if (has_checked_ground(checked)) {
        if (options.depth_file.empty()) print_rule(options.scene, checked);
        print_worst(worst);
    }
    loaded.print_notes();
    if (drawer) keep_pipelines(*drawer, options);
    if (!has_checked_ground(checked))
        throw std::runtime_error(
            fmt::format("the check failed, since it found no ground to measure: {}", why_no_ground(checked)));
    if (worst.errors.failed_pixels > 0)
        throw std::runtime_error(fmt::format("the check failed: {:.3f} px is more than --error {}{}",
                                             worst.errors.worst.error_px, pixel_error,
                                             excuse_for(worst.statistics, options.scene.renderer.detail)));
    if (!options.json) print_result(fmt::format("passed: within {} px", pixel_error));
}

}  // namespace talus::tool
