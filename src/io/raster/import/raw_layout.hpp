#pragma once

#include <gdal.h>

#include "io/raster/import/source_files.hpp"
#include "talus/import.hpp"

namespace talus {

struct RawFormat {
    const char* name;
    GDALDataType type;
    int bytes;
};

RawFormat raw_format(RawType type);

struct RawLayout {
    RawType type;
    glm::ivec2 size;
};

/// The given size, or else a square. Fails if the file's samples speak for another layout, or leave it open.
RawLayout find_raw_layout(const SourceFile& file, const ImportSettings& settings);

}  // namespace talus
