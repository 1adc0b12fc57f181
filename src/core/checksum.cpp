#include "core/checksum.hpp"

#include <algorithm>
#include <vector>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "core/input_file.hpp"

namespace talus {

std::uint64_t checksum(std::span<const std::byte> bytes, std::uint64_t seed) {
    return XXH3_64bits_withSeed(bytes.data(), bytes.size(), seed);
}

std::uint64_t checksum(const InputFile& file, std::uint64_t count_bytes) {
    std::vector<std::byte> buffer(std::min<std::uint64_t>(count_bytes, 1 << 20));
    XXH3_state_t state{};
    XXH3_64bits_reset(&state);
    for (std::uint64_t offset = 0; offset < count_bytes; offset += buffer.size()) {
        const auto piece =
            std::span(buffer).first(std::min<std::uint64_t>(buffer.size(), count_bytes - offset));
        file.read(offset, piece);
        XXH3_64bits_update(&state, piece.data(), piece.size());
    }
    return XXH3_64bits_digest(&state);
}

}  // namespace talus
