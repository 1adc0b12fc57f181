#pragma once

// A terrain is named by a path or by a URL. These tell them apart in every build, with or without libcurl.

#include <filesystem>

namespace talus {

/// Whether it starts with a scheme and "://".
bool is_url(const std::filesystem::path& location);

/// The last part of a path, or of a URL's path: never its password, query or fragment. For titles, and for
/// naming outputs.
std::filesystem::path file_name_of(const std::filesystem::path& location);

}  // namespace talus
