#include "terrain/bake/world_copy.hpp"

#include "core/failure.hpp"
#include "core/jobs.hpp"
#include "talus/output_file.hpp"
#include "terrain/format/world_writer.hpp"

namespace talus {
namespace {

using namespace file_format;

/// Enough to keep every core busy, and little to hold in memory.
constexpr int tiles_per_batch = 128;

/// The part of a tile that a chunk holds.
template <class Value>
Grid<Value> stored_part(glm::ivec2 first, glm::ivec2 size, const auto& value_at) {
    Grid<Value> grid(size);
    GridRect{{0, 0}, size}.for_each(
        [&](glm::ivec2 at) { grid(at.x, at.y) = value_at(first.x + at.x, first.y + at.y); });
    return grid;
}

std::vector<std::byte> encoded_again(const TileLayout& layout, TileKey key, const HeightTile& tile) {
    const StoredSamples stored(layout, key);
    return encode_heights(
        key.level, stored_part<std::int32_t>(stored.first, stored.size, tile.samples),
        stored_part<shader::PatchRecord>({0, 0}, stored_patches(layout, key),
                                         [&](int x, int z) { return tile.block({x, z}, 0); }),
        stored_part<std::uint8_t>({0, 0}, key.level == 0 ? stored_cells(layout, key) + 1 : glm::ivec2(0),
                                  [&](int x, int z) { return tile.flags(x, z); }));
}

std::vector<std::byte> encoded_again(const TileLayout& layout, TileKey key, const SmoothedTile& tile) {
    const StoredSamples stored(layout, key);
    return encode_smoothed(stored_part<std::int32_t>(stored.first, stored.size, tile.samples),
                           stored_part<std::uint8_t>({0, 0}, stored_cells(layout, key), tile.holes));
}

/// The chunks of some tiles, in as few reads as the reader likes.
class FetchedTiles {
public:
    FetchedTiles(const Jobs& jobs, const WorldFile& source, std::span<const TileKey> keys) : source_(source) {
        std::vector<ByteRange> chunks;
        for (const TileKey key : keys)
            for (int channel = 0; channel < (key.level > 0 ? known_channels : 1); ++channel)
                chunks.push_back(source.range_of(key, channel));
        std::ranges::sort(chunks, {}, &ByteRange::begin);
        for (const ByteRange chunk : chunks) {
            if (ranges_.empty() || !ranges_.back().merges_with(chunk, source.hints()))
                ranges_.push_back(chunk);
            ranges_.back() = ranges_.back().joined(chunk);
        }
        reads_.resize(ranges_.size());
        parallel_for(jobs, static_cast<int>(ranges_.size()),
                     [&](int i) { reads_[i] = source.fetch(ranges_[i]); });
    }

    /// Even a chunk that no edit touched is decoded, to check it: its copy gets a new checksum.
    EncodedTile edited(TileKey key, const Overlay& edits) const {
        EncodedTile encoded;
        const auto take_edits = [&](int channel, Revision revision, auto& tile) {
            if (revision == 0) return;
            paste_edits(edits, key, tile);
            encoded[channel] = encoded_again(source_.layout(), key, tile);
        };
        const auto heights = std::make_unique<HeightTile>();
        source_.decode_heights(key, chunk(key, heights_channel, encoded), *heights);
        take_edits(heights_channel, edits.tile(key).heights, *heights);
        if (key.level == 0) return encoded;
        const auto smoothed = std::make_unique<SmoothedTile>();
        source_.decode_smoothed(key, chunk(key, smoothed_channel, encoded), smoothed->samples,
                                smoothed->holes);
        take_edits(smoothed_channel, edits.tile(key).slopes, *smoothed);
        return encoded;
    }

private:
    /// Copies it into `encoded`, and returns the read that holds it.
    const Fetched& chunk(TileKey key, int channel, EncodedTile& encoded) const {
        const ByteRange range = source_.range_of(key, channel);
        const auto holds = [&](ByteRange read) { return read.begin <= range.begin && range.end <= read.end; };
        const Fetched& read = reads_[std::ranges::find_if(ranges_, holds) - ranges_.begin()];
        const auto bytes = std::span(read.bytes).subspan(range.begin - read.offset, range.size());
        encoded[channel].assign(bytes.begin(), bytes.end());
        return read;
    }

    const WorldFile& source_;
    std::vector<ByteRange> ranges_;
    std::vector<Fetched> reads_;
};

/// Every tile is checked on the way, and those that were edited are encoded again.
void write_world_file(const WorldData& world, const std::filesystem::path& path,
                      const ProgressCallback& progress, const Provenance& provenance) {
    if (world.appearance().paint().may_have_strays) {
        // This hides them, as the format that is written requires.
        write_world_file(*world.with(Appearance(world.appearance().source())).world, path, progress,
                         provenance);
        return;
    }
    const auto report = [&](double fraction) {
        if (progress && !progress({Progress::Stage::building, fraction}))
            fail("stopped on request; '{}' was not written", path.string());
    };
    const WorldFile& source = world.source();
    const TileLayout& layout = world.layout();
    WorldIndex index = source.index();
    index.origin_m = world.info().origin_m;
    index.hole_count = world.info().hole_count;
    index.filled_count = world.info().filled_count;
    index.has_edits = world.info().has_edits;
    for (int tile = 0; tile < layout.tile_count(); ++tile)
        index.summaries[tile] = world.summary(layout.key(tile));
    OutputFile file = value_or_fail(OutputFile::create(path));
    const DecalAttachments decals(world);
    WorldWriter writer(world.jobs(), layout, write_to(file), index.georeference,
                       world.appearance().source().get(), &decals, provenance);
    for (int first = 0; first < layout.tile_count(); first += tiles_per_batch) {
        report(static_cast<double>(first) / layout.tile_count());
        std::vector<TileKey> keys(std::min(tiles_per_batch, layout.tile_count() - first));
        for (int i = 0; i < std::ssize(keys); ++i) keys[i] = layout.key(first + i);
        const FetchedTiles tiles(world.jobs(), source, keys);
        writer.write_tiles(keys, [&](TileKey key) { return tiles.edited(key, world.edits()); });
    }
    writer.finish(index);
    value_or_fail(file.finish());
    report(1);
    value_or_fail(file.commit());
}

}  // namespace

DecalAttachments::DecalAttachments(const WorldData& world) : world_(world) {
    for (int plane = 0; plane < decal_planes; ++plane) collect(plane, world.appearance().decals(plane).top());
    if (const std::vector<PaintName>& hidden = world.appearance().paint().hidden; !hidden.empty())
        bytes[{Kind::hidden_paint}] = encode_paint_names(hidden);
}

bool DecalAttachments::collect(int plane, TileKey key) {
    if (!world_.layout().contains(key) || !world_.tile_source().has_decals(plane, key)) return false;
    bool is_kept = false;
    for (int quadrant = 0; quadrant < 4 && key.level > 0; ++quadrant)
        is_kept = collect(plane, key.child(quadrant)) || is_kept;
    std::vector<std::byte> chunk;
    const PaintChannels& paint = world_.appearance().paint();
    if (world_.edits().tile(key).decals[plane] > 0 || !paint.is_as_in_file(plane)) {
        const auto page = std::make_unique<Page>();
        paint.read_decals(world_.source(), plane, key, {}, *page);
        paste_edits(world_.edits(), plane, key, *page);
        const auto is_blank = [](glm::u8vec4 texel) { return texel == glm::u8vec4(0); };
        if (!is_kept && std::ranges::all_of(page->texels, is_blank)) return false;
        chunk = encode_page(*page);
    }
    bytes[decals_key(plane, world_.layout().index(key))] = std::move(chunk);
    return true;
}

std::optional<std::vector<std::byte>> DecalAttachments::read_attachment(AttachmentKey key,
                                                                        const std::stop_token& stop) const {
    const auto held = MemoryAttachments::read_attachment(key, stop);
    return held && held->empty() ? world_.source().read_attachment(key, stop) : held;
}

Result<> World::save(const std::filesystem::path& path, const ProgressCallback& progress,
                     const Provenance& provenance) const {
    return guarded([&] { write_world_file(*data_, path, progress, provenance); });
}

}  // namespace talus
