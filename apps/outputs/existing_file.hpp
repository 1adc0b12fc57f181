#pragma once

// What a file holds that an output would replace. Its bytes tell, not its name.

#include <cstdint>
#include <filesystem>

namespace talus::outputs {

enum class Format : std::uint8_t { other, world, tiff, exr, png, pfm, statistics };

Format format_of(const std::filesystem::path& file);

/// Whether a PNG is grey, in one channel or in three, or has 16 bits. True too if it cannot be decoded.
bool may_hold_heights(const std::filesystem::path& png);

}  // namespace talus::outputs
