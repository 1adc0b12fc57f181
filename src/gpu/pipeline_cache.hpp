#pragma once

// The bytes of a pipeline cache that a host keeps: a driver's blobs by key, under a checksum, since drivers
// do not survive a damaged blob.

#include <cstddef>
#include <cstdint>
#include <map>
#include <span>
#include <vector>

namespace talus::gpu {

using CachedBlobs = std::map<std::uint64_t, std::vector<std::byte>>;

std::vector<std::byte> pack_cache(const CachedBlobs& blobs);
/// Whether they start as what that writes, though the rest may be damaged.
bool has_cache_mark(std::span<const std::byte> bytes);
/// Empty for anything that `pack_cache` did not write. That only costs the time to compile again.
CachedBlobs unpack_cache(std::span<const std::byte> bytes);

}  // namespace talus::gpu
