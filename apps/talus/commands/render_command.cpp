#include <fmt/core.h>

#include "commands/commands.hpp"
#include "errors.hpp"
#include "files/frame_writer.hpp"
#include "files/kept_pipelines.hpp"
#include "files/output_guard.hpp"
#include "inputs/staging.hpp"
#include "reports/render_warnings.hpp"
#include "reports/reports.hpp"
#include "talus/draw_legend.hpp"
#include "terminal/console.hpp"
#include "terminal/interruption.hpp"

namespace talus::tool {
namespace {

/// Unless asked, only for the views whose colours cannot be read without it.
Legend legend_for(const World& world, const Options& options) {
    const Show show = options.scene.look.show;
    const bool wanted = options.legend.value_or(show == Show::factors || show == Show::levels ||
                                                show == Show::error || show == Show::layers);
    return wanted ? legend_of(show, options.scene.renderer.pixel_error, world.appearance_info().layers)
                  : Legend();
}

/// The GPU draws ahead while this thread reads a frame back and others encode those before it.
RenderWarnings render_frames(const Staged& staged, const std::vector<TimedView>& views,
                             const Options& options) {
    const Interruption interruption;
    BasicOffscreen offscreen = staged.offscreen(options);
    const Legend legend = legend_for(staged.world, options);
    FrameWriter writer;
    Picture picture;
    std::size_t submitted = 0;
    RenderWarnings warnings(options.scene);
    for (std::size_t frame = 0; frame < views.size(); ++frame) {
        while (submitted < views.size() && offscreen.pending_frames() < BasicOffscreen::max_pending_frames) {
            const TimedView& view = views[submitted++];
            offscreen.set_time(view.time_s);
            take(offscreen.submit(staged.camera(view.look_at), staged.scene.look));
        }
        take(offscreen.receive(picture));
        if (interruption.requested()) throw std::runtime_error("interrupted; nothing was written");
        warnings.add(picture);
        draw_legend(picture, legend);
        std::string statistics = frame_json(offscreen.device_name(), staged.rule_name(), frame, views[frame],
                                            staged.reported(picture.statistics)) +
                                 "\n";
        picture = writer.write(frame_files(options, frame), std::move(picture), std::move(statistics));
    }
    writer.commit();
    keep_pipelines(offscreen, options);
    return warnings;
}

void warn_if_underground(const World& world, const std::vector<TimedView>& views) {
    for (std::size_t frame = 0; frame < views.size(); ++frame) {
        const glm::dvec3 eye_m = views[frame].look_at.eye_m;
        if (eye_m.y > world.info().origin_m.y + world.info().max_m) continue;
        const std::optional<double> read_m = world.height_at({eye_m.x, eye_m.z});
        // The pictures are written, and did not need this tile.
        if (!read_m && world.info().on_map({eye_m.x, eye_m.z})) return;
        const double ground_m = read_m.value_or(eye_m.y);
        if (eye_m.y >= ground_m) continue;
        print_message("warning",
                      fmt::format("the eye is under the ground, which is at {:.3f} m there{}", ground_m,
                                  views.size() > 1 ? fmt::format(", first in frame {}", frame) : ""));
        return;
    }
}

}  // namespace

void run_render(const Options& options) {
    std::vector<TimedView> views = views_along_path(options);
    const std::vector<outputs::Output> outputs = frame_outputs(options, views.size());
    std::vector<outputs::Output> with_cache = outputs;
    with_cache.push_back({options.pipeline_cache});
    check_output_names(options, std::move(with_cache));
    const Staged staged = load_staged(options);
    check_outputs(options, staged, outputs);
    if (views.empty()) views.push_back({staged.scene.time_s, staged.view()});
    const RenderWarnings warnings = render_frames(staged, views, options);
    remove_old_frames(outputs);

    staged.print_notes();
    warn_if_underground(staged.world, views);
    warnings.print();
}

}  // namespace talus::tool
