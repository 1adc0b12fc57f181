// Blind changes mostly land in zstd frames and stop there. These aim at the header, at the directory, at
// what a frame holds, and at the attachments that are not compressed.

#include <random>

#include <zstd.h>

#include "specimen.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t max_size);

namespace talus::fuzz {
namespace {

/// Changes the first `size` bytes, and returns how many there are then.
std::size_t mutate(std::span<std::byte> room, std::size_t size) {
    return room.empty() ? 0
                        : LLVMFuzzerMutate(reinterpret_cast<std::uint8_t*>(room.data()), size, room.size());
}

void mutate_in_place(std::span<std::byte> part) {
    mutate(part, part.size());
}

/// The changed chunk goes to the file's end, as it may have grown.
void mutate_inside_chunk(Specimen& file, const Directory& directory, std::uint64_t entry) {
    const auto chunk = file.get<file_format::Chunk>(directory.entry_offset(entry));
    const std::span<std::byte> frame = file.part(chunk.offset, chunk.size_bytes);
    std::vector<std::byte> grids(std::size_t{320} << 10);  // A page of decals fits.
    std::size_t size = ZSTD_decompress(grids.data(), grids.size(), frame.data(), frame.size());
    const std::size_t offset = file.bytes.size();
    if (ZSTD_isError(size) != 0) {
        size = std::min(frame.size(), grids.size());
        std::ranges::copy(frame.first(size), grids.begin());
        grids.resize(mutate(std::span(grids).first(std::min(size + 256, grids.size())), size));
        file.bytes.insert(file.bytes.end(), grids.begin(), grids.end());
    } else {
        size = mutate(grids, size);
        file.bytes.resize(offset + ZSTD_compressBound(size));
        size = ZSTD_compress(&file.bytes[offset], file.bytes.size() - offset, grids.data(), size, 1);
        file.bytes.resize(offset + (ZSTD_isError(size) != 0 ? 0 : size));
    }
    file.put(directory.entry_offset(entry), file_format::Chunk{offset, file.bytes.size() - offset});
    file.put<std::uint64_t>(offsetof(file_format::Header, file_bytes), file.bytes.size());
    const std::uint64_t tile = entry < directory.tile_entry_count ? entry % directory.tile_count : 0;
    file.put(Specimen::plan_offset, Plan{.tile = static_cast<std::uint32_t>(tile)});
}

std::size_t mutate_specimen(std::span<std::byte> room, std::size_t size, unsigned seed) {
    std::mt19937 random(seed);
    Specimen file(room.first(size));
    const Directory directory(file);
    const auto aim = random() % 4;
    if (aim == 0 || directory.entry_count == 0) return mutate(room, size);
    if (aim == 1) mutate_in_place(file.part(8 * (random() % (sizeof(file_format::Header) / 8)), 8));
    if (aim == 2) mutate_in_place(file.part(directory.offset, directory.size_bytes));
    if (aim == 3) mutate_inside_chunk(file, directory, random() % directory.entry_count);
    if (file.bytes.size() > room.size()) return mutate(room, size);
    std::ranges::copy(file.bytes, room.begin());
    return file.bytes.size();
}

}  // namespace
}  // namespace talus::fuzz

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t max_size,
                                               unsigned seed) {
    return talus::fuzz::mutate_specimen(std::as_writable_bytes(std::span(data, max_size)), size, seed);
}
