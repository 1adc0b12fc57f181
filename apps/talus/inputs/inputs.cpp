#include "inputs/inputs.hpp"

#include <boost/algorithm/string/predicate.hpp>

#include "errors.hpp"
#include "inputs/materials.hpp"
#include "inputs/sources.hpp"
#include "talus/http.hpp"
#include "talus/url.hpp"
#include "terminal/interruption.hpp"
#include "terminal/progress_bar.hpp"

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
    return {{import_notes(*source, world.info().hole_count, world.info().filled_count), source->files()},
            world};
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

LoadedWorld load_terrain(const Scene& scene, WorldSettings settings) {
    settings.origin_m = scene.origin_m;
    if (!is_baked_world(scene.terrain)) return import_world(scene, settings);
    // GCC 12 destroys a nested initialiser twice if a later one throws.
    const World world = checked_world(scene, settings);
    return {{.files = {scene.terrain}}, world};
}

LoadedWorld load_world(const Options& options) {
    LoadedWorld loaded = load_terrain(options.scene, options.world);
    loaded.world = noting_hidden_paint(with_materials(loaded.world, options.scene, loaded), loaded);
    loaded.add_notes(options.notes);
    return loaded;
}

bool has_extension(const fs::path& path, std::string_view extension) {
    return boost::iequals(path.extension().string(), extension);
}

}  // namespace talus::tool
