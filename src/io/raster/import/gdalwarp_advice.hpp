#pragma once

#include "io/raster/import/placement.hpp"

namespace talus {

/// Text as one word of a POSIX shell's command line.
std::string shell_quoted(std::string_view text);

/// Refuses a map that is rotated or too wide, with a `gdalwarp` command that mends it at the message's end.
/// `void_marker` is a sample value that the file does not declare, and that must not be blended with heights.
[[noreturn]] void fail_not_flat(const RasterFacts& facts, const Placement& placement,
                                std::optional<double> void_marker);

}  // namespace talus
