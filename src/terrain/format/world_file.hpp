#pragma once

#include <memory>
#include <vector>

#include <glm/vec3.hpp>

#include "core/jobs.hpp"
#include "talus/reader.hpp"
#include "talus/world_info.hpp"
#include "terrain/format/appearance_records.hpp"
#include "terrain/format/attachments.hpp"

namespace talus {

/// What is known of a world before any tile is read.
struct WorldIndex {
    GridShape shape;
    double offset_m = 0;
    double step_m = 1;
    std::uint64_t hole_count = 0;
    std::uint64_t filled_count = 0;
    std::vector<TileSummary> summaries;  ///< By tile index.
    glm::dvec3 origin_m{0, 0, 0};
    std::optional<Georeference> georeference;
    bool has_edits = false;
};

struct ByteRange {
    std::uint64_t begin = 0;
    std::uint64_t end = 0;

    std::uint64_t size() const { return end - begin; }
    ByteRange joined(ByteRange other) const {
        return {std::min(begin, other.begin), std::max(end, other.end)};
    }
    /// Whether one read should fetch both.
    bool merges_with(ByteRange other, const ReadHints& hints) const {
        const std::uint64_t joined_bytes = joined(other).size();
        return joined_bytes <= std::max(hints.max_merged_bytes, size()) &&
               joined_bytes - std::min(joined_bytes, size() + other.size()) <= hints.max_gap_bytes;
    }
};

/// A stretch of a file that holds the chunks of several tiles.
struct Fetched {
    std::uint64_t offset = 0;
    std::vector<std::byte> bytes;
};

/// A .talus file that is open: its header and directory, which are checked, and the way to its chunks. Any
/// thread may call it.
class WorldFile final : public AttachmentSource {
public:
    explicit WorldFile(std::shared_ptr<const Reader> reader);

    const WorldIndex& index() const { return index_; }
    int format_version() const { return static_cast<int>(header_.version); }
    const std::vector<PaintName>& hidden_paint() const { return hidden_paint_; }
    const TileLayout& layout() const { return layout_; }
    ReadHints hints() const { return file_->hints(); }

    ByteRange range_of(TileKey key, int channel) const;
    Fetched fetch(ByteRange range, const std::stop_token& stop = {}) const;
    /// These two fail if the chunk, which must be among the fetched bytes, is corrupt.
    void decode_heights(TileKey key, const Fetched& fetched, HeightTile& tile) const;
    /// Low-pass heights, for levels above 0. Every second sample aliases, so normals come from these.
    void decode_smoothed(TileKey key, const Fetched& fetched, SampleTile& tile, HoleCells& holes) const;

    bool has_decals(int plane, TileKey key) const;
    /// Zeros, where it has none.
    void read_decals(int plane, TileKey key, const std::stop_token& stop, Page& page) const;

    std::string name() const override { return file_->name(); }
    std::vector<file_format::AttachmentKey> attachment_keys() const override;
    std::optional<std::vector<std::byte>> read_attachment(file_format::AttachmentKey key,
                                                          const std::stop_token& stop) const override;

    Provenance read_provenance() const;

    /// Fails if any stored byte is wrong.
    void verify(const Jobs& jobs) const;

private:
    void read_counts();
    bool ends_in_file(std::uint64_t offset, std::uint64_t size_bytes) const;
    bool entries_make_sense(int index) const;
    bool attachments_make_sense() const;
    bool is_within_world(const SampleTile& samples) const;
    [[noreturn]] void fail_tile(TileKey key) const;
    const file_format::Chunk& chunk_of(TileKey key, int channel) const;
    std::span<const std::byte> checked_chunk(TileKey key, int channel, const Fetched& fetched) const;

    std::shared_ptr<const Reader> file_;
    file_format::Header header_;
    TileLayout layout_;
    WorldIndex index_;
    std::vector<PaintName> hidden_paint_;
    std::vector<file_format::Chunk> chunks_;
    std::vector<file_format::AttachmentEntry> attachments_;
};

}  // namespace talus
