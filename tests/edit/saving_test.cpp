#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <thread>

#include "edit/editing.hpp"
#include "support/appearances.hpp"
#include "talus/bake.hpp"
#include "terrain/stream/world_data.hpp"

namespace talus::test {
namespace {

float scorch_at(const World& world, glm::dvec2 place) {
    return world.data().probe().decals(scorch_plane, place).x;
}

TEST(SavedEdits, OpenAsTheyWereAndTakeMoreEditsAlike) {
    const ScratchFolder folder;
    const std::filesystem::path path = folder / "world.talus";
    must(covered(make_world({400, 300, {2, 2}}, rough_hills(100)), stony_slopes()).save(path));
    LiveWorld live(must(World::open(path)));
    apply_random_edits(live, 50, 1);
    must(live.now().save(path));  // Over the file that it reads.

    LiveWorld reopened(must(World::open(path)));
    must(reopened.now().verify());
    EXPECT_EQ(reopened.now().load_statistics().edited_bytes, 0);
    for (int index = 0; index < 500; ++index) {
        const glm::dvec2 at_m(index * 1.59, index * 37 % 598);
        ASSERT_EQ(reopened.now().height_at(at_m), live.now().height_at(at_m));
        ASSERT_EQ(must(reopened.now().layer_weights_at(at_m)), must(live.now().layer_weights_at(at_m)));
    }
    apply_random_edits(live, 30, 2);
    apply_random_edits(reopened, 30, 2);
    EXPECT_TRUE(saved_bytes(reopened.now()) == saved_bytes(live.now()));
}

TEST(SavedEdits, KeepTheirDecalsUnderAnotherAppearanceOrSpacingAndLendThemToNoOtherWorld) {
    const ScratchFolder folder;
    LiveWorld live(level_world({300, 100}));
    must(live.apply(Crater{{256, 50}, 10, 3}));
    must(covered(live.now(), stony_slopes()).save(folder / "covered.talus"));
    const World saved = must(World::open(folder / "covered.talus"));
    EXPECT_EQ(scorch_at(saved, {256, 50}), 1);
    EXPECT_EQ(scorch_at(saved, {276, 50}), 0);
    EXPECT_EQ(scorch_at(must(build_world(*world_source(saved, {5, 5}))), {256, 50}), 1);

    must(must(level_world({300, 100}).with(saved.appearance())).save(folder / "other.talus"));
    EXPECT_EQ(scorch_at(must(World::open(folder / "other.talus")), {256, 50}), 0);
}

TEST(SavedEdits, LeaveTheOldWorldOrTheNewWhenKilled) {
    const ScratchFolder folder;
    const std::filesystem::path path = folder / "world.talus";
    const World first = make_world({600, 300}, rough_hills(100));
    LiveWorld live(first);
    apply_random_edits(live, 10, 1);
    const std::array worlds{first, live.now()};
    const std::array files{saved_bytes(worlds[0]), saved_bytes(worlds[1])};
    must(first.save(path));
    must(worlds[0].save(folder / "0.talus"));
    must(worlds[1].save(folder / "1.talus"));
    for (int round = 0; round < 16; ++round) {
        const pid_t child = fork();
        ASSERT_GE(child, 0);
        if (child == 0) {
            // A world's threads do not survive a fork.
            const std::array own{must(World::open(folder / "0.talus")),
                                 must(World::open(folder / "1.talus"))};
            for (int turn = 1;; ++turn)
                if (!own[turn % 2].save(path)) _exit(1);
        }
        std::this_thread::sleep_for(std::chrono::microseconds(3700 * round));
        kill(child, SIGKILL);
        int status = 0;
        waitpid(child, &status, 0);
        EXPECT_TRUE(WIFSIGNALED(status));
        const std::string found = read_file(path);
        EXPECT_TRUE(found == files[0] || found == files[1]) << round;
    }
}

TEST(ForkedChild, GetsAnErrorFromItsParentsWorldAndNeverWaitsForItsThreads) {
    const ScratchFolder folder;
    must(make_world({600, 300}, rough_hills(100)).save(folder / "world.talus"));
    std::optional<World> world = must(World::open(folder / "world.talus"));
    // Its threads are now waiting for more work.
    must(world->verify());
    const pid_t child = fork();
    ASSERT_GE(child, 0);
    if (child == 0) {
        alarm(60);
        const auto names_fork = [](const Error& error) {
            return error.message.find("fork") != std::string::npos;
        };
        const Result<> saved = world->save(folder / "copy.talus");
        const bool is_refused = !world->height_at({5, 5}) && !saved && names_fork(saved.error()) &&
                                names_fork(world->load_statistics().last_failure.value_or(Error()));
        world.reset();
        _exit(is_refused && must(World::open(folder / "world.talus")).height_at({5, 5}) ? 0 : 1);
    }
    int status = -1;
    waitpid(child, &status, 0);
    EXPECT_EQ(status, 0);
    EXPECT_TRUE(world->height_at({5, 5}));
}

TEST(SavedEdits, OfVersionOneStillOpen) {
    const World frozen = must(World::open(fixture("version1_marks.talus")));
    EXPECT_EQ(frozen.height_at({8, 8}), 97);
    EXPECT_EQ(frozen.height_at({24, 2}), std::nullopt);
    EXPECT_EQ(scorch_at(frozen, {8, 8}), 1);
    EXPECT_EQ(frozen.data().probe().decals(first_paint_plane, {24, 12}), glm::vec4(0, 0, 1, 0));
}

}  // namespace
}  // namespace talus::test
