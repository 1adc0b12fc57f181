#pragma once

#include "io/raster/import/raster.hpp"
#include "io/raster/import/source_files.hpp"
#include "talus/import.hpp"

namespace talus {

/// One file, with the reader that suits it.
std::unique_ptr<Raster> open_raster(const SourceFile& file, const ImportSettings& settings);

/// All that the paths name, as one raster. Keep a `GdalMessages` while calling it.
std::unique_ptr<Raster> open_map(const std::vector<std::filesystem::path>& paths,
                                 const ImportSettings& settings, const ProgressCallback& progress,
                                 std::vector<std::string>& notes);

}  // namespace talus
