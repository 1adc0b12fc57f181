#include "command_line.hpp"

#include <sstream>

#include <CLI/CLI.hpp>

#include "commands.hpp"
#include "console.hpp"
#include "errors.hpp"
#include "flag_values.hpp"
#include "inputs.hpp"

namespace talus::tool {
namespace {

using Value = const FlagValue&;

constexpr std::int64_t max_seed = std::numeric_limits<std::uint32_t>::max();

/// Declares one command and its flags.
class Command {
public:
    Command(CLI::App& tool, Invocation& invocation, const char* name, void (*run)(const Options&),
            const char* help)
        : app_(*tool.add_subcommand(name, help)), options_(invocation.options) {
        app_.callback([&invocation, run] { invocation.command = run; });
    }

    CLI::Option* flag(const std::string& name, const char* form, const char* help,
                      const std::function<void(Value)>& read) {
        const std::string shown = name.substr(name.rfind(',') + 1);
        const auto take_text = [shown, read](const CLI::results_t& texts) {
            read({shown, texts.front()});
            return true;
        };
        return app_.add_option(name, CLI::callback_t(take_text), help)->type_name(form);
    }

    CLI::Option* file(const std::string& name, std::filesystem::path& path, const char* help) {
        return flag(name, "FILE", help, [&path](Value value) {
            if (value.text().empty()) value.refuse("a file's name");
            path = value.text();
        });
    }

    Command& output(const char* help) {
        file("-o,--output", options_.output, help)->required();
        return *this;
    }

    Command& json() {
        app_.add_flag("--json", options_.json, "Write the result as JSON");
        return *this;
    }

    Command& input() {
        ImportSettings& import = options_.import;
        file("INPUT", options_.input, "A GeoTIFF, a grey PNG or a .talus world")->required();
        CLI::Option* spacing =
            flag("--spacing", "M[,M]", "Metres between samples; overrides the file",
                 [&](Value value) { import.spacing_m = value.lengths_m(min_spacing_m, max_spacing_m); });
        flag("--extent", "M[,M]", "Metres across the map; overrides the file", [&](Value value) {
            import.extent_m = value.lengths_m(min_spacing_m, max_coordinate_m);
        })->excludes(spacing);
        flag("--height-range", "LOW,HIGH", "Metres for the sample type's lowest and highest code",
             [&](Value value) {
                 const glm::dvec2 range = value.pair("LOW,HIGH");
                 if (range[0] >= range[1]) value.refuse("the lower height first");
                 import.height_range = {range[0], range[1]};
             });
        flag("--nodata", "V", "The sample value that marks a void",
             [&](Value value) { import.no_data = value.any_number(); });
        return *this;
    }

    Command& camera() {
        CameraOptions& camera = options_.camera;
        flag("--eye", "X,Y,Z", "Where the camera is, in metres",
             [&](Value value) { camera.eye_m = value.point(); });
        flag("--look", "X,Y,Z", "The point that it looks at",
             [&](Value value) { camera.target_m = value.point(); });
        flag("--up", "X,Y,Z", "Its up direction (0,1,0)", [&](Value value) { camera.up = value.point(); });
        flag("--fov", "DEGREES", "Its vertical field of view (60)",
             [&](Value value) { camera.fov_degrees = value.number(min_fov_degrees, max_fov_degrees); });
        flag("--size", "WxH", "The picture's size (1920x1080)",
             [&](Value value) { camera.size_px = value.size_px(); });
        file("--camera-path", options_.camera_path,
             "A frame for each row of this CSV: time,x,y,z,qx,qy,qz,qw")
            ->excludes("--eye", "--look", "--up");
        return *this;
    }

    Command& renderer() {
        Options& options = options_;
        flag("--error", "PIXELS", "How far the picture may be from the surface (1)", [&](Value value) {
            options.offscreen.renderer.pixel_error = value.number(min_pixel_error, max_pixel_error);
        });
        flag("--path", "PATH", "How patches become pixels: auto, tessellation, grid or compute",
             [&](Value value) {
                 const auto named = [](Path path) { return std::pair(name_of(path), path); };
                 options.offscreen.renderer.path =
                     value.choice({named(Path::automatic), named(Path::tessellation), named(Path::grid),
                                   named(Path::compute)});
             });
        flag("--shading", "KIND", "deferred, or forward: in a pixel shader, on a hardware path",
             [&](Value value) {
                 options.shading =
                     value.choice<Shading>({{"deferred", Shading::deferred}, {"forward", Shading::forward}});
             });
        flag("--occlusion", "on|off", "Skip patches that are behind the terrain itself (on)",
             [&](Value value) {
                 options.offscreen.renderer.occlusion_culling =
                     value.choice<bool>({{"on", true}, {"off", false}});
             });
        flag("--device", "NAME|INDEX", "Which GPU; see 'talus doctor'",
             [&](Value value) { options.offscreen.device = value.text(); });
        flag("--memory", "MB", "The most that tiles may take in RAM, and again on the GPU (1024)",
             [&](Value value) {
                 options.world.cache_bytes = value.whole_number(vulkan::min_memory_bytes >> 20, 1 << 20)
                                             << 20;
                 options.offscreen.renderer.memory_bytes = options.world.cache_bytes;
             });
        app_.add_flag("--validate", options.offscreen.validate,
                      "Run under Vulkan's validation layer; any message fails");
        return *this;
    }

    Command& look() {
        Look& look = options_.look;
        vulkan::RendererSettings& renderer = options_.offscreen.renderer;
        flag("--sun", "AZIMUTH,ELEVATION", "Degrees; the azimuth runs clockwise from north (245,28)",
             [&](Value value) {
                 const glm::dvec2 degrees = value.pair("AZIMUTH,ELEVATION");
                 look.sun_azimuth_degrees = degrees[0];
                 look.sun_elevation_degrees = degrees[1];
                 take<UsageError>(validate(look));
             });
        flag("--show", "VIEW", "shaded, normals or plain", [&](Value value) {
            look.show = value.choice<Show>(
                {{"shaded", Show::shaded}, {"normals", Show::normals}, {"plain", Show::plain}});
        });
        flag("--msaa", "SAMPLES", "1, 2, 4 or 8 samples a pixel; more than 1 takes forward shading",
             [&](Value value) {
                 renderer.samples = value.choice<VkSampleCountFlagBits>({{"1", VK_SAMPLE_COUNT_1_BIT},
                                                                         {"2", VK_SAMPLE_COUNT_2_BIT},
                                                                         {"4", VK_SAMPLE_COUNT_4_BIT},
                                                                         {"8", VK_SAMPLE_COUNT_8_BIT}});
             });
        return *this;
    }

private:
    CLI::App& app_;
    Options& options_;
};

/// Fills in what follows from several flags, and refuses those that cannot work together.
void reconcile(Options& options) {
    vulkan::RendererSettings& renderer = options.offscreen.renderer;
    const bool msaa = renderer.samples != VK_SAMPLE_COUNT_1_BIT;
    renderer.shading = options.shading.value_or(msaa ? Shading::forward : Shading::deferred);
    if (msaa && renderer.shading != Shading::forward)
        throw UsageError("--msaa smooths nothing with deferred shading; leave --shading out");
    if (msaa && !options.depth_file.empty())
        throw UsageError(
            "with --msaa no sample is at a pixel's centre, so there is no --depth; leave one out");
    take<UsageError>(validate(renderer));
    if (options.camera.eye_m && options.camera.target_m)
        take<UsageError>(make_camera(apply_camera_flags({}, options.camera)));
}

void declare_commands(CLI::App& tool, Invocation& invocation) {
    Options& options = invocation.options;

    Command generate(tool, invocation, "generate", run_generate, "Make a world of procedural mountains");
    generate.output("The .talus file to write");
    generate.flag("--samples", "N", "Samples along each side (2049)", [&](Value value) {
        options.generate.samples = static_cast<int>(value.whole_number(2, max_side_samples));
    });
    generate.flag("--spacing", "M", "Metres between samples (2)", [&](Value value) {
        options.generate.spacing_m = value.number(min_spacing_m, max_spacing_m);
    });
    generate.flag("--seed", "S", "Which mountains (1)", [&](Value value) {
        options.generate.seed = static_cast<std::uint32_t>(value.whole_number(0, max_seed));
    });

    Command(tool, invocation, "bake", run_bake, "Import a heightmap into a .talus world")
        .input()
        .output("The .talus file to write");
    Command(tool, invocation, "info", run_info, "Describe a heightmap or a world").input().json();

    Command render(tool, invocation, "render", run_render,
                   "Draw a frame, or numbered frames, to PNG with no window");
    render.input().output("The PNG to write").camera().renderer().look();
    render.file("--depth", options.depth_file, "Also write each pixel's distance in metres, as a PFM");
    render.flag("--depth-kind", "KIND",
                "ray: along each pixel's ray (the default); planar: along the view axis", [&](Value value) {
                    options.offscreen.depth =
                        value.choice<DepthKind>({{"ray", DepthKind::ray}, {"planar", DepthKind::planar}});
                });
    render.file("--stats", options.statistics_file, "Also write the frame's statistics, as JSON");

    Command check(tool, invocation, "check", run_check,
                  "Measure the pixel error of many views, or of the given one");
    check.input().camera().renderer().json();
    check.flag("--views", "N", "How many views, when no camera is given (16)",
               [&](Value value) { options.view_count = static_cast<int>(value.whole_number(1, 100'000)); });
    check.flag("--seed", "S", "Which views (1)", [&](Value value) {
        options.view_seed = static_cast<std::uint32_t>(value.whole_number(0, max_seed));
    });
    check
        .file("--depth", options.depth_file,
              "Judge this PFM, drawn with the given camera, instead of drawing")
        ->excludes("--camera-path");

    Command bench(tool, invocation, "bench", run_bench,
                  "Time the given view or path, or a flight around the map");
    bench.input().camera().renderer().look().json();
    bench
        .flag("--frames", "N", "How many to time (500; 10 on a software device)",
              [&](Value value) { options.frame_count = static_cast<int>(value.whole_number(1, 1'000'000)); })
        ->excludes("--camera-path");

    Command(tool, invocation, "doctor", run_doctor, "List the Vulkan devices and what each can do").json();
}

}  // namespace

Invocation parse_command_line(int argument_count, const char* const* arguments) {
    Invocation invocation;
    CLI::App tool("Talus draws terrain within a promised pixel error.", "talus");
    tool.set_version_flag("--version", "talus " TALUS_VERSION);
    tool.require_subcommand(0, 1);
    declare_commands(tool, invocation);
    try {
        tool.parse(argument_count, arguments);
    } catch (const CLI::Success& help) {
        std::ostringstream text;
        tool.exit(help, text);
        print_result(text.str().substr(0, text.view().find_last_not_of('\n') + 1));
        return {};
    } catch (const CLI::ParseError& error) {
        const auto chosen = tool.get_subcommands();
        throw UsageError(std::string(error.what()) + "; see 'talus " +
                         (chosen.empty() ? "" : chosen[0]->get_name() + " ") + "--help'");
    }
    if (!invocation.command) throw UsageError("no command was given; see 'talus --help'");
    reconcile(invocation.options);
    return invocation;
}

}  // namespace talus::tool
