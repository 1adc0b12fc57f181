#pragma once

#include <cstdint>
#include <filesystem>

namespace talus::exports {

enum class FileKind : std::uint8_t { geotiff, png, raw16, raw32, exr, mesh };

/// By its extension. Fails for an unknown one.
FileKind kind_of(const std::filesystem::path& path);

inline bool is_raw(FileKind kind) {
    return kind == FileKind::raw16 || kind == FileKind::raw32;
}

}  // namespace talus::exports
