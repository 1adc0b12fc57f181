#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "talus/import.hpp"
#include "talus/region.hpp"
#include "talus/setting.hpp"
#include "talus/world.hpp"

namespace talus {

inline constexpr double min_mesh_error_m = 1e-3;
inline constexpr double max_mesh_error_m = 2 * max_height_m;

/// What each sample of an exported picture holds.
enum class MapKind : std::uint8_t {
    height,  ///< Metres, without the world's origin.
    normal,  ///< East, north and up, of unit length, by Sobel's kernel.
    slope,   ///< Degrees from level, by the same kernel.
    ao,      ///< The share of the sky's light that the terrain lets through.
    splat,   ///< The weights of four layers, as red, green, blue and alpha.
};

enum class Editor : std::uint8_t { unity, unreal };

struct ExportSettings {
    /// Widened to whole samples, and cut to the map.
    std::optional<Region> region;
    /// Takes this many samples of the surface, evenly from edge to edge; from 2 to `max_side_samples`.
    std::optional<glm::ivec2> size;
    MapKind map = MapKind::height;
    /// Chooses the size, the row order and the scale that its terrain import asks for.
    std::optional<Editor> editor;
    /// The heights of a file's lowest and highest code, or of 0 and 1 in floats. It must hold every height.
    /// Without it floats are metres, and 16 bits keep the heights exactly if they can.
    std::optional<HeightRange> range;
    bool fit_range = false;  ///< Takes the lowest and the highest height for `range`.
    /// How far a mesh may be above or below the surface, anywhere. By default a tenth of the finer spacing.
    std::optional<double> max_error_m;
    /// Called on the caller's thread, many times a second, and also while the share stands still.
    ProgressCallback progress;
    /// Writes the heights that filled the source's voids, and their slopes. Otherwise they are no-data, where
    /// the file has that.
    bool keep_filled = false;
};

struct ExportedPicture {
    /// What the lowest and highest code stand for, or 0 and 1 in floats. Nothing where floats are unscaled.
    std::optional<HeightRange> range;
    double rounding_m = 0;     ///< The most that storing has changed a height.
    std::string import_flags;  ///< With these the tool reads the heights again, in their place.
    /// The fields of the editor's import, and what to type into each.
    std::vector<Setting> editor_fields;
};

struct ExportedMesh {
    std::uint64_t vertex_count = 0;
    std::uint64_t triangle_count = 0;
    double max_error_m = 0;
};

struct Exported {
    GridShape shape;            ///< Of the picture, or of the samples under the mesh.
    glm::dvec2 corner_m{0, 0};  ///< The host's (x, z) of its north-west sample.
    /// The least and greatest value written, in the map's unit; of a mesh, its heights.
    double min = 0;
    double max = 0;
    std::optional<ExportedPicture> picture;
    std::optional<ExportedMesh> mesh;
    std::vector<std::string> notes;  ///< What was changed or left out, for the user to read.
};

/// Says whether the settings suit each other and the kind of file, before a world is loaded.
[[nodiscard]] Result<> validate(const ExportSettings& settings, const std::filesystem::path& path);

/// The files that `export_world` writes: first `path`, then for each further four layers of a splat map one
/// more, named as in "splat_2.png". Heights in 16-bit RAW or for an editor, which have no no-data, get a mask
/// as in "map_holes.png", if the world has holes or an earlier export has left one.
std::vector<std::filesystem::path> export_files(const World& world, const std::filesystem::path& path,
                                                const ExportSettings& settings);

/// Those that it removes, if they are there: GDAL would take a picture's place, overviews and mask from them.
std::vector<std::filesystem::path> files_removed_by_export(const std::filesystem::path& picture);

/// Writes the kind of file that the extension names, in any case of letters: a picture (.tif, .tiff, .png,
/// .raw, .r16, .r32, .exr) or a mesh (.glb, .gltf, .obj). It holds a few hundred rows at a time, and a glTF
/// mesh whole. If it fails or is stopped it leaves no file, and an older one is untouched.
[[nodiscard]] Result<Exported> export_world(const World& world, const std::filesystem::path& path,
                                            const ExportSettings& settings = {});

}  // namespace talus
