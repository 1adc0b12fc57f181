#include <cmath>
#include <cstring>

#include "base/failure.hpp"
#include "base/input_file.hpp"
#include "base/parallel.hpp"
#include "world/file_format.hpp"
#include "world/world_file.hpp"

namespace talus {
namespace {

using namespace file_format;

[[noreturn]] void fail_corrupt(const InputFile& file, const std::string& part) {
    fail("'{}' is corrupt in {}; copy or bake it again", file.name(), part);
}

/// False for NaN.
template <class T>
bool within(T value, T low, T high) {
    return value >= low && value <= high;
}

bool makes_sense(const Header& header) {
    return within<std::uint32_t>(header.channel_count, known_channels, max_channels) &&
           within(header.width, 2, max_side_samples) && within(header.height, 2, max_side_samples) &&
           within(header.spacing_m[0], min_spacing_m, max_spacing_m) &&
           within(header.spacing_m[1], min_spacing_m, max_spacing_m) &&
           within(header.step_m, std::numeric_limits<double>::min(), fine_step_m) &&
           header.void_count < GridShape{header.width, header.height}.sample_count();
}

bool makes_sense(const TileSummary& tile) {
    return within(tile.low, -max_code, tile.high) && tile.high <= max_code &&
           within(tile.parent_reach_low, -max_code, tile.low) &&
           within(tile.parent_reach_high, tile.high, max_code) && within(tile.error, 0, max_error_code) &&
           within(tile.parent_error, 0, max_error_code);
}

Header read_header(const InputFile& file) {
    const auto start = file.read(0, std::min<std::uint64_t>(file.size_bytes(), magic.size()));
    if (std::memcmp(start.data(), magic.data(), start.size()) != 0)
        fail("'{}' is not a Talus world, or its start is corrupt; make one with 'talus bake'", file.name());
    Header header{};
    std::memcpy(&header, file.read(0, sizeof header).data(), sizeof header);
    if (header.header_checksum != checksum(header)) fail_corrupt(file, "its header");
    if (header.version != version)
        fail("'{}' has format version {}, and this Talus reads version {}; use a newer Talus", file.name(),
             header.version, version);
    if (!makes_sense(header)) fail_corrupt(file, "its header");
    if (file.size_bytes() < header.file_bytes)
        fail("'{}' is cut short: it has {} of {} bytes; copy or bake it again", file.name(),
             file.size_bytes(), header.file_bytes);
    return header;
}

class WorldFile final : public TileSource {
public:
    explicit WorldFile(const std::filesystem::path& path)
        : file_(path), header_(read_header(file_)), layout_({header_.width, header_.height}) {
        const std::size_t tile_count = layout_.tile_count();
        const std::size_t summary_bytes = tile_count * sizeof(TileSummary);
        const std::size_t chunk_bytes = tile_count * header_.channel_count * sizeof(Chunk);
        if (!ends_in_file(header_.directory_offset, summary_bytes + chunk_bytes))
            fail_corrupt(file_, "its header");
        const auto directory = file_.read(header_.directory_offset, summary_bytes + chunk_bytes);
        if (checksum(directory) != header_.directory_checksum) fail_corrupt(file_, "its directory");

        index_ = {{header_.width, header_.height, {header_.spacing_m[0], header_.spacing_m[1]}},
                  header_.offset_m,
                  header_.step_m,
                  header_.void_count,
                  std::vector<TileSummary>(tile_count)};
        chunks_.resize(tile_count * header_.channel_count);
        std::memcpy(index_.summaries.data(), directory.data(), summary_bytes);
        std::memcpy(chunks_.data(), directory.data() + summary_bytes, chunk_bytes);
        for (int index = 0; index < layout_.tile_count(); ++index)
            if (!entries_make_sense(index)) fail_corrupt(file_, "its directory");
    }

    const WorldIndex& index() const override { return index_; }

    void read_heights(TileKey key, HeightTile& tile) const override {
        if (!decode_heights(layout_, key, read_chunk(key, heights_channel), tile)) fail_tile(key);
    }

    void read_smoothed(TileKey key, SampleTile& tile) const override {
        if (!decode_smoothed(layout_, key, read_chunk(key, smoothed_channel), tile)) fail_tile(key);
    }

    void verify() const override {
        parallel_for(layout_.tile_count(), [&](int index) {
            for (std::uint32_t channel = 0; channel < header_.channel_count; ++channel)
                read_chunk(layout_.key(index), channel);
        });
    }

private:
    bool ends_in_file(std::uint64_t offset, std::uint64_t size_bytes) const {
        return size_bytes <= header_.file_bytes && offset <= header_.file_bytes - size_bytes;
    }

    bool entries_make_sense(int index) const {
        for (std::size_t channel = 0; channel < header_.channel_count; ++channel) {
            const Chunk& chunk = chunks_[channel * layout_.tile_count() + index];
            const bool is_needed =
                channel == heights_channel || (channel == smoothed_channel && layout_.key(index).level > 0);
            if (!within<std::uint64_t>(chunk.size_bytes, is_needed ? 1 : 0, max_chunk_bytes) ||
                !ends_in_file(chunk.offset, chunk.size_bytes))
                return false;
        }
        const auto is_height = [&](std::int32_t code) {
            // The writer may have rounded differently when it moved its codes towards zero.
            return std::abs(header_.offset_m + header_.step_m * code) <= max_height_m + fine_step_m;
        };
        const TileSummary& tile = index_.summaries[index];
        return makes_sense(tile) && is_height(tile.low) && is_height(tile.high);
    }

    [[noreturn]] void fail_tile(TileKey key) const {
        fail_corrupt(file_, fmt::format("tile {},{} of level {}", key.position.x, key.position.y, key.level));
    }

    std::vector<std::byte> read_chunk(TileKey key, std::size_t channel) const {
        const Chunk& chunk = chunks_[channel * layout_.tile_count() + layout_.index(key)];
        if (chunk.size_bytes == 0) return {};
        auto bytes = file_.read(chunk.offset, chunk.size_bytes);
        if (checksum(bytes) != chunk.checksum) fail_tile(key);
        return bytes;
    }

    InputFile file_;
    Header header_;
    TileLayout layout_;
    WorldIndex index_;
    std::vector<Chunk> chunks_;
};

}  // namespace

std::unique_ptr<TileSource> open_world_file(const std::filesystem::path& path) {
    return std::make_unique<WorldFile>(path);
}

}  // namespace talus
