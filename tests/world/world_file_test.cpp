#include <cmath>
#include <cstring>

#include <gmock/gmock.h>

#include "support/files.hpp"
#include "support/results.hpp"
#include "support/terrains.hpp"
#include "terrain/format/file_format.hpp"
#include "terrain/stream/world_data.hpp"

namespace talus::test {
namespace {

using file_format::Header;
using testing::HasSubstr;

template <class T>
bool same_bytes(const T& a, const T& b) {
    return std::ranges::equal(std::as_bytes(std::span(&a, 1)), std::as_bytes(std::span(&b, 1)));
}

void expect_same_world(const World& a, const World& b) {
    const auto facts = [](const WorldInfo& info) {
        return std::tuple(info.shape.width, info.shape.height, info.shape.spacing_m.x, info.shape.spacing_m.y,
                          info.min_m, info.max_m, info.offset_m, info.step_m, info.void_count);
    };
    ASSERT_EQ(facts(a.info()), facts(b.info()));
    for (int index = 0; index < a.info().tile_count; ++index) {
        const TileKey key = a.data().layout().key(index);
        EXPECT_TRUE(same_bytes(a.data().summary(key), b.data().summary(key))) << index;
        EXPECT_TRUE(same_bytes(*a.data().height_tile(key), *b.data().height_tile(key))) << index;
        EXPECT_TRUE(*a.data().slope_tile(key) == *b.data().slope_tile(key)) << index;
    }
}

class WorldFiles : public testing::Test {
protected:
    ScratchFolder folder;
    std::filesystem::path path = folder / "world.talus";
    std::string frozen = read_file(fixture("version1.talus"));

    std::string refusal_of(const std::string& bytes) const {
        write_file(path, bytes);
        const Result<World> world = World::open(path);
        return world ? error_of(world->verify()) : error_of(world);
    }

    /// The frozen file as a faulty or a newer writer might make it: changed, but with the right checksums.
    std::string rewritten(const std::function<void(Header&, std::span<char> directory)>& change) const {
        std::string bytes = frozen;
        Header header{};
        std::memcpy(&header, bytes.data(), sizeof header);
        const auto directory = std::span(bytes).subspan(128, 8 * (24 + 2 * 24));
        change(header, directory);
        header.directory_checksum = file_format::checksum(std::as_bytes(directory));
        header.header_checksum = file_format::checksum(header);
        std::memcpy(bytes.data(), &header, sizeof header);
        return bytes;
    }
};

TEST_F(WorldFiles, RoundTripsEveryTile) {
    std::vector<NamedTerrain> terrains = hard_terrains();
    terrains.push_back({"extremes", {259, 19, {1e-3, 1e5}}, [](int x, int z) -> double {
                            if (x == 5) return NAN;
                            return (x + z) % 2 == 0 ? max_height_m : -max_height_m;
                        }});
    terrains.push_back({"more tiles than the writer's batch", {17'000, 2}, rough_hills(50)});
    for (const auto& [name, shape, height_m] : terrains) {
        SCOPED_TRACE(name);
        const World built = make_world(shape, height_m);
        must(built.save(path));
        const World opened = must(World::open(path));
        must(opened.verify());
        expect_same_world(built, opened);
    }
}

TEST_F(WorldFiles, CanBeSavedOverItselfUnchanged) {
    must(make_world({300, 40}, rough_hills(100)).save(path));
    const std::string first = read_file(path);
    must(must(World::open(path)).save(path));
    EXPECT_TRUE(read_file(path) == first);
    EXPECT_EQ(folder.names(), std::vector<std::string>{"world.talus"});
}

// Files in use must stay readable: when this fails, mend the reader and leave the fixture alone.
TEST_F(WorldFiles, ReadsTheFrozenVersion1) {
    const auto height_m = [](int x, int z) {
        const int code = x * x / 16 + 40 * z + x * z % 7;
        return -100 + 0.25 * code;
    };
    const World world = must(World::open(fixture("version1.talus")));
    must(world.verify());
    EXPECT_EQ(world.info().tile_count, 8);
    EXPECT_EQ(world.info().min_m, -100);
    EXPECT_EQ(world.info().shape.extent_m(), glm::dvec2(299 * 2, 10 * 3.5));
    for (int level = 0; level < 7; ++level) {
        const HeightGrid grid = must(world.read_grid(level));
        for (int z = 0; z < grid.shape.height; ++z)
            for (int x = 0; x < grid.shape.width; ++x)
                ASSERT_EQ(grid.offset_m + grid.step_m * grid.codes[z * grid.shape.width + x],
                          height_m(std::min(x << level, 299), std::min(z << level, 10)));
    }

    // The patch from 264,0 to 272,8. Its worst cell has a twist of 2 m.
    const shader::PatchRecord patch = world.data().height_tile({0, {1, 0}})->patches[1];
    const auto metres = [&](int code) { return world.data().height_m(code); };
    EXPECT_EQ(metres(patch.low), height_m(264, 0));
    EXPECT_EQ(metres(patch.high), height_m(272, 8));
    EXPECT_EQ(metres(patch.reach_low), height_m(256, 0));
    EXPECT_EQ(metres(patch.reach_high), height_m(280, 10));
    EXPECT_EQ(patch.own_error * world.info().step_m, 2.0 / 4);

    const auto smoothed = std::make_unique<SampleTile>();
    const WorldFile& file = world.data().source();
    HoleCells holes;
    file.decode_smoothed({1, {0, 0}}, file.fetch(file.range_of({1, {0, 0}}, file_format::smoothed_channel)),
                         *smoothed, holes);
    double mean_m = 0;
    for (int z = -1; z <= 1; ++z)
        for (int x = -1; x <= 1; ++x) mean_m += height_m(100 + x, 4 + z) / (4 << (x * x + z * z));
    EXPECT_NEAR(metres((*smoothed)(50, 2)), mean_m, 0.01);
}

TEST_F(WorldFiles, RefusesWhatIsMissingEmptyOrSomethingElse) {
    EXPECT_THAT(error_of(World::open(path)), HasSubstr("cannot open '" + path.string()));
    EXPECT_THAT(error_of(World::open(folder.path())), HasSubstr("is a folder"));
    EXPECT_THAT(refusal_of(""), HasSubstr("is empty"));
    EXPECT_THAT(refusal_of("Some notes on terrain"), HasSubstr("not a Talus world"));
}

TEST_F(WorldFiles, RefusesToOpenAFileCutShortAnywhere) {
    write_file(path, frozen);
    for (std::size_t size = frozen.size() - 1; size > 0; --size) {
        std::filesystem::resize_file(path, size);
        ASSERT_THAT(error_of(World::open(path)), HasSubstr("cut short")) << size;
    }
}

TEST_F(WorldFiles, NoticesAFlippedBitInAnyPart) {
    for (std::size_t at = 0; at < frozen.size(); at += at < 128 ? 1 : 7) {
        std::string bytes = frozen;
        bytes[at] = static_cast<char>(bytes[at] ^ 1 << at % 8);
        ASSERT_THAT(refusal_of(bytes), HasSubstr("corrupt")) << at;
    }
}

TEST_F(WorldFiles, LosesOnlyTheCorruptTileAndIsNotCopiedWithIt) {
    frozen.back() ^= 1;  // The last chunk is the first tile of level 0.
    write_file(path, frozen);
    const World world = must(World::open(path));
    EXPECT_FALSE(world.height_at({10, 10}));
    EXPECT_TRUE(world.height_at({590, 10}));
    EXPECT_THAT(error_of(world.read_grid()), HasSubstr("corrupt in tile 0,0 of level 0"));
    EXPECT_THAT(error_of(world.save(folder / "copy.talus")), HasSubstr("corrupt"));
    EXPECT_EQ(folder.names(), std::vector<std::string>{"world.talus"});
}

TEST_F(WorldFiles, TellsANewerVersionFromCorruption) {
    EXPECT_THAT(refusal_of(rewritten([](Header& header, auto) { header.version = 4; })),
                HasSubstr("use a newer Talus"));
}

TEST_F(WorldFiles, RefusesNonsenseUnderRightChecksums) {
    ASSERT_EQ(refusal_of(rewritten([](Header&, auto) {})), "(no error)");
    const std::vector<std::function<void(Header&, std::span<char>)>> changes{
        [](Header& header, auto) { header.width = 1; },
        [](Header& header, auto) { header.height = max_side_samples + 1; },
        [](Header& header, auto) { header.channel_count = 1; },
        [](Header& header, auto) { header.spacing_m[1] = NAN; },
        [](Header& header, auto) { header.step_m = 0; },
        [](Header& header, auto) { header.offset_m = INFINITY; },
        [](Header& header, auto) { header.offset_m = 2 * max_height_m; },
        [](Header& header, auto) { header.void_count = 300 * 11; },
        [](Header& header, auto) { header.directory_offset = header.file_bytes; },
        [](Header& header, auto) { --header.file_bytes; },
        // The first tile's lowest code, and then its chunk of heights, which becomes absent.
        [](Header&, auto directory) { directory[3] = 0x7f; },
        [](Header&, auto directory) { std::ranges::fill(directory.subspan(8 * 24, 24), 0); }};
    for (std::size_t i = 0; i < changes.size(); ++i)
        EXPECT_THAT(refusal_of(rewritten(changes[i])), HasSubstr("corrupt")) << "change " << i;
}

TEST_F(WorldFiles, NamesTheLimitThatAHeaderExceeds) {
    EXPECT_THAT(refusal_of(rewritten([](Header& header, auto) { header.width = 300'000; })),
                HasSubstr("its width in samples is 300000, and must be from 2 to 262145"));
    EXPECT_THAT(refusal_of(rewritten([](Header& header, auto) { header.channel_count = 17; })),
                HasSubstr("its count of channels is 17, and must be from 2 to 16"));
    EXPECT_THAT(refusal_of(rewritten([](Header& header, auto) { header.origin_m[2] = -2e8; })),
                HasSubstr("its origin in metres is -200000000"));
    EXPECT_THAT(refusal_of(rewritten([](Header& header, auto) { header.height = max_side_samples; })),
                HasSubstr("tiles, more than its 3346 bytes hold"));
}

TEST_F(WorldFiles, AsksLittleOfAReaderThatOverstatesItsSize) {
    struct Boaster final : Reader {
        std::string bytes;
        mutable std::size_t largest_read_bytes = 0;

        std::string name() const override { return "boaster"; }
        std::uint64_t size_bytes() const override { return std::uint64_t{1} << 50; }
        Result<> read(std::uint64_t offset, std::span<std::byte> into,
                      const std::stop_token& /*stop*/) const override {
            largest_read_bytes = std::max(largest_read_bytes, into.size());
            if (offset + into.size() > bytes.size()) return tl::unexpected(Error{"no more"});
            std::memcpy(into.data(), &bytes[offset], into.size());
            return {};
        }
    };
    const auto reader = std::make_shared<Boaster>();
    reader->bytes = rewritten([&](Header& header, auto) {
        header.width = header.height = max_side_samples;
        header.channel_count = file_format::max_channels;
        header.file_bytes = reader->size_bytes();
    });
    EXPECT_EQ(error_of(World::open(reader)), "no more");
    EXPECT_LE(reader->largest_read_bytes, 4 << 20);
}

TEST_F(WorldFiles, ReadsADirectoryOfSeveralPieces) {
    Header header{};
    std::memcpy(&header, frozen.data(), sizeof header);
    header.width = header.height = 65'537;
    const std::size_t tile_count = TileLayout({header.width, header.height}).tile_count();
    std::vector<TileSummary> summaries(tile_count, {0, 0, 0, 0, 0, 0});
    const std::vector<file_format::Chunk> chunks(2 * tile_count, {.size_bytes = 1});
    const auto text_of = [](auto records) {
        return std::string(reinterpret_cast<const char*>(records.data()), records.size_bytes());
    };
    const std::string directory = text_of(std::span(summaries)) + text_of(std::span(chunks));
    ASSERT_GT(directory.size(), 4 << 20);
    header.file_bytes = sizeof header + directory.size();
    header.directory_checksum = file_format::checksum(std::as_bytes(std::span(directory)));
    header.header_checksum = file_format::checksum(header);
    write_file(path, text_of(std::span(&header, 1)) + directory);
    EXPECT_EQ(must(World::open(path)).info().tile_count, tile_count);
}

// Found by the fuzzer: `height_at` answered beyond the world's own range.
TEST_F(WorldFiles, RefusesATileWithHeightsBeyondTheWorlds) {
    write_file(path, rewritten([](Header&, auto directory) {
                   TileSummary world;
                   std::memcpy(&world, &directory[7 * sizeof world], sizeof world);
                   --world.high;
                   std::memcpy(&directory[7 * sizeof world], &world, sizeof world);
               }));
    const World world = must(World::open(path));
    EXPECT_TRUE(world.height_at({0, 0}));
    EXPECT_FALSE(world.height_at(world.info().shape.extent_m()));
    EXPECT_THAT(error_of(world.read_grid()), HasSubstr("corrupt in tile 1,0 of level 0"));
}

}  // namespace
}  // namespace talus::test
