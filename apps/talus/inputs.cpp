#include "inputs.hpp"

#include <algorithm>
#include <cctype>
#include <set>

#include <fmt/core.h>

#include "console.hpp"
#include "errors.hpp"
#include "interruption.hpp"
#include "materials.hpp"
#include "progress_bar.hpp"
#include "sources.hpp"
#include "talus/http.hpp"
#include "talus/scenery.hpp"
#include "talus/url.hpp"

namespace talus::tool {
namespace fs = std::filesystem;
namespace {

LoadedWorld import_world(const Scene& scene, const WorldSettings& settings) {
    ProgressBar bar;
    const ProgressCallback progress = [&](const Progress& now) {
        bar.show(now);
        return true;
    };
    const auto source = open_heightmaps({scene.terrain}, scene.import, progress);
    const World world = take(build_world(*source, settings, {.progress = progress}));
    return {world, import_notes(*source, world.info().void_count)};
}

std::shared_ptr<const Reader> url_reader([[maybe_unused]] const fs::path& url) {
#ifdef TALUS_WITH_CURL
    return interruptible(take(open_url(url.string())));
#else
    throw std::runtime_error(
        "this build has no libcurl and opens no URL; download the world, or use the release build");
#endif
}

/// A small file is checked whole, which nobody notices. Otherwise each tile is, as it is read.
World checked_world(const Scene& scene, const WorldSettings& settings) {
    constexpr std::uintmax_t most_checked_bytes = std::uintmax_t{64} << 20;
    const World world = open_baked_world(scene.terrain, settings);
    if (!is_url(scene.terrain) && file_size(scene.terrain) <= most_checked_bytes) take(world.verify());
    const auto respaced = with_given_spacing(world, scene.import);
    return respaced ? take(build_world(*respaced, settings,
                                       {.origin_m = world.info().origin_m, .appearance = world.appearance()}))
                    : world;
}

}  // namespace

bool is_baked_world(const fs::path& terrain) {
    return is_url(terrain) || has_extension(terrain, ".talus");
}

World open_baked_world(const fs::path& terrain, const WorldSettings& settings) {
    return take(is_url(terrain) ? World::open(url_reader(terrain), settings)
                                : World::open(terrain, settings));
}

void LoadedWorld::print_notes() const {
    for (const std::string& note : notes) print_message("note", note);
}

LoadedWorld load_terrain(const Scene& scene, WorldSettings settings) {
    settings.origin_m = scene.origin_m;
    return is_baked_world(scene.terrain) ? LoadedWorld{checked_world(scene, settings)}
                                         : import_world(scene, settings);
}

LoadedWorld load_world(const Options& options) {
    LoadedWorld loaded = load_terrain(options.scene, options.world);
    loaded.world = with_materials(loaded.world, options.scene, loaded.notes);
    loaded.notes.insert(loaded.notes.end(), options.notes.begin(), options.notes.end());
    return loaded;
}

std::vector<fs::path> input_files(const Options& options) {
    std::vector<fs::path> files = options.scene.materials.files();
    files.insert(files.end(),
                 {options.input, options.scene.terrain, options.scene.importance_file, options.camera_path});
    for (const SceneModel& model : models_of(options.scene))
        std::ranges::copy(model.recipe.files(), std::back_inserter(files));
    return files;
}

void check_outputs(const std::vector<fs::path>& inputs, const std::vector<fs::path>& outputs) {
    std::error_code ignored;
    std::set<fs::path> taken;
    for (const fs::path& input : inputs)
        if (!input.empty()) taken.insert(fs::weakly_canonical(fs::absolute(input), ignored));
    for (const fs::path& output : outputs) {
        if (output.empty() || fs::is_other(output, ignored)) continue;  // A device or a pipe loses nothing.
        const fs::path whole = fs::weakly_canonical(fs::absolute(output), ignored);
        if (whole.empty()) continue;  // Writing it will name the cause.
        if (!fs::is_directory(whole.parent_path(), ignored))
            throw std::runtime_error(
                fmt::format("cannot write '{}': its folder does not exist; make it first", output.string()));
        if (!taken.insert(whole).second)
            throw UsageError(fmt::format(
                "'{}' is also the input or another output; give it a name of its own", output.string()));
    }
}

void check_world_output(const fs::path& output) {
    std::error_code ignored;
    if (!has_extension(output, ".talus") && !is_other(fs::status(output, ignored)))
        throw UsageError(fmt::format("'{}' is no name for a world; end it in .talus", output.string()));
    check_outputs({}, {output});
}

bool has_extension(const fs::path& path, std::string_view extension) {
    return std::ranges::equal(path.extension().string(), extension, {},
                              [](unsigned char c) { return std::tolower(c); });
}

}  // namespace talus::tool
