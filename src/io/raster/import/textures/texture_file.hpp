#pragma once

// Pictures that are no heightmaps: textures, masks and photos. Keep a `GdalMessages` while using these.

#include <filesystem>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "io/raster/import/files/gdal_messages.hpp"
#include "io/raster/import/files/local_dataset.hpp"
#include "io/raster/import/files/source_files.hpp"
#include "talus/appearance.hpp"
#include "talus/load_materials.hpp"

namespace talus {

/// Where the reading of pictures leaves its traces.
struct ReadLog {
    std::vector<std::string>& notes;            ///< What was assumed, for the user to read.
    std::vector<std::filesystem::path>& files;  ///< Every file on the disk that was read.
};

enum class TextureUse : std::uint8_t {
    color,   ///< In sRGB. A fourth band counts only if the file calls it alpha.
    values,  ///< Every channel as it is stored.
    height,  ///< Only the first channel.
};

/// A picture that is open, and not yet decoded.
struct TextureRows {
    std::string name;
    glm::ivec2 size_px{0, 0};
    int channels = 1;
    bool is_bounded = true;  ///< False for floats and signed integers, which may lie beyond 0 and 1.
    /// One row, pixel by pixel, with the sample type's range brought to 0 and 1.
    std::function<void(int row, std::span<float> values)> read;
};

SourceFile find_texture(const std::filesystem::path& path, ReadLog log);
GdalDataset open_texture(const SourceFile& file, ReadLog log);

/// The numbers of the bands that are grey or red, green and blue, and then of any alpha.
std::vector<int> texture_bands(GDALDatasetH dataset, TextureUse use, const std::string& name);
/// The sample value that stands for 1 in each of those bands. Cameras put fewer bits into 16-bit colours
/// without saying so; then it is that of the fewest that hold them, with a note.
std::vector<double> top_values_of(GDALDatasetH dataset, TextureUse use, const SourceFile& file, ReadLog log);

/// The dataset must outlive them.
TextureRows texture_rows(GDALDatasetH dataset, TextureUse use, const SourceFile& file, ReadLog log);
TextureRows exr_texture_rows(const SourceFile& file, TextureUse use);

/// These refuse a picture that is too large before they decode it. Alpha is never multiplied in.
Bitmap8 decode_bitmap(const TextureRows& rows);
Bitmap8 read_bitmap(const std::filesystem::path& path, TextureUse use, ReadLog log);
/// Heights beyond 0 and 1 are stretched between those, with a note.
Bitmap16 read_height_bitmap(const std::filesystem::path& path, ReadLog log);
/// Every channel, in 16 bits.
Bitmap16 read_vector_bitmap(const std::filesystem::path& path, ReadLog log);

/// With its corner pixels at the map's corner samples. Keep a `GdalMessages` while calling it.
Bitmap8 read_color_map(const std::filesystem::path& path, const MapFrame& map, ReadLog log);

}  // namespace talus
