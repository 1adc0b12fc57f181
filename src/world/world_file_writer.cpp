#include "base/failure.hpp"
#include "base/parallel.hpp"
#include "talus/output_file.hpp"
#include "world/file_format.hpp"
#include "world/world_file.hpp"

namespace talus {
namespace {

using namespace file_format;

using EncodedTile = std::array<std::vector<std::byte>, known_channels>;

/// Enough to keep every core busy, and little to hold in memory.
constexpr int tiles_per_batch = 128;

EncodedTile encode_tile(const TileSource& source, const TileLayout& layout, TileKey key) {
    EncodedTile encoded;
    const auto tile = std::make_unique<HeightTile>();
    source.read_heights(key, *tile);
    encoded[heights_channel] = encode_heights(layout, key, *tile);
    if (key.level > 0) {
        source.read_smoothed(key, tile->samples);
        encoded[smoothed_channel] = encode_smoothed(layout, key, tile->samples);
    }
    return encoded;
}

}  // namespace

void write_world_file(const TileSource& source, const std::filesystem::path& path,
                      const std::function<bool()>& should_stop) {
    const auto stop_if_asked = [&] {
        if (should_stop && should_stop()) fail("stopped on request; '{}' was not written", path.string());
    };
    const WorldIndex& index = source.index();
    const TileLayout layout({index.shape.width, index.shape.height});
    const int tile_count = layout.tile_count();
    std::vector<Chunk> chunks(std::size_t{known_channels} * tile_count);
    const auto summary_bytes = std::as_bytes(std::span(index.summaries));
    const auto chunk_bytes = std::as_bytes(std::span(chunks));

    OutputFile file = value_or_fail(OutputFile::create(path));
    std::uint64_t offset = sizeof(Header) + summary_bytes.size() + chunk_bytes.size();
    value_or_fail(file.seek(offset));

    // The coarsest tiles go first, so that the start of the file is enough to draw the whole world.
    for (int last = tile_count - 1; last >= 0; last -= tiles_per_batch) {
        stop_if_asked();
        std::vector<EncodedTile> batch(std::min(tiles_per_batch, last + 1));
        const int count = static_cast<int>(batch.size());
        parallel_for(count, [&](int i) { batch[i] = encode_tile(source, layout, layout.key(last - i)); });
        for (int i = 0; i < count; ++i) {
            for (int channel = 0; channel < known_channels; ++channel) {
                const std::vector<std::byte>& bytes = batch[i][channel];
                if (bytes.empty()) continue;
                chunks[channel * tile_count + last - i] = {offset, bytes.size(), checksum(bytes)};
                value_or_fail(file.write(bytes));
                offset += bytes.size();
            }
        }
    }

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
                  .file_bytes = offset,
                  .directory_offset = sizeof(Header),
                  .directory_checksum = checksum(directory),
                  .origin_m = {index.origin_m.x, index.origin_m.y, index.origin_m.z}};
    header.header_checksum = checksum(header);
    value_or_fail(file.seek(0));
    value_or_fail(file.write(std::as_bytes(std::span(&header, 1))));
    value_or_fail(file.write(directory));
    value_or_fail(file.finish());
    stop_if_asked();
    value_or_fail(file.commit());
}

}  // namespace talus
