#pragma once

#include <fmt/format.h>
#include <CLI/CLI.hpp>

#include "errors.hpp"
#include "flags/command_line.hpp"

namespace talus::tool {

using Value = const Setting&;

inline int count_of(Value value, int low, int high) {
    return static_cast<int>(take<UsageError>(read_whole_number(value, low, high)));
}

inline std::uint32_t seed_of(Value value) {
    return static_cast<std::uint32_t>(
        take<UsageError>(read_whole_number(value, 0, std::numeric_limits<std::uint32_t>::max())));
}

/// Declares one command and its flags.
class Command {
public:
    /// `defaults` are what its scene has where neither a flag nor a file says otherwise.
    Command(CLI::App& tool, Invocation& invocation, const char* name, void (*run)(const Options&),
            const char* help, const Scene& defaults = {})
        : app_(*tool.add_subcommand(name, help)), options_(invocation.options), defaults_(defaults) {
        app_.callback([&invocation, run, defaults] {
            invocation.command = run;
            invocation.options.defaults = defaults;
        });
    }

    CLI::Option* flag(const std::string& name, const std::string& form, const std::string& help,
                      const std::function<void(Value)>& read) {
        const std::string bare = name.substr(name.find_first_not_of('-', name.rfind(',') + 1));
        const auto take_text = [bare, read](const CLI::results_t& texts) {
            read({bare, texts.front()});
            return true;
        };
        return app_.add_option(name, CLI::callback_t(take_text), help)->type_name(form);
    }

    /// It may be given many times. Those of a command are read in the order typed.
    CLI::Option* repeated_flag(const std::string& name, const std::string& form, const std::string& help,
                               const std::function<void(Value)>& read) {
        return flag(name, form, help, read)->trigger_on_parse();
    }

    /// The names are those of the enum's values, in order.
    template <class Enum>
    CLI::Option* choice(const char* name, const std::vector<std::string>& names, const char* help,
                        auto& target) {
        return flag(name, fmt::to_string(fmt::join(names, "|")), help, [&target, names](Value value) {
            target = static_cast<Enum>(take<UsageError>(read_choice(value, names)));
        });
    }

    CLI::Option* number(const char* name, const char* form, const char* help, auto& target, double low,
                        double high) {
        return flag(name, form, help, [&target, low, high](Value value) {
            target = take<UsageError>(read_number(value, low, high));
        });
    }

    CLI::Option* toggle(const char* name, bool& value, const char* help) {
        return app_.add_flag(name, value, help);
    }

    CLI::Option* file(const std::string& name, std::filesystem::path& path, const char* help) {
        return flag(name, "FILE", help, [&path, name](Value value) {
            if (value.text.empty()) throw UsageError(name + " cannot be empty; give a file's name");
            path = value.text;
        });
    }

    Command& output(const char* help) {
        file("-o,--output", options_.output, help)->required();
        toggle("--overwrite", options_.overwrite,
               "Replace files even if work is lost; never one that the command reads");
        return *this;
    }

    Command& json() {
        toggle("--json", options_.json, "Write the result as JSON");
        return *this;
    }

    /// With a flag for each of the terrain's settings, or for those that are `wanted`.
    Command& input(bool (*wanted)(const std::string&) = nullptr) {
        file("INPUT", options_.input, "A heightmap, a .talus world or its URL, or a scene .toml")->required();
        settings("terrain", "Terrain", wanted);
        app_.get_option("--extent")->excludes("--spacing");
        return *this;
    }

    /// After `input`.
    Command& or_model() {
        app_.get_option("INPUT")->description(
            "A heightmap, a .talus world or its URL, a scene .toml, or a model (.glb .gltf .obj)");
        app_.preparse_callback([&options = options_](std::size_t /*count*/) { options.takes_model = true; });
        return *this;
    }

    /// Those that are `wanted` of the flags for a model as INPUT.
    Command& subject(bool (*wanted)(const std::string&) = nullptr) {
        settings(subject_key, model_heading, wanted);
        return *this;
    }

    /// For a command that tessellates a model, but has no renderer or camera.
    Command& model_factors() {
        settings("detail", model_heading, [](const std::string& name) { return name == "lod"; });
        settings("factors", model_heading, [](const std::string& name) {
            return name.find("factor") != std::string::npos || name == "edge-pixels";
        });
        // A file has no camera, so its defaults are not a picture's.
        app_.get_option("--lod")
            ->type_name("fixed|distance|exponential|edge|texels")
            ->description("The rule for its factors (fixed)");
        app_.get_option("--factor")
            ->description("Rule fixed: the factor everywhere (8; less for a large model)");
        return time(model_heading);
    }

    Command& time(const char* heading) {
        settings("camera", heading, [](const std::string& name) { return name == "time"; });
        return *this;
    }

    Command& water(bool (*wanted)(const std::string&) = nullptr) {
        settings("water", "Water", wanted);
        return *this;
    }

    /// All that is drawn besides a terrain.
    Command& scenery() { return or_model().water().subject(); }

    Command& more_inputs() {
        app_.add_option("MORE", options_.more_inputs,
                        "Further heightmaps, which make a mosaic with the first")
            ->type_name("FILE");
        return *this;
    }

    Command& pose() {
        settings("camera", "Camera");
        return *this;
    }

    Command& camera() {
        pose();
        file("--camera-path", options_.camera_path,
             "A frame for each row of this CSV: time,x,y,z,qx,qy,qz,qw, and perhaps fx,fy,cx,cy")
            ->group("Camera")
            ->excludes("--eye", "--look", "--up");
        return *this;
    }

    Command& renderer() {
        Options& options = options_;
        settings("detail", "Detail");
        settings("factors", "Factors, for the rules fixed, distance, exponential and edge");
        settings("drawing", "Drawing");
        flag("--device", "NAME|INDEX", "Which GPU; see 'talus doctor'", [&](Value value) {
            options.offscreen.device = value.text;
        })->group("Drawing");
        flag("--memory", "MB", "The most that tiles may take in RAM, and again on the GPU (1024)",
             [&](Value value) {
                 const std::size_t megabytes = count_of(value, min_memory_bytes >> 20, 1 << 20);
                 options.world.cache_bytes = options.offscreen.renderer.memory_bytes = megabytes << 20;
             })
            ->group("Drawing");
        toggle("--validate", options.offscreen.validate,
               "Run under Vulkan's validation layer; any message fails")
            ->group("Drawing");
        return *this;
    }

    Command& look() {
        settings("look", "Look");
        return *this;
    }

    Command& baked_look() {
        settings("look", "Look, to store in the world", is_baked_setting);
        return *this;
    }

private:
    static constexpr const char* model_heading = "A model as INPUT";

    /// It takes a value only after an equals sign, and so never the input's name.
    CLI::Option* switch_flag(const std::string& name, const std::string& help,
                             const std::function<void(Value)>& read) {
        return app_.add_flag("--" + name + "{on}", help)->each([name, read](const std::string& text) {
            read({name, text});
        });
    }

    /// A flag for each setting in one section of a scene, or for those of them that are `wanted`.
    void settings(std::string_view section, const char* heading,
                  bool (*wanted)(const std::string&) = nullptr) {
        for (const SettingInfo& setting : describe_settings(defaults_)) {
            if (setting.section != section || (wanted && !wanted(setting.name))) continue;
            const std::string help = setting.help + " (" + setting.text + ")";
            const auto keep = [&overrides = options_.overrides](Value value) {
                take<UsageError>(validate(value));
                overrides.push_back(value);
            };
            // These are off unless asked for, so the name alone turns one on.
            const bool is_switch = section == "terrain" && setting.form == "on|off";
            (is_switch ? switch_flag(setting.name, help, keep)
                       : flag("--" + setting.name, setting.form, help, keep))
                ->group(heading);
        }
    }

    CLI::App& app_;
    Options& options_;
    Scene defaults_;
};

}  // namespace talus::tool
