#pragma once

// From a scene's materials to an appearance, through GDAL. In the library talus::formats.

#include "talus/georeference.hpp"
#include "talus/scene_materials.hpp"

namespace talus {

/// The map that materials are laid on, as `WorldInfo` and `SourceInfo` have it.
struct MapFrame {
    GridShape shape;
    std::optional<Georeference> georeference;
};

struct DecodedMaterials {
    AppearanceSettings settings;
    std::vector<std::string> notes;            ///< What was assumed or left out, for the user to read.
    std::vector<std::filesystem::path> files;  ///< Every file on the disk that was read.
};

/// Reads every picture, from local files only. A colour map is warped onto the map if both have a
/// georeference.
[[nodiscard]] Result<DecodedMaterials> read_materials(const SceneMaterials& materials, const MapFrame& map);

struct LoadedMaterials {
    Appearance appearance;
    std::vector<std::string> notes;
    std::vector<std::filesystem::path> files;
};

/// `read_materials`, and then `make_appearance`.
[[nodiscard]] Result<LoadedMaterials> load_materials(const SceneMaterials& materials, const MapFrame& map,
                                                     const std::optional<Look>& look = {});

}  // namespace talus
