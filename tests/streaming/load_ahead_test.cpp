// Flights on a clock and a job system that the test runs, so that they are the same every time.
#include <deque>

#include <gtest/gtest.h>

#include "residency/view_streaming.hpp"
#include "support/appearances.hpp"
#include "support/served_world.hpp"
#include "support/terrains.hpp"
#include "support/waiting.hpp"

namespace talus::test {
namespace {

/// A renderer without its GPU, at 30 frames a second. Jobs run when their frame is over.
class Flier {
public:
    explicit Flier(const World& original)
        : world(must(World::open(std::make_shared<ServedWorld>(original, ReadHints{1, 0, 0}),
                                 {.run_job = [this](auto job) { jobs.push_back(std::move(job)); }}))),
          residency(std::make_unique<Residency>(
              world.data(), size_pools(world.data().tile_source(), 1 << 29, 512, false))) {}

    /// Returns how many tiles it uploaded.
    int frame(const Camera& camera) {
        residency->next_frame();
        now_ += std::chrono::milliseconds(34);
        view.plan_in_background(plan, *residency,
                                {camera, no_camera_, look_, detail_, 1, true, shader::slow_path_never},
                                {std::nullopt, no_camera_, guesses, now_}, 8);
        const auto uploads = static_cast<int>(residency->plan_uploads().size());
        residency->commit();
        for (; runs_jobs && !jobs.empty(); jobs.pop_front()) jobs.front()();
        return uploads;
    }

    void settle(const Camera& camera) {
        for (int frames = 0; frames < 100 && (frames == 0 || view.missing_tiles().needed > 0); ++frames)
            frame(camera);
        ASSERT_EQ(view.missing_tiles().needed, 0);
    }

    bool guesses = true;
    bool runs_jobs = true;
    std::deque<std::function<void()>> jobs;
    World world;
    std::unique_ptr<Residency> residency;
    ViewStreaming view;
    FramePlan plan;

private:
    std::chrono::steady_clock::time_point now_;
    std::optional<Camera> no_camera_;
    Look look_;
    Detail detail_;
};

class LoadingAhead : public testing::Test {
protected:
    static World dressed_strip() {
        const auto stripes = [](int x, int z, int) { return 0.5 + 0.5 * std::sin(0.05 * x + 0.03 * z); };
        AppearanceSettings settings = stony_slopes();
        settings.layers[1].style.rule = {};
        settings.layers[1].control = ControlChannel{0, 0};
        settings.control_maps = {make_bitmap({2049, 257}, 1, stripes)};
        return covered(make_world({2049, 257}, rough_hills(20)), settings);
    }

    /// Two metres up, on a course that weaves.
    Camera at_frame(int frame) const {
        const glm::dvec2 at_m(200 + 10 * frame, 128 + 40 * std::sin(0.04 * frame));
        const glm::dvec3 eye_m(at_m.x, original.height_at(at_m).value_or(0) + 2, at_m.y);
        return must(make_camera(
            {eye_m, eye_m + glm::dvec3(1, -0.1, 0.6 * std::cos(0.04 * frame)), {0, 1, 0}, 60, {240, 135}}));
    }

    const World original = dressed_strip();
};

TEST_F(LoadingAhead, LeavesNoTileOfAnyKindMissingOnALowFlightAndEvensOutTheUploads) {
    struct Flight {
        int lacking_frames = 0;
        int most_uploads = 0;
    };
    const auto fly = [&](bool guesses) {
        Flier flier(original);
        flier.guesses = guesses;
        flier.settle(at_frame(0));
        Flight flight;
        for (int frame = 1; frame < 90; ++frame) {
            const int uploads = flier.frame(at_frame(frame));
            flight.lacking_frames += flier.view.missing_tiles().needed > 0 ? 1 : 0;
            // It takes three rounds to learn the speed and act on it.
            if (frame > 12) flight.most_uploads = std::max(flight.most_uploads, uploads);
        }
        return flight;
    };
    const Flight ahead = fly(true);
    const Flight on_demand = fly(false);
    EXPECT_EQ(ahead.lacking_frames, 0);
    EXPECT_GT(on_demand.lacking_frames, 8);
    EXPECT_LT(ahead.most_uploads, on_demand.most_uploads);
}

TEST_F(LoadingAhead, EndsWithItsRendererAndNeedsNoJobToRun) {
    Flier flier(original);
    flier.runs_jobs = false;
    const auto forecasts_and_loads = [&](int frames) {
        for (int frame = 0; frame < frames; ++frame) flier.frame(at_frame(frame));
        return flier.jobs.size();
    };
    const std::size_t first_jobs = forecasts_and_loads(10);
    EXPECT_GT(forecasts_and_loads(10), first_jobs) << "it has given up waiting, and started the next";

    const std::weak_ptr<const AttachmentSource> file = flier.world.data().appearance().source();
    flier.residency.reset();
    flier.world = original;
    EXPECT_TRUE(file.expired()) << "though the view is still there";
    for (const auto& job : flier.jobs) job();
}

TEST_F(LoadingAhead, RunsBesideFramesOnTheWorldsOwnThreads) {
    Flier flier(original);
    flier.residency.reset();
    flier.world = must(World::open(std::make_shared<ServedWorld>(original, ReadHints{2, 0, 0})));
    flier.residency = std::make_unique<Residency>(flier.world.data(), PoolSizes{20, {0, 20, 0, 20}});
    // Far beyond what these frames draw, but within a second of them.
    const TileId ahead{flier.world.data().appearance().displacement_tile({2 * 450, 2 * 128}),
                       TileKind::displacement};
    wait_until("the tile has come", [&, frame = 0]() mutable {
        flier.frame(at_frame(frame++ % 12));
        return flier.world.data().find(ahead) != nullptr;
    });
}

}  // namespace
}  // namespace talus::test
