#include "talus/detail.hpp"

#include <cmath>

#include <gmock/gmock.h>

#include "support/results.hpp"

namespace talus::test {
namespace {

TEST(DetailSettings, AreRefusedWithTheirCause) {
    const auto short_map = std::make_shared<ImportanceMap>(ImportanceMap{{2, 2}, {1, 2, 3}});
    const std::vector<std::pair<Detail, const char*>> cases{
        {{.max_triangles = 999}, "max-triangles cannot be '999'; give a whole number from 1000"},
        {{.factors = {.least = 0}}, "min-factor"},
        {{.factors = {.greatest = 65}}, "max-factor cannot be '65'; give a number from 1 to 64"},
        {{.factors = {.least = 9, .greatest = 8}}, "above the greatest"},
        {{.factors = {.fixed = NAN}}, "factor cannot be 'nan'"},
        {{.factors = {.near_m = 5, .far_m = 5}}, "near distance"},
        {{.factors = {.falloff_per_m = -1}}, "falloff"},
        {{.factors = {.edge_px = 0}}, "edge-pixels"},
        {{.factors = {.importance = short_map}}, "3 values"},
        {{.factors = {.importance = std::make_shared<ImportanceMap>()}}, "0x0"},
        {{.factors = {.patches_across = 0}}, "patches"},
        {{.chunk_distance = 1}, "chunk-distance"},
        {{.lod = static_cast<Lod>(6)}, "lod cannot be '6'"}};
    for (const auto& [detail, cause] : cases)
        EXPECT_THAT(error_of(validate(detail)), testing::HasSubstr(cause));
}

TEST(DetailSettings, FromATierKeepTheRule) {
    const auto tier = [](Quality quality) {
        const Detail detail = with_quality({.lod = Lod::edge, .max_triangles = 5000}, quality);
        EXPECT_EQ(detail.lod, Lod::edge);
        return std::pair(static_cast<int>(detail.max_triangles), detail.factors.greatest);
    };
    EXPECT_EQ(tier(Quality::low), std::pair(100'000, 4.0));
    EXPECT_EQ(tier(Quality::medium), std::pair(300'000, 16.0));
    EXPECT_EQ(tier(Quality::high), std::pair(1'000'000, 32.0));
    EXPECT_EQ(with_quality(with_quality({}, Quality::low), Quality::ultra), Detail());
}

TEST(DetailSettings, GetADistanceThatSuitsTheOneGiven) {
    const GridShape shape{101, 51, {10, 10}};
    EXPECT_GT(factor_reach({.near_m = 5000}, shape).far_m, 5000);
    EXPECT_LT(factor_reach({.far_m = 3}, shape).near_m, 3);
}

}  // namespace
}  // namespace talus::test
