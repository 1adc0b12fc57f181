#pragma once

// The fixed records of a .talus file, as docs/reference/file-format.md describes them.

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "core/checksum.hpp"
#include "talus/georeference.hpp"
#include "talus/provenance.hpp"
#include "terrain/model/tile.hpp"
#include "terrain/model/tile_layout.hpp"

namespace talus::file_format {

static_assert(std::endian::native == std::endian::little,
              "records are copied to and from the file as they are");

/// The line ends and the high bit show up a copy made in text mode.
inline constexpr std::array<char, 8> magic{'\x89', 'T', 'A', 'L', 'U', 'S', '\r', '\n'};
inline constexpr std::uint32_t oldest_version = 1;
inline constexpr std::uint32_t version = 3;

inline constexpr int heights_channel = 0;
inline constexpr int smoothed_channel = 1;
inline constexpr int known_channels = 2;
inline constexpr std::uint32_t max_channels = 16;
inline constexpr std::uint64_t max_chunk_bytes = 1 << 20;
inline constexpr std::uint32_t max_attachments = 1 << 20;
inline constexpr std::uint64_t max_attachment_bytes = 128 << 20;
inline constexpr std::uint32_t voids_are_holes_flag = 1;
inline constexpr std::uint32_t has_edits_flag = 2;

struct Header {
    std::array<char, 8> magic;
    std::uint32_t version;
    std::uint32_t channel_count;
    std::int32_t width;
    std::int32_t height;
    std::array<double, 2> spacing_m;
    double offset_m;
    double step_m;
    std::uint64_t void_count;
    std::uint64_t file_bytes;
    std::uint64_t directory_offset;
    std::uint64_t directory_checksum;
    std::array<double, 3> origin_m;
    std::uint32_t attachment_count;
    std::uint32_t flags;
    std::uint64_t header_checksum;  ///< Of the bytes before it.
};
static_assert(sizeof(Header) == 128);

struct Chunk {
    std::uint64_t offset = 0;
    std::uint64_t size_bytes = 0;  ///< 0 where the tile has no such channel.
    std::uint64_t checksum = 0;
};
static_assert(sizeof(Chunk) == 24 && sizeof(TileSummary) == 24);

/// Data that belongs to the world as a whole. A reader skips the kinds that it does not know.
// NOLINTNEXTLINE(performance-enum-size): it is stored.
enum class Kind : std::uint32_t {
    georeference = 1,
    look,
    materials,
    texture,
    displacement,
    page,
    decals,
    provenance,
    hole_count,
    hidden_paint
};

struct AttachmentKey {
    Kind kind{};
    std::uint32_t index = 0;  ///< Among those of its kind.

    auto operator<=>(const AttachmentKey&) const = default;
};

inline AttachmentKey decals_key(int plane, int tile_index) {
    return {Kind::decals, static_cast<std::uint32_t>(plane << 24 | tile_index)};
}

/// The directory lists them in the order of their keys.
struct AttachmentEntry {
    AttachmentKey key;
    Chunk chunk;
};
static_assert(sizeof(AttachmentEntry) == 32);

using talus::checksum;
std::uint64_t checksum(const Header& header);

/// The samples of a tile and its border that are on the map, in the tile's coordinates.
struct StoredSamples {
    StoredSamples(const TileLayout& layout, TileKey key);

    glm::ivec2 first;
    glm::ivec2 size;
};
glm::ivec2 stored_patches(const TileLayout& layout, TileKey key);
glm::ivec2 stored_cells(const TileLayout& layout, TileKey key);

/// A chunk holds only those samples and patches. Unless they are all 0 it ends with a grid of flags: of
/// its samples at level 0, and of the cells that are holes above. Decoding says whether the chunk made sense.
std::vector<std::byte> encode_heights(int level, Grid<std::int32_t> samples,
                                      const Grid<shader::PatchRecord>& patches,
                                      const Grid<std::uint8_t>& flags);
std::vector<std::byte> encode_smoothed(Grid<std::int32_t> samples, const Grid<std::uint8_t>& holes);
[[nodiscard]] bool decode_heights(const TileLayout& layout, TileKey key, std::span<const std::byte> chunk,
                                  HeightTile& tile);
[[nodiscard]] bool decode_smoothed(const TileLayout& layout, TileKey key, std::span<const std::byte> chunk,
                                   SampleTile& tile, HoleCells& holes);

/// Whether a file can hold it.
bool makes_sense(const Georeference& place);
std::vector<std::byte> encode_georeference(const Georeference& place);
std::optional<Georeference> decode_georeference(std::span<const std::byte> bytes);

bool makes_sense(const Provenance& provenance);
std::vector<std::byte> encode_provenance(const Provenance& provenance);
std::optional<Provenance> decode_provenance(std::span<const std::byte> bytes);

}  // namespace talus::file_format
