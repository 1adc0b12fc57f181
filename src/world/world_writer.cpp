#include "world/world_writer.hpp"

#include "base/failure.hpp"
#include "base/parallel.hpp"
#include "talus/output_file.hpp"

namespace talus {

using namespace file_format;

WorldWriter::WorldWriter(const TileLayout& layout, WriteAt write_at)
    : layout_(layout),
      write_at_(std::move(write_at)),
      chunks_(std::size_t{known_channels} * layout.tile_count()),
      end_bytes_(sizeof(Header) + layout.tile_count() * sizeof(TileSummary) +
                 chunks_.size() * sizeof(Chunk)) {}

void WorldWriter::write_tiles(std::span<const TileKey> keys,
                              const std::function<EncodedTile(TileKey)>& encode) {
    if (keys.empty()) return;
    std::vector<EncodedTile> tiles(keys.size());
    parallel_for(static_cast<int>(keys.size()), [&](int i) { tiles[i] = encode(keys[i]); });
    if (written_.valid()) written_.get();
    written_ = std::async(std::launch::async, [this, own_keys = std::vector(keys.begin(), keys.end()),
                                               own_tiles = std::move(tiles)]() mutable {
        for (std::size_t i = 0; i < own_keys.size(); ++i)
            append(own_keys[i], std::exchange(own_tiles[i], {}));
    });
}

void WorldWriter::append(TileKey key, const EncodedTile& tile) {
    for (int channel = 0; channel < known_channels; ++channel) {
        const std::vector<std::byte>& bytes = tile[channel];
        if (bytes.empty()) continue;
        chunks_[channel * layout_.tile_count() + layout_.index(key)] = {end_bytes_, bytes.size(),
                                                                        checksum(bytes)};
        write_at_(end_bytes_, bytes);
        end_bytes_ += bytes.size();
    }
}

void WorldWriter::finish(const WorldIndex& index) {
    if (written_.valid()) written_.get();
    const auto summary_bytes = std::as_bytes(std::span(index.summaries));
    const auto chunk_bytes = std::as_bytes(std::span(chunks_));
    std::vector<std::byte> directory(summary_bytes.size() + chunk_bytes.size());
    std::ranges::copy(chunk_bytes, std::ranges::copy(summary_bytes, directory.begin()).out);
    Header header{.magic = magic,
                  .version = version,
                  .channel_count = known_channels,
                  .width = index.shape.width,
                  .height = index.shape.height,
                  .spacing_m = {index.shape.spacing_m.x, index.shape.spacing_m.y},
                  .offset_m = index.offset_m,
                  .step_m = index.step_m,
                  .void_count = index.void_count,
                  .file_bytes = end_bytes_,
                  .directory_offset = sizeof(Header),
                  .directory_checksum = checksum(directory),
                  .origin_m = {index.origin_m.x, index.origin_m.y, index.origin_m.z}};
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
