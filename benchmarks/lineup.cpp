#include "lineup.hpp"

#include <algorithm>
#include <array>

#include "vulkan/own_device.hpp"

namespace talus::compare {
namespace {

template <Path path>
std::unique_ptr<Contender> make_path(const World& world, const ContenderSettings& settings) {
    return make_talus(world, settings, path);
}

struct Recipe {
    const char* name;
    std::unique_ptr<Contender> (*make)(const World&, const ContenderSettings&);
    std::optional<Path> path;  ///< Nothing for a baseline.
};

constexpr std::array<Recipe, 6> recipes{{
    {"talus", make_path<Path::automatic>, Path::automatic},
    {"talus-tessellation", make_path<Path::tessellation>, Path::tessellation},
    {"talus-grid", make_path<Path::grid>, Path::grid},
    {"talus-compute", make_path<Path::compute>, Path::compute},
    {"mesh", make_mesh},
    {"ogre", make_ogre},
}};

Lineup all_that_run(const World& world, const ContenderSettings& settings) {
    const Path default_path = vulkan::OwnDevice(settings.device, false).info().deferred_path.path;
    Lineup lineup;
    for (const Recipe& recipe : recipes) {
        if (recipe.path == default_path) continue;  // It runs as "talus".
        try {
            lineup.entrants.push_back({recipe.name, recipe.make(world, settings)});
        } catch (const std::exception& error) {
            if (recipe.path == Path::automatic) throw;
            lineup.left_out.push_back({recipe.name, error.what()});
        }
    }
    return lineup;
}

}  // namespace

std::vector<std::string> contender_names() {
    std::vector<std::string> names(recipes.size());
    std::ranges::transform(recipes, names.begin(), &Recipe::name);
    return names;
}

Lineup make_lineup(const World& world, const ContenderSettings& settings,
                   const std::vector<std::string>& names) {
    if (names.empty()) return all_that_run(world, settings);
    Lineup lineup;
    for (const Recipe& recipe : recipes)
        if (std::ranges::count(names, recipe.name) > 0)
            lineup.entrants.push_back({recipe.name, recipe.make(world, settings)});
    return lineup;
}

}  // namespace talus::compare
