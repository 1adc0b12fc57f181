#include "base/failure.hpp"
#include "talus/output_file.hpp"
#include "world/world_file.hpp"
#include "world/world_writer.hpp"

namespace talus {
namespace {

using namespace file_format;

/// Enough to keep every core busy, and little to hold in memory.
constexpr int tiles_per_batch = 128;

/// Each chunk is decoded only to check it: its copy gets a new checksum.
EncodedTile copy_tile(const WorldFile& source, TileKey key) {
    EncodedTile encoded;
    const auto tile = std::make_unique<HeightTile>();
    Fetched fetched = source.fetch(source.range_of(key, heights_channel));
    source.decode_heights(key, fetched, *tile);
    encoded[heights_channel] = std::move(fetched.bytes);
    if (key.level > 0) {
        fetched = source.fetch(source.range_of(key, smoothed_channel));
        source.decode_smoothed(key, fetched, tile->samples);
        encoded[smoothed_channel] = std::move(fetched.bytes);
    }
    return encoded;
}

}  // namespace

void copy_world_file(const WorldFile& source, glm::dvec3 origin_m, const std::filesystem::path& path,
                     const std::function<bool()>& should_stop) {
    const auto stop_if_asked = [&] {
        if (should_stop && should_stop()) fail("stopped on request; '{}' was not written", path.string());
    };
    WorldIndex index = source.index();
    index.origin_m = origin_m;
    const TileLayout& layout = source.layout();
    OutputFile file = value_or_fail(OutputFile::create(path));
    WorldWriter writer(layout, write_to(file));
    for (int first = 0; first < layout.tile_count(); first += tiles_per_batch) {
        stop_if_asked();
        std::vector<TileKey> keys(std::min(tiles_per_batch, layout.tile_count() - first));
        for (int i = 0; i < std::ssize(keys); ++i) keys[i] = layout.key(first + i);
        writer.write_tiles(keys, [&](TileKey key) { return copy_tile(source, key); });
    }
    writer.finish(index);
    value_or_fail(file.finish());
    stop_if_asked();
    value_or_fail(file.commit());
}

}  // namespace talus
