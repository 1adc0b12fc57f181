#include "terrain/format/world_writer.hpp"

#include "core/failure.hpp"
#include "talus/output_file.hpp"

namespace talus {

using namespace file_format;

WorldWriter::WorldWriter(const Jobs& jobs, const TileLayout& layout, WriteAt write_at,
                         const std::optional<Georeference>& place, const AttachmentSource* appearance,
                         const AttachmentSource* decals, const Provenance& provenance)
    : jobs_(jobs),
      layout_(layout),
      write_at_(std::move(write_at)),
      chunks_(std::size_t{known_channels} * layout.tile_count()),
      end_bytes_(sizeof(Header) + layout.tile_count() * sizeof(TileSummary) + chunks_.size() * sizeof(Chunk)),
      writing_(jobs, JobKind::blocking) {
    if (place && !makes_sense(*place))
        fail("the georeference needs finite numbers, steps other than 0, and a system of at most {} bytes",
             max_crs_bytes);
    if (!makes_sense(provenance))
        fail("a provenance has a command with no null character, and texts of at most {} bytes",
             max_provenance_text_bytes);
    std::vector<AttachmentKey> keys =
        appearance ? appearance->attachment_keys() : std::vector<AttachmentKey>();
    // An appearance may be another world's whole file.
    std::erase_if(
        keys, [](AttachmentKey key) { return key.kind <= Kind::georeference || key.kind >= Kind::decals; });
    if (decals) std::ranges::copy(decals->attachment_keys(), std::back_inserter(keys));
    std::ranges::sort(keys);
    constexpr std::size_t own_attachments = 3;
    if (keys.size() + own_attachments > max_attachments)
        fail("the world's maps and paint take {} pages, and a file holds up to {}", keys.size(),
             max_attachments - own_attachments);
    const bool has_provenance = provenance != Provenance();
    end_bytes_ += (keys.size() + 1 + (place ? 1 : 0) + (has_provenance ? 1 : 0)) * sizeof(AttachmentEntry);
    hole_count_offset_ = std::exchange(end_bytes_, end_bytes_ + sizeof(WorldIndex::hole_count));
    if (place) attachments_.push_back({{Kind::georeference}, append(encode_georeference(*place))});
    for (const AttachmentKey key : keys)
        if (const auto bytes = (key.kind >= Kind::decals ? decals : appearance)->read_attachment(key, {}))
            attachments_.push_back({key, append(*bytes)});
    if (has_provenance) attachments_.push_back({{Kind::provenance}, append(encode_provenance(provenance))});
}

void WorldWriter::write_tiles(std::span<const TileKey> keys,
                              const std::function<EncodedTile(TileKey)>& encode) {
    if (keys.empty()) return;
    std::vector<EncodedTile> tiles(keys.size());
    parallel_for(jobs_, static_cast<int>(keys.size()), [&](int i) { tiles[i] = encode(keys[i]); });
    writing_.start(
        [this, own_keys = std::vector(keys.begin(), keys.end()), own_tiles = std::move(tiles)]() mutable {
            for (std::size_t i = 0; i < own_keys.size(); ++i)
                append(own_keys[i], std::exchange(own_tiles[i], {}));
        });
}

Chunk WorldWriter::append(std::span<const std::byte> bytes) {
    const Chunk chunk{end_bytes_, bytes.size(), checksum(bytes)};
    write_at_(end_bytes_, bytes);
    end_bytes_ += bytes.size();
    return chunk;
}

void WorldWriter::append(TileKey key, const EncodedTile& tile) {
    for (int channel = 0; channel < known_channels; ++channel)
        if (!tile[channel].empty())
            chunks_[channel * layout_.tile_count() + layout_.index(key)] = append(tile[channel]);
}

void WorldWriter::finish(const WorldIndex& index) {
    writing_.wait();
    const auto hole_count = std::as_bytes(std::span(&index.hole_count, 1));
    write_at_(hole_count_offset_, hole_count);
    attachments_.push_back(
        {{Kind::hole_count}, {hole_count_offset_, hole_count.size(), checksum(hole_count)}});
    std::ranges::sort(attachments_, {}, &AttachmentEntry::key);

    std::vector<std::byte> directory;
    for (const auto part : {std::as_bytes(std::span(index.summaries)), std::as_bytes(std::span(chunks_)),
                            std::as_bytes(std::span(attachments_))})
        directory.insert(directory.end(), part.begin(), part.end());
    Header header{
        .magic = magic,
        .version = version,
        .channel_count = known_channels,
        .width = index.shape.width,
        .height = index.shape.height,
        .spacing_m = {index.shape.spacing_m.x, index.shape.spacing_m.y},
        .offset_m = index.offset_m,
        .step_m = index.step_m,
        .void_count = index.hole_count + index.filled_count,
        .file_bytes = end_bytes_,
        .directory_offset = sizeof(Header),
        .directory_checksum = checksum(directory),
        .origin_m = {index.origin_m.x, index.origin_m.y, index.origin_m.z},
        .attachment_count = static_cast<std::uint32_t>(attachments_.size()),
        .flags = (index.hole_count > 0 ? voids_are_holes_flag : 0) | (index.has_edits ? has_edits_flag : 0)};
    header.header_checksum = checksum(header);
    write_at_(0, std::as_bytes(std::span(&header, 1)));
    write_at_(sizeof header, directory);
}

WriteAt write_to(OutputFile& file) {
    return [&file](std::uint64_t offset_bytes, std::span<const std::byte> bytes) {
        value_or_fail(file.seek(offset_bytes));
        value_or_fail(file.write(bytes));
    };
}

}  // namespace talus
