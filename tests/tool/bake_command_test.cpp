#include <cmath>
#include <csignal>

#include <gmock/gmock.h>

#include "support/results.hpp"
#include "talus/world.hpp"
#include "tool/run_tool.hpp"

namespace talus::test {
namespace {

using testing::HasSubstr;

class BakeCommand : public testing::Test {
protected:
    /// 8x5 samples, 10 m apart, placed by a world file.
    void write_piece(const std::string& name, int first_column) const {
        copy_file(fixture("ramp16.png"), folder / (name + ".png"));
        write_file(folder / (name + ".pgw"), "10\n0\n0\n-10\n" + std::to_string(10 * first_column) + "\n0\n");
    }

    ScratchFolder folder;
};

TEST_F(BakeCommand, MakesAMosaicOfSeveralFiles) {
    write_piece("west", 0);
    write_piece("east", 10);
    const ToolRun run = run_tool({"bake", "east.png", "west.png", "-o", "both.talus"}, {folder.path()});
    ASSERT_EQ(run.status, 0) << run.err;
    EXPECT_THAT(run.err, HasSubstr("left 10 voids as holes"));
    EXPECT_THAT(run.err, testing::Not(HasSubstr("\r")));
    const World world = must(World::open(folder / "both.talus"));
    EXPECT_EQ(world.info().shape.extent_m(), glm::dvec2(170, 40));
    for (const double x_m : {50, 150}) EXPECT_EQ(world.height_at({x_m, 30}), 1000 * 5 + 7 * 3);

    const ToolRun mixed = run_tool({"bake", "west.png", "both.talus", "-o", "more.talus"}, {folder.path()});
    EXPECT_EQ(mixed.status, 2);
    EXPECT_THAT(mixed.err, HasSubstr("cannot be part of a mosaic"));
}

TEST_F(BakeCommand, StopsAHugeWorldAtASignalAndLeavesNothing) {
    for (const int signal : {SIGINT, SIGTERM}) {
        write_file(folder / "older.talus", "older");
        const ToolRun run =
            run_tool({"generate", "--samples", "40000", "--spacing", "500", "-o", "older.talus"},
                     {.folder = folder.path(), .signal_while_writing = signal});
        EXPECT_EQ(run.status, 128 + signal);
        EXPECT_EQ(folder.names(), std::vector<std::string>{"older.talus"});
        EXPECT_EQ(read_file(folder / "older.talus"), "older");
    }
}

TEST_F(BakeCommand, DrawsAProgressBarOnATerminalAndWipesIt) {
    // script(1) runs a command on a terminal of its own.
    if (!std::filesystem::exists("/usr/bin/script")) GTEST_SKIP() << "there is no /usr/bin/script";
    Process run({"/usr/bin/script", "-qec", "\"$TALUS\" generate --samples 33 -o a.talus", "/dev/null"},
                {folder.path(), {"TALUS=" + tool_path().string(), "SHELL=/bin/sh"}});
    ASSERT_EQ(run.wait(), 0) << run.out() << run.err();
    EXPECT_THAT(run.out(), testing::MatchesRegex("\rbaking +\\[ +\\] +0%\rbaking +\\[#+\\] 100%\r +\r"));
}

}  // namespace
}  // namespace talus::test
