// The tool's answers say what they rest on, and follow all that its inputs say.
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "support/files.hpp"
#include "support/results.hpp"
#include "support/terrains.hpp"
#include "talus/picture_files.hpp"
#include "tool/run_tool.hpp"

namespace talus::test {
namespace {

/// Level ground at a height of 10 m, 400 m a side.
class ToolAnswers : public testing::Test {
protected:
    ToolAnswers() {
        must(make_world({41, 41, {10, 10}}, [](int, int) { return 10; }).save(folder / "a.talus"));
    }

    ToolRun run(const std::string& command, const Arguments& flags) const {
        return run_tool(Arguments{command, "a.talus"} + flags, {folder.path()});
    }

    /// One frame, straight down from 100 m over the middle, with more columns.
    Arguments path_with(const std::string& names, const std::string& values) const {
        write_file(folder / "path.csv", "time,x,y,z,qx,qy,qz,qw," + names +
                                            "\n0,200,110,200,-0.70710678,0,0,0.70710678," + values);
        return {"--camera-path", "path.csv", "--size", "16x12"};
    }

    ScratchFolder folder;
};

TEST_F(ToolAnswers, SightTellsClearBlockedAndUndergroundApart) {
    write_file(folder / "lines.txt", "9 20 9 99 11 99\n9 20 9 99 9 99\n9 5 9 99 9 99\n9 20 9 nan 11 99\n");
    const ToolRun sight = run("sight", {"lines.txt"});
    EXPECT_EQ(sight.out, "clear\nblocked\nunderground\n");
    EXPECT_EQ(sight.status, 1);
    EXPECT_THAT(sight.err, testing::HasSubstr("line 4: x1"));
}

TEST_F(ToolAnswers, HeightAndRaycastTellOfFilledVoids) {
    must(make_world({9, 9, {10, 10}}, [](int x, int z) {
             return x == 4 && z == 4 ? NAN : 10.0;
         }).save(folder / "a.talus"));
    write_file(folder / "height", "42 42\n70 70\n");
    write_file(folder / "raycast", "42 20 42 0 -1 0\n70 20 70 0 -1 0\n");
    for (const char* command : {"height", "raycast"}) {
        const ToolRun plain = run(command, {std::string("./") + command});
        EXPECT_EQ(plain.out, "10.000000\n10.000000\n");
        EXPECT_THAT(plain.err, testing::HasSubstr("fill a void under 1 of the answers"));
        const ToolRun marked = run(command, {std::string("./") + command, "--mark-filled"});
        EXPECT_EQ(marked.out + marked.err, "10.000000 filled\n10.000000\n");
    }
}

TEST_F(ToolAnswers, CheckFailsWhereItCheckedNoGround) {
    const auto expect_failure = [&](const Arguments& flags, const std::string& cause) {
        const ToolRun check = run("check", flags + Arguments{"--size", "16x12"});
        EXPECT_EQ(check.status, 1);
        EXPECT_THAT(check.err,
                    testing::AllOf(testing::HasSubstr("no ground to measure"), testing::HasSubstr(cause)));
        return check.out;
    };
    const Arguments sky{"--eye", "200,50,200", "--look", "200,900,190"};
    EXPECT_THAT(expect_failure(sky, "none is in view"), testing::Not(testing::HasSubstr("passed")));
    EXPECT_EQ(nlohmann::json::parse(expect_failure(sky + Arguments{"--json"}, "in view"))["passed"], false);
    expect_failure({"--eye=-50,-90,200", "--look", "200,10,200", "--fov", "10"}, "under the ground");

    // One frame of sky among others is no fault.
    write_file(folder / "path.csv",
               "time,x,y,z,qx,qy,qz,qw\n0,200,50,200,0.7071,0,0,0.7071\n1,200,50,200,0,0,0,1\n");
    const ToolRun check = run("check", {"--camera-path", "path.csv", "--size", "16x12"});
    EXPECT_EQ(check.status, 0) << check.err;
    EXPECT_THAT(check.out, testing::ContainsRegex("frame 0[^\n]*no ground checked\nframe 1[^\n]* px\n"));
}

TEST_F(ToolAnswers, RenderUsesACameraPathsIntrinsics) {
    const ToolRun render = run("render", path_with("fx,fy,cx,cy", "20,10,5,8.5") +
                                             Arguments{"-o", "c.png", "--depth", "d.pfm", "--fov", "30"});
    ASSERT_EQ(render.status, 0) << render.err;
    EXPECT_THAT(render.err, testing::HasSubstr("take the place of the field of view"));
    const Picture picture = must(read_pfm(folder / "d_000000.pfm"));
    for (int y = 0; y < 12; ++y)
        for (int x = 0; x < 16; ++x)
            ASSERT_NEAR(picture.distance_m.at(y * 16 + x),
                        100 * std::hypot((x + 0.5 - 5) / 20, (y + 0.5 - 8.5) / 10, 1.0), 0.05);

    EXPECT_THAT(run("render", path_with("fx,fy", "0.4,0.5") + Arguments{"-o", "e.png"}).err,
                testing::HasSubstr("give it in pixels"));
}

TEST_F(ToolAnswers, CheckAndBenchUseACameraPathsIntrinsics) {
    // Half of the columns look past the map's edge.
    const auto checked =
        nlohmann::json::parse(run("check", path_with("fx,fy,cx,cy", "4,6,0,6") + Arguments{"--json"}).out);
    EXPECT_EQ(checked["passed"], true);
    EXPECT_EQ(checked["views"][0]["checked_pixels"], 8 * 12);
    EXPECT_EQ(checked["views"][0]["camera"]["fx"], 4);
    EXPECT_NEAR(checked["views"][0]["camera"]["fov"].get<double>(), 90, 1e-9);

    // All of them do.
    const ToolRun bench = run("bench", path_with("cx,cy", "-900,6") + Arguments{"--json"});
    EXPECT_EQ(nlohmann::json::parse(bench.out)["triangles"]["median"], 0);
}

}  // namespace
}  // namespace talus::test
