// The maths that the shaders share, against exact answers.
#include <array>
#include <cmath>
#include <random>

#include <gtest/gtest.h>

#include "shared/horizon.hlsli"
#include "shared/sheer.hlsli"
#include "shared/work_lists.hlsli"

namespace talus::shader {
namespace {

/// Twice the area, positive if clockwise with y down.
std::int64_t turn(glm::ivec2 a, glm::ivec2 b, glm::ivec2 c) {
    return std::int64_t{b.x - a.x} * (c.y - a.y) - std::int64_t{b.y - a.y} * (c.x - a.x);
}

/// Direct3D's top-left rule.
bool covers(const std::array<glm::ivec2, 3>& corners, glm::ivec2 point) {
    for (int i = 0; i < 3; ++i) {
        const glm::ivec2 a = corners[i];
        const glm::ivec2 b = corners[(i + 1) % 3];
        const bool top_or_left = b.y < a.y || (b.y == a.y && b.x > a.x);
        if (turn(a, b, point) < (top_or_left ? 0 : 1)) return false;
    }
    return true;
}

/// From tiny to as large as the guard band, and often on a pixel's centre, where the fill rule decides.
glm::ivec2 random_vertex(std::mt19937& random) {
    const int reach = std::array{600, 4000, 60'000, static_cast<int>(guard_subpixels)}[random() % 4];
    const int x = static_cast<int>(random() % (2 * reach)) - reach;
    const glm::ivec2 at =
        glm::ivec2(x, static_cast<int>(random() % (2 * reach)) - reach) + 8 * subpixels_per_pixel;
    return random() % 2 == 0 ? at : at & -subpixels_per_pixel;
}

TEST(Scanline, CoversWhatExactEdgeFunctionsCoverAtTheDepthOfThePlane) {
    std::mt19937 random(1);
    int covered = 0;
    for (int trial = 0; trial < 20'000; ++trial) {
        const std::array at{random_vertex(random), random_vertex(random), random_vertex(random)};
        const ScreenTriangle corners =
            from_top({at[0].x, at[0].y, 1}, {at[1].x, at[1].y, 2}, {at[2].x, at[2].y, 3});
        const auto area = static_cast<double>(turn(at[0], at[1], at[2]));
        if (area > 0) {
            ASSERT_GT(most_area_px(corners), 0) << trial;
        }
        for (int pixel = 0; pixel < 16 * 16; ++pixel) {
            const int column = pixel % 16;
            const int row = pixel / 16;
            const bool in_rows = row >= rows_of(corners).x && row < rows_of(corners).y;
            const Span span = in_rows ? span_of(corners, row) : Span{};
            const glm::ivec2 point = glm::ivec2(column, row) * subpixels_per_pixel;
            ASSERT_EQ(column >= span.left.column && column < span.right.column, covers(at, point)) << trial;
            if (!covers(at, point)) continue;
            const auto weighted = static_cast<double>(
                turn(at[1], at[2], point) + 2 * turn(at[2], at[0], point) + 3 * turn(at[0], at[1], point));
            ASSERT_NEAR(depth_in(span, column), weighted / area, 1e-4) << trial;
            ++covered;
        }
    }
    EXPECT_GT(covered, 100'000);
}

TEST(Stitch, TilesThePatchWithoutFoldsOrOddEdgeVertices) {
    for (uint sides = 0; sides < 16; ++sides) {
        std::int64_t twice_area = 0;
        for (int triangle = 0; triangle < patch_triangles; ++triangle) {
            const int3 at = triangle_vertices({triangle / 2 % patch_cells, triangle / 2 / patch_cells},
                                              triangle % 2, patch_side_vertices);
            const std::int64_t twice = turn(stitch(corner_of(at.x), sides), stitch(corner_of(at.y), sides),
                                            stitch(corner_of(at.z), sides));
            EXPECT_GE(twice, 0) << sides << " " << triangle;
            twice_area += twice;
        }
        EXPECT_EQ(twice_area, 2 * patch_cells * patch_cells) << sides;
    }
    for (int along = 0; along <= patch_cells; ++along) {
        EXPECT_EQ(stitch({along, 0}, side_north).x % 2, 0);
        EXPECT_EQ(stitch({patch_cells, along}, side_east).y % 2, 0);
        EXPECT_EQ(stitch({along, patch_cells}, side_north).x, along);
    }
}

TEST(MeetTriangle, FindsThePointOfASliver) {
    const float3 a(3, -400, 7);
    const float3 b(4, 600, 7);
    const float3 c(4, 600, 8);
    for (const float share : {0.01f, 0.39f, 0.4f, 0.9f}) {
        const float3 point = glm::mix(a, glm::mix(b, c, 0.3f), share);
        EXPECT_NEAR(meet_triangle(point / 50.0f, 1e-5f, a, b, c), 50, 5e-4) << share;
    }
}

TEST(MeetTriangle, StaysOnATriangleThatIsSeenEdgeOnAndJustMissed) {
    // The ray runs 0.1 mm beside the triangle, and crosses its plane only at the eye.
    const float along = meet_triangle({1e-5f, 0, 1}, 2e-5f, {0, -50, 10}, {0, 50, 10}, {0, 50, 12});
    EXPECT_GE(along, 9.99f);
    EXPECT_LE(along, 11.01f);
}

TEST(Horizon, BlocksOnlyRaysThatPassUnderTheBox) {
    const ViewHorizon horizon{.ahead = {0.6f, 0.8f},
                              .first_bearing = -2,
                              .sectors_per_bearing = horizon_sectors / 4.0f,
                              .per_furthest_m = 1e-3f};
    std::mt19937 random(2);
    const auto between = [&](float low, float high) {
        return std::lerp(low, high, static_cast<float>(random() % 10'000) / 1e4f);
    };
    int blocked = 0;
    for (int trial = 0; trial < 300; ++trial) {
        const float3 low{between(-300, 300), between(-50, 50), between(-300, 300)};
        const Box box{low, low + float3{between(1, 80), 10, between(1, 80)}};
        const int2 sectors = sectors_of(horizon, box);
        for (int sector = sectors.x; sector < sectors.y; sector += 3) {
            const Sight sight = blocked_by(horizon, box, sector);
            if (sight.ring < 0) continue;
            // March the highest ray that is said to be blocked, somewhere within the sector.
            const float2 level = normalize(
                glm::mix(sector_edge(horizon, sector), sector_edge(horizon, sector + 1), between(0, 1)));
            const float3 direction(level.x, sight.slope, level.y);
            bool under = false;
            for (int step = 0;
                 !under &&
                 ring_at(horizon, 0.02f * static_cast<float>(std::max(step - 1, 0))) <= sight.ring &&
                 step < 30'000;
                 ++step) {
                const float3 at = direction * (0.02f * static_cast<float>(step));
                under = glm::distance(at, clamp(at, float3(low.x, -1e9f, low.z),
                                                float3(box.high.x, low.y, box.high.z))) < 0.05f;
            }
            ASSERT_TRUE(under) << trial << " " << sector;
            ++blocked;
        }
    }
    EXPECT_GT(blocked, 1000);
}

}  // namespace
}  // namespace talus::shader
