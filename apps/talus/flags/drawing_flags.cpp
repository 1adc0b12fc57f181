#include "commands/commands.hpp"
#include "flags/command.hpp"
#include "flags/declarations.hpp"

namespace talus::tool {

void declare_drawing_commands(CLI::App& tool, Invocation& invocation) {
    Options& options = invocation.options;

    const auto add_api = [&](Command& command) {
        command.choice<Api>("--api", {"vulkan", "d3d12"}, "Which graphics API draws (vulkan)", options.api)
            ->group("Drawing");
        command
            .file("--pipeline-cache", options.pipeline_cache,
                  "Keep compiled pipelines here, so that later runs start sooner")
            ->group("Drawing");
    };

    Command render(tool, invocation, "render", run_render,
                   "Draw a frame, or numbered frames, to PNG with no window");
    render.input().output("The PNG to write").camera().renderer().look().scenery();
    add_api(render);
    render.file("--depth", options.depth_file, "Also write each pixel's distance in metres, as a PFM");
    render.choice<DepthKind>("--depth-kind", {"ray", "planar"},
                             "Along each pixel's ray, or along the view axis (ray)", options.offscreen.depth);
    render.file("--labels", options.labels_file,
                "Also write each pixel's layer as a grey PNG; models are 253, water 254, nothing 255");
    render.file("--stats", options.statistics_file, "Also write the frame's statistics, as JSON");
    render
        .flag("--legend", "on|off",
              "Say in a corner what the colours mean (on for factors, levels, error and layers)",
              [&](Value value) { options.legend = take<UsageError>(read_choice(value, {"on", "off"})) == 0; })
        ->group("Look");

    Command(tool, invocation, "view", run_view,
            "Fly over a terrain or round a model in a window, and tune its detail",
            {.renderer = {{.detail = {.morph = true}}}})
        .input()
        .pose()
        .renderer()
        .look()
        .scenery();

    Command check(tool, invocation, "check", run_check,
                  "Measure the pixel error of many views, or of the given one");
    check.input().camera().renderer().json();
    add_api(check);
    check.flag("--views", "N", "How many views, when no flag gives a camera (16)",
               [&](Value value) { options.view_count = count_of(value, 1, 100'000); });
    check.flag("--seed", "S", "Which views (1)", [&](Value value) { options.view_seed = seed_of(value); });
    check
        .file("--depth", options.depth_file,
              "Check this PFM, drawn with the given camera, instead of drawing")
        ->excludes("--camera-path");

    Command bench(tool, invocation, "bench", run_bench,
                  "Time the given view or path, or a flight around the map");
    bench.input().camera().renderer().look().scenery().json();
    add_api(bench);
    bench
        .flag("--frames", "N", "How many to time (500; 10 on a software device; fewer with --compare)",
              [&](Value value) { options.frame_count = count_of(value, 1, 1'000'000); })
        ->excludes("--camera-path");
    bench
        .flag("--speed", "M/S", "How fast a given view's eye circles, so that no cache flatters it (5)",
              [&](Value value) { options.walk_m_per_s = take<UsageError>(read_number(value, 0, 10'000)); })
        ->excludes("--camera-path");
    bench.flag("--sun-speed", "DEG/S", "How fast the sun goes round (0)", [&](Value value) {
        options.sun_degrees_per_s = take<UsageError>(read_number(value, 0, 360));
    });
    bench
        .toggle("--compare", options.compare,
                "Table every rule and path on one view, with its measured error")
        ->excludes("--lod", "--path", "--morph", "--msaa", "--camera-path", "--speed", "--sun-speed");

    Command(tool, invocation, "doctor", run_doctor, "List the Vulkan devices and what each can do").json();
}

}  // namespace talus::tool
