#pragma once

// The pictures that a recipe names. They are read through GDAL, so a build without it fails.

#include "talus/scene_models.hpp"

namespace talus {

/// Each is empty unless the recipe names it.
struct ModelMaps {
    Bitmap16 displacement;  ///< The scalar map, or the vector map.
    SharedBitmap albedo;
    SharedBitmap normal;                       ///< With green up the picture.
    std::vector<std::filesystem::path> files;  ///< Every file on the disk that was read.
};

ModelMaps read_model_maps(const ModelRecipe& recipe, std::vector<std::string>& notes);

}  // namespace talus
