#include <fmt/core.h>

#include "commands.hpp"
#include "console.hpp"
#include "errors.hpp"
#include "inputs.hpp"
#include "reports.hpp"
#include "talus/picture_files.hpp"

namespace talus::tool {
namespace {

/// No output replaces an older one until all of them are safely on the disk.
void write_outputs(const Options& options, const Picture& picture, const std::string& statistics) {
    std::vector<OutputFile> files;
    const auto open = [&](const std::filesystem::path& path) -> OutputFile& {
        return files.emplace_back(take(OutputFile::create(path)));
    };
    take(write_png(open(options.output), picture));
    if (!options.depth_file.empty()) take(write_pfm(open(options.depth_file), picture));
    if (!options.statistics_file.empty())
        take(open(options.statistics_file).write(std::as_bytes(std::span(statistics))));
    for (OutputFile& file : files) take(file.finish());
    for (OutputFile& file : files) take(file.commit());
}

}  // namespace

void run_render(const Options& options) {
    check_camera_flags(options.camera);
    if (options.output.has_extension() && !has_extension(options.output, ".png"))
        throw UsageError(fmt::format("'{}' would hold a PNG; end its name in .png", options.output.string()));
    check_outputs(options.input, {options.output, options.depth_file, options.statistics_file});

    const LoadedWorld loaded = load_world(options);
    const LookAt view = given_view(loaded.world, options);
    const Camera camera = take<UsageError>(make_camera(view));
    vulkan::Offscreen offscreen = take(vulkan::Offscreen::create(loaded.world, options.offscreen));
    const Picture picture = take(offscreen.render(camera, options.look));
    write_outputs(options, picture, frame_json(offscreen.device().name, view, picture.statistics) + "\n");

    loaded.print_notes();
    const std::optional<double> ground_m = loaded.world.height_at({view.eye_m.x, view.eye_m.z});
    if (ground_m && view.eye_m.y < *ground_m)
        print_message("warning",
                      fmt::format("the eye is under the ground, which is at {:.3f} m there", *ground_m));
    if (!picture.statistics.bound_met)
        print_message(
            "warning",
            "this view needs more detail than fits, so --error is not met; raise --error or --memory");
}

}  // namespace talus::tool
