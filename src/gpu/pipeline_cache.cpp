#include "gpu/pipeline_cache.hpp"

#include <cstring>
#include <optional>

#include "core/checksum.hpp"

namespace talus::gpu {
namespace {

/// It follows the checksum, and spells "TalusPSO".
constexpr std::uint64_t cache_mark = 0x4f53'5073'756c'6154;

void append_word(std::vector<std::byte>& bytes, std::uint64_t word) {
    bytes.resize(bytes.size() + sizeof word);
    std::memcpy(&bytes[bytes.size() - sizeof word], &word, sizeof word);
}

std::optional<std::uint64_t> take_word(std::span<const std::byte>& bytes) {
    std::uint64_t word = 0;
    if (bytes.size() < sizeof word) return std::nullopt;
    std::memcpy(&word, bytes.data(), sizeof word);
    bytes = bytes.subspan(sizeof word);
    return word;
}

}  // namespace

std::vector<std::byte> pack_cache(const CachedBlobs& blobs) {
    std::vector<std::byte> bytes(sizeof(std::uint64_t));
    append_word(bytes, cache_mark);
    for (const auto& [key, blob] : blobs) {
        append_word(bytes, key);
        append_word(bytes, blob.size());
        bytes.insert(bytes.end(), blob.begin(), blob.end());
    }
    const std::uint64_t sum = checksum(std::span(bytes).subspan(sizeof sum));
    std::memcpy(bytes.data(), &sum, sizeof sum);
    return bytes;
}

bool has_cache_mark(std::span<const std::byte> bytes) {
    return take_word(bytes) && take_word(bytes) == cache_mark;
}

CachedBlobs unpack_cache(std::span<const std::byte> bytes) {
    const std::optional<std::uint64_t> sum = take_word(bytes);
    if (sum != checksum(bytes) || take_word(bytes) != cache_mark) return {};
    CachedBlobs blobs;
    while (const std::optional<std::uint64_t> key = take_word(bytes)) {
        const std::optional<std::uint64_t> size_bytes = take_word(bytes);
        if (!size_bytes || *size_bytes > bytes.size()) return {};
        const std::span<const std::byte> blob = bytes.first(*size_bytes);
        blobs[*key].assign(blob.begin(), blob.end());
        bytes = bytes.subspan(blob.size());
    }
    return blobs;
}

}  // namespace talus::gpu
