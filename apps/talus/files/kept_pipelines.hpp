#pragma once

// The file of --pipeline-cache. Without that flag, these do nothing.

#include "options.hpp"

namespace talus::tool {

/// Empty if there is no file yet. Throws a UsageError for any other kind of file, which would be lost.
std::vector<std::byte> read_kept_pipelines(const Options& options);

/// Once the results are out. They stand without it, so a failure is only a warning.
void keep_pipelines(const BasicOffscreen& offscreen, const Options& options);

}  // namespace talus::tool
