#pragma once

#include <cstring>
#include <span>
#include <vector>

#include "talus/height_grid.hpp"
#include "terrain/format/file_format.hpp"

namespace talus::fuzz {

/// What to do with an input. It is kept in place of the header's checksum, so that any `.talus` file is a
/// seed.
struct Plan {
    std::uint32_t tile;           ///< The one to decode. All of them would make each run slow.
    std::uint8_t keep_checksums;  ///< If odd, only the header's is repaired.
    std::uint8_t overstate_size;  ///< If odd, the reader claims the size in the header, as a server might.
    std::uint16_t sample;         ///< Where in the tile to ask for a height.
};
static_assert(sizeof(Plan) == sizeof(file_format::Header::header_checksum));

/// The bytes of a file that may be wrong in any way, and the places of its parts as its header claims them.
struct Specimen {
    static constexpr std::size_t plan_offset = offsetof(file_format::Header, header_checksum);

    std::vector<std::byte> bytes;

    explicit Specimen(std::span<const std::byte> input) : bytes(input.begin(), input.end()) {}

    /// Empty unless all of it is there.
    std::span<std::byte> part(std::uint64_t offset, std::uint64_t size_bytes) {
        if (offset > bytes.size() || size_bytes > bytes.size() - offset) return {};
        return std::span(bytes).subspan(offset, size_bytes);
    }

    template <class Record>
    Record get(std::uint64_t offset) {
        Record record{};
        if (const auto at = part(offset, sizeof record); !at.empty())
            std::memcpy(&record, at.data(), at.size());
        return record;
    }

    template <class Record>
    void put(std::uint64_t offset, const Record& record) {
        if (const auto at = part(offset, sizeof record); !at.empty())
            std::memcpy(at.data(), &record, at.size());
    }
};

/// Empty where the header gives no layout, or the file lacks the directory.
struct Directory {
    std::uint64_t offset = 0;
    std::uint64_t size_bytes = 0;
    std::uint64_t tile_count = 0;
    std::uint64_t entry_count = 0;  ///< Of the tiles, and then of the attachments.
    std::uint64_t tile_entry_count = 0;

    explicit Directory(Specimen& file) {
        const auto header = file.get<file_format::Header>(0);
        if (std::min(header.width, header.height) < 2 ||
            std::max(header.width, header.height) > max_side_samples)
            return;
        const std::uint64_t tiles = TileLayout({header.width, header.height}).tile_count();
        const std::uint64_t entries = tiles * header.channel_count;
        offset = header.directory_offset;
        size_bytes = file.part(offset, tiles * sizeof(TileSummary) + entries * sizeof(file_format::Chunk) +
                                           header.attachment_count * sizeof(file_format::AttachmentEntry))
                         .size();
        if (size_bytes == 0) return;
        tile_count = tiles;
        tile_entry_count = entries;
        entry_count = entries + header.attachment_count;
    }

    std::uint64_t entry_offset(std::uint64_t entry) const {
        const std::uint64_t keys = std::max(entry + 1, tile_entry_count) - tile_entry_count;
        return offset + tile_count * sizeof(TileSummary) + entry * sizeof(file_format::Chunk) +
               keys * sizeof(file_format::AttachmentKey);
    }
};

}  // namespace talus::fuzz
