#pragma once

// Where a file has no no-data, it holds the ground that is stored under each hole, and a mask says where
// those are.

#include "io/raster/export/area.hpp"
#include "talus/output_file.hpp"

namespace talus::exports {

/// 16-bit RAW has none, and the editors heed none.
inline bool has_no_data(FileKind kind, const ExportSettings& settings) {
    return kind != FileKind::raw16 && !settings.editor;
}

/// Empty if this export has no mask.
std::filesystem::path hole_mask_path(const WorldInfo& info, const std::filesystem::path& path,
                                     const ExportSettings& settings);

/// An 8-bit PNG, north at the top, for the heights that `exported` describes.
void write_hole_mask(const Job& job, OutputFile& file, Exported& exported);

}  // namespace talus::exports
