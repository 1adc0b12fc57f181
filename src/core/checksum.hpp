#pragma once

// The one hash of bytes: 64-bit XXH3. Stored files hold its values.

#include <cstddef>
#include <cstdint>
#include <span>

namespace talus {

class InputFile;

std::uint64_t checksum(std::span<const std::byte> bytes, std::uint64_t seed = 0);

/// Of a file's first bytes, which it reads in pieces.
std::uint64_t checksum(const InputFile& file, std::uint64_t count_bytes);

}  // namespace talus
