#pragma once

// What a file holds that an output would replace. Its bytes tell where they can, and else its name.

#include <cstdint>
#include <filesystem>

namespace talus::outputs {

enum class Format : std::uint8_t { other, world, tiff, exr, png, pfm, statistics, navmesh };

Format format_of(const std::filesystem::path& file);

bool may_hold_heights(const std::filesystem::path& file);

}  // namespace talus::outputs
