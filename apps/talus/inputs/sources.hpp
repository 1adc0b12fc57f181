#pragma once

// From inputs and flags to the heights that a world is built from.

#include "talus/bake.hpp"
#include "talus/import.hpp"

namespace talus::tool {

/// Throws in a build that has no GDAL.
std::unique_ptr<ImportSource> open_heightmaps(const std::vector<std::filesystem::path>& paths,
                                              const ImportSettings& settings,
                                              const ProgressCallback& progress);

/// For a source that has been read to its end.
std::vector<std::string> import_notes(const ImportSource& source, std::uint64_t hole_count,
                                      std::uint64_t filled_count);

/// A world's heights under --spacing or --extent. Null if neither is given.
std::unique_ptr<HeightSource> with_given_spacing(const World& world, const ImportSettings& settings);

}  // namespace talus::tool
