#include <gmock/gmock.h>

#include "query/brute_force.hpp"

namespace talus::test {
namespace {

/// Each line alone, turned round, and in a batch.
void expect_sights(const World& world, const std::vector<std::pair<SightLine, Outcome>>& cases) {
    std::vector<SightLine> lines(100);
    for (std::size_t i = 0; i < lines.size(); ++i) lines[i] = cases[i % cases.size()].first;
    for (const int bits : vector_widths) {
        const Surface surface(world, {bits});
        std::vector<Sight> sights(lines.size());
        must(surface.line_of_sight(lines, sights));
        for (std::size_t i = 0; i < lines.size(); ++i) {
            const Outcome expected = cases[i % cases.size()].second;
            for (const Sight& sight : {sights[i], surface.line_of_sight(lines[i]),
                                       surface.line_of_sight({lines[i].to_m, lines[i].from_m})}) {
                ASSERT_EQ(sight.outcome, expected) << "case " << i % cases.size();
                ASSERT_EQ(sight.is_clear(), expected == Outcome::miss);
            }
        }
    }
}

/// It is 5 m high at x = 20, over a plain.
World ridge() {
    return make_world({41, 9, {1, 1}}, [](int x, int) { return std::max(5 - std::abs(x - 20), 0); });
}

TEST(SightLines, AreBlockedByARidgeButNotByTheGroundAtTheirEnds) {
    expect_sights(ridge(), {{{{0, 4.999, 4}, {40, 4.999, 4}}, Outcome::hit},
                            {{{0, 5.001, 4}, {40, 5.001, 4}}, Outcome::miss},
                            {{{0, 0, 4}, {20, 5, 4}}, Outcome::miss},
                            {{{0, 0, 4}, {21, 4, 4}}, Outcome::hit},
                            {{{3, 0, 4}, {3, 0, 4}}, Outcome::miss},
                            {{{3, 0, 4}, {3, 0.001, 4}}, Outcome::miss},
                            {{{3, 1, 4}, {3, -1, 4}}, Outcome::hit}});
}

TEST(SightLines, AreNotClearWithAnEndThatIsNoNumber) {
    expect_sights(ridge(), {{{{3, 1, 4}, {NAN, 0, 4}}, Outcome::invalid},
                            {{{3, 1, 4}, {3, NAN, 4}}, Outcome::invalid},
                            {{{3, 1, 4}, {INFINITY, 1, 4}}, Outcome::invalid},
                            {{{3, 1, INFINITY}, {3, 1, INFINITY}}, Outcome::invalid},
                            {{{-1e30, 1, 4}, {1e30, 1, 4}}, Outcome::invalid},
                            {{{3, 1, 4}, {1e300, 1e299, 4}}, Outcome::hit},
                            {{{3, 1, 4}, {1e300, 1e300, 4}}, Outcome::miss}});
}

TEST(SightLines, AreNotClearUnderTheGround) {
    expect_sights(ridge(), {{{{18, 1, 4}, {22, 2, 4}}, Outcome::underground},
                            {{{3, -900, 4}, {30, -50, 4}}, Outcome::underground},
                            {{{3, -1, 4}, {3, -1, 4}}, Outcome::underground},
                            // From one flank to the other.
                            {{{17, 2, 4}, {23, 2, 4}}, Outcome::underground},
                            {{{20, 1, 4}, {20, 1, 99}}, Outcome::underground},
                            {{{20, 1, -99}, {20, 1, 99}}, Outcome::underground},
                            {{{-9, -1, -99}, {-9, -1, 99}}, Outcome::miss}});
}

TEST(SightLines, LookIntoACaveThroughItsHole) {
    // Level ground, with a hole from 8 to 12 each way.
    const World world = make_holed_world(
        {11, 11, {2, 2}}, [](int, int) { return 0; }, [](int x, int z) { return x == 5 && z == 5; });
    expect_sights(world, {{{{4, 3, 10}, {16, -3, 10}}, Outcome::miss},
                          {{{9, 1, 10}, {16, -6, 10}}, Outcome::miss},
                          {{{9, -1, 10}, {11, -9, 10}}, Outcome::miss},
                          {{{10, -1, 10}, {16, -3, 10}}, Outcome::underground},
                          {{{4, -3, 10}, {16, -3, 10}}, Outcome::underground}});
}

TEST(SightLines, AreNotClearUnderTheGroundBetweenTwoHoles) {
    // An island from 11 to 289 along x and from 3 to 17 along z, in voids that reach the map's edge.
    const World world = make_holed_world(
        {301, 21, {1, 1}}, [](int, int) { return 50; },
        [](int x, int z) { return std::abs(x - 150) > 139 || std::abs(z - 10) > 7; });
    expect_sights(world, {{{{5, 10, 10}, {295, 10, 10}}, Outcome::underground},
                          {{{-99, 10, 10}, {999, 10, 10}}, Outcome::underground},
                          {{{5, 60, 10}, {295, 60, 10}}, Outcome::miss},
                          {{{5, 10, 1}, {295, 10, 2.9}}, Outcome::miss},
                          // Under the island's corner, and just past it.
                          {{{9.1, 10, 5}, {13.1, 10, 1}}, Outcome::underground},
                          {{{8.9, 10, 5}, {12.9, 10, 1}}, Outcome::miss}});
}

TEST(SightLines, AreNotClearThroughATunnel) {
    // Two ridges of 5 m, in different tiles. Both flanks of the first have a hole, and the west flank of the
    // second. The holes reach from 3 to 5 along z.
    const World world = make_holed_world(
        {321, 9, {1, 1}}, [](int x, int) { return std::max(5 - std::abs(x % 280 - 20), 0); },
        [](int x, int z) { return z == 4 && (x == 17 || x == 23 || x == 297); });
    expect_sights(world, {{{{0, 2, 4}, {40, 2, 4}}, Outcome::underground},
                          {{{-99, 2, 3.5}, {280, 2, 4.5}}, Outcome::underground},
                          {{{0, 2, 4}, {22.5, 2, 4}}, Outcome::underground},
                          {{{0, 2, 4}, {300, 2, 4}}, Outcome::underground},
                          {{{0, 2, 4}, {20, 2, 4}}, Outcome::miss},
                          {{{30, 2, 4.2}, {300, 2, 3.3}}, Outcome::miss},
                          {{{0, 2, 4}, {17.5, 2, 4}}, Outcome::miss},
                          {{{0, 5.01, 4}, {320, 5.01, 4}}, Outcome::miss},
                          {{{0, 2, 1}, {40, 2, 1}}, Outcome::hit}});
}

TEST(SightLines, AgreeWithBruteForceAndTheHeightsAtTheirEnds) {
    for (const World& world : {make_world({300, 40, {2, 3}}, rough_hills(30)), stony_hills()}) {
        const Surface surface(world);
        const BruteForce brute_force(world);
        Dice dice(11);
        std::array<int, 5> counts{};
        for (int i = 0; i < 150; ++i) {
            const SightLine line{dice.above(world, -30, 30), dice.above(world, -30, 30)};
            const glm::dvec3 run_m = line.to_m - line.from_m;
            const auto is_under = [&](glm::dvec3 end_m) {
                return end_m.y < world.height_at({end_m.x, end_m.z}).value_or(NAN);
            };
            const Outcome unblocked =
                is_under(line.from_m) && is_under(line.to_m) ? Outcome::underground : Outcome::miss;
            const Outcome expected =
                brute_force.cast({line.from_m, run_m, glm::length(run_m)}) ? Outcome::hit : unblocked;
            ASSERT_EQ(surface.line_of_sight(line).outcome, expected) << i;
            ++counts.at(static_cast<int>(expected));
        }
        for (const Outcome outcome : {Outcome::hit, Outcome::miss, Outcome::underground})
            EXPECT_GT(counts.at(static_cast<int>(outcome)), 10);
    }
}

}  // namespace
}  // namespace talus::test
