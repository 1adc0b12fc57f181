#pragma once

// From a scene's models to instances, through their files. In the library talus::load_models.

#include "talus/scenery.hpp"

namespace talus {

struct ReadModels {
    std::vector<MadeModel> made;               ///< One for each different recipe.
    std::vector<std::string> notes;            ///< What was mended or left out, for the user to read.
    std::vector<std::filesystem::path> files;  ///< Every file that was read.
};

/// Reads each model's file once, however many use it. A build without GDAL refuses a recipe's maps.
[[nodiscard]] Result<ReadModels> read_models(std::span<const SceneModel> models);

struct LoadedModels {
    std::vector<Instance> instances;
    std::vector<std::string> notes;
    std::vector<std::filesystem::path> files;
};

/// `models_of`, `read_models` and then `place_models`.
[[nodiscard]] Result<LoadedModels> load_models(const Scene& scene, const World& world);

}  // namespace talus
