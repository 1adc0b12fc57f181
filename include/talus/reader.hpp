#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <stop_token>
#include <string>

#include "talus/result.hpp"

namespace talus {

/// How a source likes to be read. The defaults suit a local disk.
struct ReadHints {
    int concurrent_reads = 0;  ///< For loading in the background, up to 64; 0 for a share of the cores.
    /// Tiles that are this near to each other are fetched in one read, with the bytes between them.
    std::uint64_t max_gap_bytes = 0;
    std::uint64_t max_merged_bytes = std::uint64_t{256} << 10;
};

/// The bytes of a `.talus` file, from wherever the host keeps them: an archive, a pack, a network.
/// Several threads call it at once. Talus checks whatever it returns against the file's checksums.
class Reader {
public:
    virtual ~Reader() = default;

    /// For messages.
    virtual std::string name() const = 0;
    virtual std::uint64_t size_bytes() const = 0;
    virtual ReadHints hints() const { return {}; }

    /// Fills all of `bytes`, which lie within the size, or says why not. It may block, but should give up
    /// soon after `stop` is requested: closing a world waits for it.
    [[nodiscard]] virtual Result<> read(std::uint64_t offset_bytes, std::span<std::byte> bytes,
                                        const std::stop_token& stop) const = 0;
};

}  // namespace talus
