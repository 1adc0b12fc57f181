#pragma once

#include <span>
#include <string>
#include <vector>

#include "talus/height_source.hpp"

namespace talus {

/// What the pieces of a mosaic may cover once a warped VRT has moved them, erring on the large side. Voids
/// that reach the rest belong to a gap. `transformer_xml` is the VRT's own. Keep a `GdalMessages` while
/// calling it.
std::vector<SampleRect> warped_coverage(const std::string& transformer_xml,
                                        std::span<const SampleRect> pieces, glm::ivec2 vrt_size);

}  // namespace talus
