#include "terrain/format/world_file.hpp"

#include <cmath>
#include <cstring>

#include "core/failure.hpp"
#include "terrain/format/virtual_texture.hpp"

namespace talus {
namespace {

using namespace file_format;

[[noreturn]] void fail_cut_short(const Reader& file, std::uint64_t needed_bytes) {
    fail("'{}' is cut short: it has {} of {} bytes; copy or bake it again", file.name(), file.size_bytes(),
         needed_bytes);
}

/// False for NaN.
template <class T>
bool within(T value, T low, T high) {
    return value >= low && value <= high;
}

void check_limits(const Reader& file, const Header& header) {
    const auto check = [&]<class T>(const char* what, T value, T low, T high) {
        if (!within(value, low, high))
            fail(
                "'{}' is corrupt or over a limit: its {} is {}, and must be from {} to {}; bake it again "
                "within that",
                file.name(), what, value, low, high);
    };
    check("width in samples", header.width, 2, max_side_samples);
    check("height in samples", header.height, 2, max_side_samples);
    check("count of channels", header.channel_count, std::uint32_t{known_channels}, max_channels);
    for (const double spacing_m : header.spacing_m)
        check("spacing in metres", spacing_m, min_spacing_m, max_spacing_m);
    check("height step in metres", header.step_m, std::numeric_limits<double>::min(), fine_step_m);
    for (const double at_m : header.origin_m) check("origin in metres", at_m, -max_origin_m, max_origin_m);
    check("count of attachments", header.attachment_count, std::uint32_t{0}, max_attachments);
    check(
        "count of voids", header.void_count, std::uint64_t{0},
        std::uint64_t{GridShape{header.width, header.height}.sample_count() - (header.version == 1 ? 1 : 0)});
}

bool makes_sense(const TileSummary& tile) {
    return within(tile.low, -max_code, tile.high) && tile.high <= max_code &&
           within(tile.parent_reach_low, -max_code, tile.low) &&
           within(tile.parent_reach_high, tile.high, max_code) && within(tile.error, 0, max_error_code) &&
           within(tile.parent_error, 0, max_error_code);
}

Header read_header(const Reader& file) {
    Header header{};
    const std::size_t size_bytes = std::min<std::uint64_t>(file.size_bytes(), sizeof header);
    value_or_fail(file.read(0, std::as_writable_bytes(std::span(&header, 1)).first(size_bytes), {}));
    if (std::memcmp(header.magic.data(), magic.data(), std::min(size_bytes, magic.size())) != 0)
        fail("'{}' is not a Talus world, or its start is corrupt; make one with 'talus bake'", file.name());
    if (size_bytes < sizeof header) fail_cut_short(file, sizeof header);
    if (header.header_checksum != checksum(header)) fail_corrupt(file, "its header");
    if (!within(header.version, oldest_version, version))
        fail("'{}' has format version {}, and this Talus reads versions {} to {}; use a newer Talus",
             file.name(), header.version, oldest_version, version);
    check_limits(file, header);
    if (file.size_bytes() < header.file_bytes) fail_cut_short(file, header.file_bytes);
    return header;
}

/// A server may claim any size, so memory grows only as bytes arrive. One piece holds the directory of a
/// world of 32,769 samples a side.
std::vector<std::byte> read_in_pieces(const Reader& file, std::uint64_t offset, std::size_t size_bytes,
                                      const std::stop_token& stop = {}) {
    constexpr std::size_t first_piece_bytes = std::size_t{4} << 20;
    std::vector<std::byte> bytes;
    while (bytes.size() < size_bytes) {
        const std::size_t done = bytes.size();
        bytes.resize(std::min(size_bytes, std::max(2 * done, first_piece_bytes)));
        value_or_fail(file.read(offset + done, std::span(bytes).subspan(done), stop));
    }
    return bytes;
}

}  // namespace

WorldFile::WorldFile(std::shared_ptr<const Reader> reader)
    : file_(std::move(reader)), header_(read_header(*file_)), layout_({header_.width, header_.height}) {
    const std::size_t tile_count = layout_.tile_count();
    const std::size_t summary_bytes = tile_count * sizeof(TileSummary);
    const std::size_t chunk_bytes = tile_count * header_.channel_count * sizeof(Chunk);
    const std::size_t directory_bytes =
        summary_bytes + chunk_bytes + header_.attachment_count * sizeof(AttachmentEntry);
    if (!ends_in_file(header_.directory_offset, directory_bytes))
        fail_corrupt(*file_, fmt::format("its header, which claims {} tiles, more than its {} bytes hold",
                                         tile_count, header_.file_bytes));
    const auto directory = read_in_pieces(*file_, header_.directory_offset, directory_bytes);
    if (checksum(directory) != header_.directory_checksum) fail_corrupt(*file_, "its directory");

    index_ = {.shape = {header_.width, header_.height, {header_.spacing_m[0], header_.spacing_m[1]}},
              .offset_m = header_.offset_m,
              .step_m = header_.step_m,
              .summaries = std::vector<TileSummary>(tile_count),
              .origin_m = {header_.origin_m[0], header_.origin_m[1], header_.origin_m[2]},
              .has_edits = header_.version == 1 || (header_.flags & has_edits_flag) != 0};
    chunks_.resize(tile_count * header_.channel_count);
    std::memcpy(index_.summaries.data(), directory.data(), summary_bytes);
    std::memcpy(chunks_.data(), directory.data() + summary_bytes, chunk_bytes);
    for (int index = 0; index < layout_.tile_count(); ++index)
        if (!entries_make_sense(index)) fail_corrupt(*file_, "its directory");
    attachments_.resize(header_.attachment_count);
    std::ranges::copy(std::span(directory).subspan(summary_bytes + chunk_bytes),
                      std::as_writable_bytes(std::span(attachments_)).begin());
    if (!attachments_make_sense()) fail_corrupt(*file_, "its directory");

    if (const auto bytes = read_attachment({Kind::georeference}, {})) {
        index_.georeference = decode_georeference(*bytes);
        if (!index_.georeference) fail_corrupt(*file_, "its georeference");
    }
    read_counts();
    if (const auto bytes = read_attachment({Kind::hidden_paint}, {}))
        decode_part(*this, "the names of its paint", [&] { hidden_paint_ = decode_paint_names(*bytes); });
}

void WorldFile::read_counts() {
    if ((header_.flags & voids_are_holes_flag) != 0) {
        index_.hole_count = header_.void_count;
        if (const auto bytes = read_attachment({Kind::hole_count}, {})) {
            if (bytes->size() != sizeof index_.hole_count) fail_corrupt(*file_, "its count of holes");
            std::memcpy(&index_.hole_count, bytes->data(), bytes->size());
            if (index_.hole_count > header_.void_count) fail_corrupt(*file_, "its count of holes");
        }
    }
    index_.filled_count = header_.void_count - index_.hole_count;
}

std::vector<AttachmentKey> WorldFile::attachment_keys() const {
    std::vector<AttachmentKey> keys(attachments_.size());
    std::ranges::transform(attachments_, keys.begin(), &AttachmentEntry::key);
    return keys;
}

std::optional<std::vector<std::byte>> WorldFile::read_attachment(AttachmentKey key,
                                                                 const std::stop_token& stop) const {
    const auto entry = std::ranges::lower_bound(attachments_, key, {}, &AttachmentEntry::key);
    if (entry == attachments_.end() || entry->key != key) return std::nullopt;
    auto bytes = read_in_pieces(*file_, entry->chunk.offset, entry->chunk.size_bytes, stop);
    if (checksum(bytes) != entry->chunk.checksum)
        fail_corrupt(*file_, fmt::format("attachment {} of kind {}", key.index, static_cast<int>(key.kind)));
    return bytes;
}

Provenance WorldFile::read_provenance() const {
    const auto bytes = read_attachment({Kind::provenance}, {});
    if (!bytes) return {};
    const std::optional<Provenance> provenance = decode_provenance(*bytes);
    if (!provenance) fail_corrupt(*file_, "its provenance");
    return *provenance;
}

ByteRange WorldFile::range_of(TileKey key, int channel) const {
    const Chunk& chunk = chunk_of(key, channel);
    return {chunk.offset, chunk.offset + chunk.size_bytes};
}

Fetched WorldFile::fetch(ByteRange range, const std::stop_token& stop) const {
    Fetched fetched{range.begin, std::vector<std::byte>(range.size())};
    value_or_fail(file_->read(range.begin, fetched.bytes, stop));
    return fetched;
}

void WorldFile::decode_heights(TileKey key, const Fetched& fetched, HeightTile& tile) const {
    if (!file_format::decode_heights(layout_, key, checked_chunk(key, heights_channel, fetched), tile) ||
        !is_within_world(tile.samples))
        fail_tile(key);
}

void WorldFile::decode_smoothed(TileKey key, const Fetched& fetched, SampleTile& tile,
                                HoleCells& holes) const {
    if (!file_format::decode_smoothed(layout_, key, checked_chunk(key, smoothed_channel, fetched), tile,
                                      holes))
        fail_tile(key);
}

bool WorldFile::has_decals(int plane, TileKey key) const {
    return std::ranges::binary_search(attachments_, decals_key(plane, layout_.index(key)), {},
                                      &AttachmentEntry::key);
}

void WorldFile::read_decals(int plane, TileKey key, const std::stop_token& stop, Page& page) const {
    const auto chunk = read_attachment(decals_key(plane, layout_.index(key)), stop);
    if (!chunk) page.texels.fill({});
    if (chunk && !decode_page(*chunk, page)) fail_corrupt(*file_, "the paint and scorch marks of its edits");
}

void WorldFile::verify(const Jobs& jobs) const {
    parallel_for(jobs, layout_.tile_count(), [&](int index) {
        const TileKey key = layout_.key(index);
        for (int channel = 0; std::cmp_less(channel, header_.channel_count); ++channel)
            if (chunk_of(key, channel).size_bytes > 0)
                checked_chunk(key, channel, fetch(range_of(key, channel)));
    });
    for (const AttachmentEntry& entry : attachments_) read_attachment(entry.key, {});
}

bool WorldFile::ends_in_file(std::uint64_t offset, std::uint64_t size_bytes) const {
    return size_bytes <= header_.file_bytes && offset <= header_.file_bytes - size_bytes;
}

bool WorldFile::entries_make_sense(int index) const {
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

bool WorldFile::attachments_make_sense() const {
    const auto fits = [&](const AttachmentEntry& entry) {
        return entry.chunk.size_bytes <= max_attachment_bytes &&
               ends_in_file(entry.chunk.offset, entry.chunk.size_bytes);
    };
    return std::ranges::all_of(attachments_, fits) &&
           std::ranges::adjacent_find(attachments_, std::greater_equal(), &AttachmentEntry::key) ==
               attachments_.end();
}

/// The last summary is the whole world's, and was held to the limit on heights.
bool WorldFile::is_within_world(const SampleTile& samples) const {
    const TileSummary& world = index_.summaries.back();
    std::int32_t low = world.low;
    std::int32_t high = world.high;
    for (const std::int32_t code : samples.codes) {
        low = std::min(low, code);
        high = std::max(high, code);
    }
    return low == world.low && high == world.high;
}

void WorldFile::fail_tile(TileKey key) const {
    fail(
        "'{}' is corrupt in tile {},{} of level {}, or has changed since it was opened; open it afresh, "
        "or copy or bake it again",
        file_->name(), key.position.x, key.position.y, key.level);
}

const Chunk& WorldFile::chunk_of(TileKey key, int channel) const {
    return chunks_[channel * layout_.tile_count() + layout_.index(key)];
}

std::span<const std::byte> WorldFile::checked_chunk(TileKey key, int channel, const Fetched& fetched) const {
    const Chunk& chunk = chunk_of(key, channel);
    const auto bytes = std::span(fetched.bytes).subspan(chunk.offset - fetched.offset, chunk.size_bytes);
    if (checksum(bytes) != chunk.checksum) fail_tile(key);
    return bytes;
}

}  // namespace talus
