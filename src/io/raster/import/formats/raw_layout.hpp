#pragma once

#include <gdal.h>

#include "io/raster/import/files/source_files.hpp"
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

/// A warning, if the samples are far smoother in the other order. Fails if only that one gives heights.
std::optional<std::string> check_byte_order(const SourceFile& file, RawType type, ByteOrder order);

}  // namespace talus
