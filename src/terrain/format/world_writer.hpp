#pragma once

#include <functional>

#include "core/jobs.hpp"
#include "terrain/format/file_format.hpp"
#include "terrain/format/world_file.hpp"

namespace talus {

/// Puts bytes at an offset of the file that is being made. It may throw.
using WriteAt = std::function<void(std::uint64_t offset_bytes, std::span<const std::byte> bytes)>;

/// A chunk for each channel; an empty one where the tile has none.
using EncodedTile = std::array<std::vector<std::byte>, file_format::known_channels>;

/// Lays out a .talus file: tiles in the order in which they come, and at last the header, the directory and
/// the count of holes, in the room that was left for them.
class WorldWriter {
public:
    /// Writes the attachments: the georeference, one at a time those of the appearance and the decals, and
    /// the provenance.
    WorldWriter(const Jobs& jobs, const TileLayout& layout, WriteAt write_at,
                const std::optional<Georeference>& place = {}, const AttachmentSource* appearance = nullptr,
                const AttachmentSource* decals = nullptr, const Provenance& provenance = {});

    /// Calls `encode` on all cores. The tiles are written meanwhile; a later call tells if that failed.
    void write_tiles(std::span<const TileKey> keys, const std::function<EncodedTile(TileKey)>& encode);
    void finish(const WorldIndex& index);

private:
    file_format::Chunk append(std::span<const std::byte> bytes);
    void append(TileKey key, const EncodedTile& tile);

    Jobs jobs_;
    TileLayout layout_;
    WriteAt write_at_;
    std::vector<file_format::Chunk> chunks_;
    std::vector<file_format::AttachmentEntry> attachments_;
    std::uint64_t end_bytes_;
    std::uint64_t hole_count_offset_ = 0;
    Task writing_;  // Last, so that its destructor waits before the rest go.
};

class OutputFile;
WriteAt write_to(OutputFile& file);

}  // namespace talus
