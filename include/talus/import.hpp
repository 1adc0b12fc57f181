#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "talus/height_source.hpp"
#include "talus/job_system.hpp"

namespace talus {

struct HeightRange {
    double low_m = 0;
    double high_m = 1;
};

/// The most files that a mosaic or an archive may have, and the most of them that may lie side by side.
inline constexpr int max_mosaic_files = 16'384;
inline constexpr int max_mosaic_columns = 512;
inline constexpr int max_tile_overlap_samples = 4096;

enum class HeightUnit : std::uint8_t { metre, centimetre, foot, us_survey_foot };
enum class RawType : std::uint8_t { uint8, uint16, int16, float32 };
enum class ByteOrder : std::uint8_t { little, big };

/// How a picture's red, green and blue hold one height.
enum class ColourEncoding : std::uint8_t {
    terrain_rgb,  ///< Metres = (R * 65536 + G * 256 + B) / 10 - 10000.
    terrarium     ///< Metres = R * 256 + G + B / 256 - 32768.
};

/// Which way the y in the names of a tiled build grows.
enum class TileY : std::uint8_t { south, north };

/// Each of these overrides what the file says, or what would be assumed of it.
struct ImportSettings {
    std::optional<glm::dvec2> spacing_m;
    std::optional<glm::dvec2> extent_m;  ///< From the first sample to the last; instead of a spacing.
    /// The heights of the lowest and highest code of the sample type; of 0 and 1 for floats.
    std::optional<HeightRange> height_range;
    std::optional<HeightUnit> height_unit;  ///< Of the file's values. A height range goes before it.
    /// A sample value that marks a void, beside the one that the file declares; NaN for neither. Without it,
    /// the customary markers (-9999, -32768 and the like) are voids too, where they lie far from all the
    /// map's other heights.
    std::optional<double> no_data;
    Voids voids = Voids::automatic;
    std::optional<ColourEncoding> encoding;

    /// For a file with no header. A size or a type makes any file be read as one.
    std::optional<glm::ivec2> raw_size;
    std::optional<RawType> raw_type;
    std::optional<ByteOrder> byte_order;

    /// For a tiled build. Unless given, these are judged by how the tiles' edges meet.
    std::optional<TileY> tile_y;
    std::optional<int> tile_overlap_samples;  ///< 1 where neighbours share an edge.

    bool flip_rows = false;  ///< Swaps north and south.
    /// Removes the terraces of coarse heights. No sample moves by more than half a step of the source.
    bool smooth = false;
};

/// A heightmap that is open for reading, north up and in ground metres.
class ImportSource : public HeightSource {
public:
    /// What was assumed or changed on the way, for the user to read. Complete once every row has been read.
    virtual std::vector<std::string> notes() const = 0;
    /// Every file on the disk that it reads: members of a VRT, archives and side files too.
    virtual std::vector<std::filesystem::path> files() const { return {}; }
};

/// Opens a local file or folder that GDAL reads, an EXR or a RAW, also inside a zip, tar or gzip file.
/// Several files make one map: by their georeferences, which must share a coordinate system and a sample
/// lattice, or else by names such as `hill_x0_y1.png`. Gaps are voids, and where files overlap the later one
/// wins. The source keeps `progress`, for the passes of its own that some files need.
[[nodiscard]] Result<std::unique_ptr<ImportSource>> open_heightmap(
    const std::vector<std::filesystem::path>& paths, const ImportSettings& settings = {},
    const ProgressCallback& progress = {}, JobSystem run_job = {});

struct Imported {
    HeightGrid grid;
    /// What was assumed or changed on the way, for the user to read.
    std::vector<std::string> notes;
};

/// Opens one heightmap and reads all of it.
[[nodiscard]] Result<Imported> import_heightmap(const std::filesystem::path& path,
                                                const ImportSettings& settings = {});

}  // namespace talus
