#include "terrain/format/grid_codec.hpp"

#include <array>
#include <cmath>
#include <random>

#include <gtest/gtest.h>

#include "support/terrains.hpp"

namespace talus::test {
namespace {

using Codes = Grid<std::int32_t>;

Codes noise(std::mt19937& random, glm::ivec2 size, int bits, int shift) {
    Codes grid(size);
    const auto base = random();
    for (std::int32_t& value : grid.values())
        value = static_cast<std::int32_t>(base + (random() >> (32 - bits) << shift));
    return grid;
}

std::size_t encoded_bytes(const HeightFunction& height_m) {
    return encode_grids(std::array{Codes({265, 265}, make_grid({265, 265}, height_m).codes)}).size();
}

TEST(GridCodec, RoundTripsNoiseOfEveryWidthAndShift) {
    std::mt19937 random(1);
    for (int bits = 1; bits <= 32; ++bits) {
        for (int shift = 0; shift + bits <= 32; ++shift) {
            const glm::ivec2 size{1 + random() % 20, 1 + random() % 20};
            const std::array grids{noise(random, size, bits, shift), noise(random, {1, 1}, bits, 0),
                                   noise(random, {3, 2}, 1, shift)};
            std::array decoded{Codes(size), Codes({1, 1}), Codes({3, 2})};
            ASSERT_TRUE(decode_grids(encode_grids(grids), decoded));
            for (std::size_t i = 0; i < grids.size(); ++i)
                ASSERT_TRUE(decoded[i].values() == grids[i].values()) << bits << " bits, shift " << shift;
        }
    }
}

TEST(GridCodec, RoundTripsAWholeTileThatCannotBeCompressed) {
    std::mt19937 random(2);
    const std::array grids{noise(random, {265, 265}, 32, 0)};
    std::array decoded{Codes({265, 265})};
    ASSERT_TRUE(decode_grids(encode_grids(grids), decoded));
    EXPECT_TRUE(decoded[0].values() == grids[0].values());
}

TEST(GridCodec, SpendsLittleOnPlanesAndNothingOnUnusedLowBits) {
    EXPECT_LT(encoded_bytes([](int, int) { return 250.0; }), 32U);
    EXPECT_LT(encoded_bytes([](int x, int z) { return 3.0 * x - z; }), 1000U);
    const auto whole_metres = [hills = rough_hills(300)](int x, int z) { return std::round(hills(x, z)); };
    EXPECT_LT(encoded_bytes(whole_metres), 265U * 265);
}

TEST(GridCodec, RefusesAChunkThatIsCutShortOrHoldsOtherGrids) {
    std::mt19937 random(3);
    const auto chunk = encode_grids(std::array{noise(random, {9, 7}, 12, 0), noise(random, {2, 2}, 8, 0)});
    const auto decodes = [](std::span<const std::byte> bytes, std::vector<Codes> grids) {
        return decode_grids(bytes, grids);
    };
    ASSERT_TRUE(decodes(chunk, {Codes({9, 7}), Codes({2, 2})}));
    for (std::size_t size = 0; size < chunk.size(); ++size)
        EXPECT_FALSE(decodes(std::span(chunk).first(size), {Codes({9, 7}), Codes({2, 2})})) << size;
    EXPECT_FALSE(decodes(chunk, {Codes({9, 7})}));
    EXPECT_FALSE(decodes(chunk, {Codes({9, 7}), Codes({2, 3})}));
    EXPECT_FALSE(decodes(chunk, {Codes({9, 7}), Codes({2, 2}), Codes({1, 1})}));
}

}  // namespace
}  // namespace talus::test
