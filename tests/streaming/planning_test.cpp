// Frames as the CPU plans them while tiles come and go.
#include <random>

#include <gmock/gmock.h>

#include "residency/upload_allowance.hpp"
#include "residency/view_streaming.hpp"
#include "support/results.hpp"
#include "support/served_world.hpp"
#include "support/terrains.hpp"
#include "support/waiting.hpp"

namespace talus::test {
namespace {

/// A renderer without its GPU.
class Planner {
public:
    Planner(const World& world, int slot_count) : residency_(world.data(), {slot_count}) {}

    /// Returns how many tiles it uploaded.
    int frame(ViewStreaming& view, const Camera& camera, int upload_allowance = 1000) {
        view.plan_in_background(plan, residency_,
                                {camera, no_camera_, look_, detail, 1, true, shader::slow_path_never},
                                {velocity_m_per_s, destination, false}, upload_allowance);
        const auto uploads = static_cast<int>(residency_.plan_uploads().size());
        residency_.commit();
        for (const shader::ViewTile& tile : plan.tiles)
            EXPECT_NE(residency_.pool(TileKind::heights).slot_of(static_cast<int>(tile.slot)),
                      SlotPool::none);
        return uploads;
    }

    Detail detail;
    std::optional<glm::dvec3> velocity_m_per_s;
    std::optional<Camera> destination;
    FramePlan plan;

private:
    Residency residency_;
    std::optional<Camera> no_camera_;
    Look look_{.show = Show::normals};
};

/// No tile that is drawn may touch a quadrant, two levels up, that was kept from splitting. A tile is held
/// back only if it is wanted, so those are the quadrants that a complete plan lets split and this one does
/// not.
void expect_no_tile_beside_held_ground(std::span<const shader::ViewTile> tiles,
                                       std::span<const shader::ViewTile> complete) {
    struct Square {
        int level;
        glm::dvec2 low;
        glm::dvec2 high;
    };
    const auto square_of = [](const shader::ViewTile& tile) {
        const glm::dvec2 low = glm::dvec2(tile.origin) + glm::dvec2(tile.first_fine) / 65536.0;
        return Square{tile.level, low, low + std::ldexp(256.0, tile.level)};
    };
    for (const shader::ViewTile& wanted : complete) {
        const Square gap = square_of(wanted);
        const auto is_it = [&](const shader::ViewTile& tile) {
            return tile.level == gap.level && square_of(tile).low == gap.low;
        };
        if (std::ranges::any_of(tiles, is_it)) continue;
        for (const shader::ViewTile& tile : tiles) {
            const Square drawn = square_of(tile);
            const glm::dvec2 overlap = glm::min(drawn.high, gap.high) - glm::max(drawn.low, gap.low);
            const bool shares_an_edge = std::min(overlap.x, overlap.y) >= 0 && overlap.x + overlap.y > 0;
            ASSERT_FALSE(shares_an_edge && drawn.level < gap.level) << drawn.level << " beside " << gap.level;
        }
    }
}

class Planning : public testing::Test {
protected:
    static Camera flying_at(double x_m, double z_m = 300) {
        // Above the highest ground, so that no frame needs to raise it.
        return must(make_camera({{x_m, 61, z_m}, {x_m + 100, 0, z_m}, {0, 1, 0}, 60, {480, 270}}));
    }

    const World original = make_world({3000, 600}, rough_hills(60));
    std::shared_ptr<ServedWorld> served = std::make_shared<ServedWorld>(original, ReadHints{8, 0, 0});
    const WorldSettings at_once{.run_job = [](const auto& job) { job(); }};
    ViewStreaming view;
};

TEST_F(Planning, NeighboursMeetWhateverHasArrived) {
    const World world = must(World::open(served, {.cache_bytes = 80 * sizeof(TileData)}));
    Planner planner(world, 28);
    served->set_mischief(bad_network(2));
    const World whole = must(World::open(std::make_shared<ServedWorld>(original, ReadHints()), at_once));
    Planner reference(whole, 28);
    ViewStreaming reference_view;
    std::mt19937 random(3);
    int partial_frames = 0;
    for (int jump = 0; jump < 8; ++jump) {
        const Camera camera = flying_at(100.0 + 350 * jump, static_cast<double>(random() % 600));
        do {
            reference.frame(reference_view, camera);
        } while (reference_view.missing_tiles().needed > 0);
        wait_until("the frame is complete", [&] {
            const int uploads = planner.frame(view, camera, 2);
            EXPECT_LE(uploads, jump + partial_frames == 0 ? 2 + 12 : 2);
            expect_no_tile_beside_held_ground(planner.plan.tiles, reference.plan.tiles);
            partial_frames += planner.plan.uses_fallback ? 1 : 0;
            return view.missing_tiles().needed == 0;
        });
        EXPECT_EQ(planner.plan.tiles.size(), reference.plan.tiles.size());
        EXPECT_LE(world.load_statistics().cached_bytes, 80 * sizeof(TileData));
    }
    EXPECT_GT(partial_frames, 16);
    EXPECT_GT(world.load_statistics().failures, 0);
}

TEST_F(Planning, NoRuleWaitsForAReaderThatNeverAnswers) {
    const World world = must(World::open(served));
    Planner planner(world, 40);
    served->set_mischief(stall);
    for (const Lod lod : {Lod::error, Lod::edge, Lod::chunks}) {
        planner.detail.lod = lod;
        planner.frame(view, flying_at(500));
        EXPECT_GT(view.missing_tiles().needed, 0);
        EXPECT_FALSE(planner.plan.tiles.empty());
    }
}

TEST_F(Planning, AJumpToAnAnnouncedDestinationNeedsNoRead) {
    const World world = must(World::open(served, at_once));
    Planner planner(world, 60);
    planner.destination = flying_at(1800);
    planner.frame(view, flying_at(2900));
    EXPECT_GT(view.missing_tiles().at_destination, 0);
    wait_until("the destination is ready", [&] {
        planner.frame(view, flying_at(2900));
        return view.missing_tiles().at_destination == 0;
    });
    planner.frame(view, flying_at(1800));
    EXPECT_EQ(view.missing_tiles().needed, 0);
    planner.frame(view, flying_at(100));
    EXPECT_GT(view.missing_tiles().needed, 0) << "and one to anywhere else is not";
}

TEST_F(Planning, ADestinationThatCannotBeReadIsNotAwaitedForEver) {
    const World world = must(World::open(served, at_once));
    Planner planner(world, 60);
    served->set_mischief(
        [](auto /*offset*/, const auto& /*stop*/) { return tl::unexpected(Error{"no disc"}); });
    planner.destination = flying_at(1800);
    wait_until("it gives up", [&] {
        planner.frame(view, flying_at(2900));
        return view.missing_tiles().at_destination == 0;
    });
    EXPECT_GT(view.missing_tiles().failed, 0);
}

TEST_F(Planning, GroundStaysPutUnderAWalkerWhoLacksOnlyTheNextTile) {
    const World steep = make_world({600, 300, {30, 30}},
                                   [](int x, int z) { return 20.0 * x + 40 * (x > 255 ? x * z % 2 : 0); });
    const auto file = std::make_shared<ServedWorld>(steep, ReadHints{1, 0, 0});
    const World world = must(World::open(file, at_once));
    file->corrupt(world.data().store().range_of({1}).begin + 5);
    Planner planner(world, 20);
    const glm::dvec3 eye_m(6001, world.height_at({6001, 3007}).value_or(0) + 1.7, 3007);
    const Camera camera = must(make_camera({eye_m, eye_m + glm::dvec3(1, 0.6, 0)}));
    for (int frame = 0; frame < 3; ++frame) planner.frame(view, camera);
    EXPECT_TRUE(planner.plan.uses_fallback);
    EXPECT_EQ(planner.plan.lowered_m, 0);
}

TEST(UploadAllowance, IsSharedOnceSeveralViewsWantMore) {
    UploadAllowance allowance;
    std::vector<int> granted;
    for (int call = 0; call < 6; ++call) {
        const bool wants_more = call != 3;
        granted.push_back(allowance.for_next_view(1 + call / 2, 8));
        allowance.spend(granted.back(), wants_more);
    }
    EXPECT_THAT(granted, testing::ElementsAre(8, 0, 4, 4, 8, 0));
}

TEST_F(Planning, TilesLoadAheadAlongTheVelocity) {
    for (const Lod lod : {Lod::error, Lod::chunks}) {
        for (const double speed_m_per_s : {0, 1500}) {
            const World world = must(World::open(served, at_once));
            Planner planner(world, 60);
            ViewStreaming fresh;
            planner.detail.lod = lod;
            planner.velocity_m_per_s = glm::dvec3(speed_m_per_s, 0, 0);
            planner.frame(fresh, flying_at(200));
            planner.frame(fresh, flying_at(1700));
            EXPECT_EQ(fresh.missing_tiles().needed == 0, speed_m_per_s > 0) << name_of(lod);
        }
    }
}

TEST_F(Planning, CamerasAndRenderersShareOneCache) {
    const World world = must(World::open(served, at_once));
    Planner planner(world, 60);
    wait_until("the frame is complete", [&] { return planner.frame(view, flying_at(900)) == 0; });
    const std::uint64_t reads = world.load_statistics().reads;
    std::array<ViewStreaming, 2> others;
    EXPECT_EQ(planner.frame(others[0], flying_at(900)), 0);
    EXPECT_GT(Planner(world, 60).frame(others[1], flying_at(900)), 12);
    EXPECT_EQ(others[1].missing_tiles().needed, 0);
    EXPECT_EQ(world.load_statistics().reads, reads);
}

}  // namespace
}  // namespace talus::test
