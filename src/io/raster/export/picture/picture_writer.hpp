#pragma once

#include <memory>

#include "io/raster/export/picture/sample_coding.hpp"
#include "talus/output_file.hpp"

namespace talus::exports {

struct PictureLayout {
    std::string name;  ///< The file's, for messages.
    glm::ivec2 size{0, 0};
    int channels = 1;
    SampleCoding coding;
    const char* unit = "";
    Georeference place;
    bool south_first = false;                  ///< The order of a RAW file's rows.
    std::function<void()> check_stop = [] {};  ///< For a writer whose rows may take long.
};

/// Takes a picture row by row from the north. Its file and its layout must outlive it.
class PictureWriter {
public:
    virtual ~PictureWriter() = default;

    /// Floats or whole codes, pixel by pixel.
    virtual void write_row(int row, std::span<const float> stored) = 0;
    /// After the last row. The file is then ready to commit.
    virtual void finish() {}
};

std::unique_ptr<PictureWriter> exr_writer(OutputFile& file, const PictureLayout& layout);
std::unique_ptr<PictureWriter> geotiff_writer(OutputFile& file, const PictureLayout& layout);
std::unique_ptr<PictureWriter> png_writer(OutputFile& file, const PictureLayout& layout);
std::unique_ptr<PictureWriter> raw_writer(OutputFile& file, const PictureLayout& layout);

}  // namespace talus::exports
