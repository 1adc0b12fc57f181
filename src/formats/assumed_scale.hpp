#pragma once

#include "formats/raster.hpp"
#include "world/row_passes.hpp"

namespace talus {

struct GivenScale {
    std::optional<glm::dvec2> spacing_m;
    bool has_height_range = false;
};

/// For a picture, which says nothing of its scale: whatever is not given is chosen to make natural slopes.
/// That takes a pass over the rows.
void assume_scale(const Raster& raster, const Rows& rows, const GivenScale& given,
                  const ProgressCallback& progress, SourceInfo& info, std::vector<std::string>& notes);

}  // namespace talus
