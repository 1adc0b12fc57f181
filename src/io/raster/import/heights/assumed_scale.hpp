#pragma once

#include "io/raster/import/heights/height_coding.hpp"
#include "terrain/model/row_passes.hpp"

namespace talus {

/// For a picture, which says nothing of its scale: adds a spacing, and a height range if the values cannot be
/// metres, so that slopes are natural. That takes a pass over `rows`, which are coded under `settings`.
ImportSettings with_assumed_scale(const RasterFacts& facts, ImportSettings settings, const Rows& rows,
                                  const ProgressCallback& progress, std::vector<std::string>& notes);

/// Fails for heights that no world can hold. A world would too, but knows neither the file nor the flags.
void check_heights_fit(const std::string& name, HeightRange heights, std::optional<ColourEncoding> encoding);

/// Only a note, because other planets have such heights.
void note_unearthly_heights(const std::string& name, HeightRange heights,
                            std::optional<ColourEncoding> encoding, std::vector<std::string>& notes);

}  // namespace talus
