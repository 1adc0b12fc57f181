#include <cmath>
#include <csignal>

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "support/files.hpp"
#include "support/results.hpp"
#include "support/terrains.hpp"
#include "talus/file_mark.hpp"
#include "talus/picture_files.hpp"
#include "tool/run_tool.hpp"

namespace talus::test {
namespace {

using Json = nlohmann::json;
using testing::ElementsAre;
using testing::HasSubstr;

class ManyFrames : public testing::Test {
protected:
    void SetUp() override {
        must(make_world({65, 41, {10, 16}}, rough_hills(120)).save(inputs / "world.talus"));
        write_path(north + south + north + "1.5,320,300,320,-0.5,0.5,0.5,0.5\n" + south);
    }

    void write_path(const std::string& rows) const {
        write_file(inputs / "path.csv", "time,x,y,z,qx,qy,qz,qw\n" + rows);
    }

    void write_long_path(int frame_count) const {
        std::string rows;
        for (int frame = 0; frame < frame_count; ++frame) rows += north;
        write_path(rows);
    }

    Arguments render(const Arguments& flags) const {
        return Arguments{"render", inputs / "world.talus", "--size", "40x24"} + flags;
    }

    Arguments render_path(const Arguments& flags = {"-o", "c.png", "--depth", "d.pfm", "--stats",
                                                    "s.json"}) const {
        return render(flags) + Arguments{"--camera-path", inputs / "path.csv"};
    }

    /// The run must leave an older first frame as it was, and nothing else.
    void expect_nothing_written(const Arguments& arguments, int status, const std::string& cause) const {
        SCOPED_TRACE(testing::PrintToString(arguments));
        OutputFile older = must(OutputFile::create(outputs / "c_000000.png"));
        must(older.write(std::as_bytes(std::span("older"))));
        must(append_mark(older));
        must(older.commit());
        const std::string older_bytes = read_file(outputs / "c_000000.png");
        const std::vector<std::string> names = outputs.names();
        const ToolRun run = run_tool(arguments, settings);
        EXPECT_EQ(run.status, status);
        EXPECT_THAT(run.err, HasSubstr(cause));
        EXPECT_EQ(outputs.names(), names);
        EXPECT_TRUE(read_file(outputs / "c_000000.png") == older_bytes);
    }

    Json statistics(const std::string& name) const { return Json::parse(read_file(outputs / name)); }

    std::string north = "0,320,200,600,0,0,0,1\n";
    std::string south = "0.5,300,150,40,0,1,0,0\n";
    ScratchFolder inputs;
    ScratchFolder outputs;
    RunSettings settings{outputs.path()};
};

TEST_F(ManyFrames, AreNumberedAndEqualSingleRendersOfTheirPoses) {
    const ToolRun run = run_tool(render_path(), settings);
    ASSERT_EQ(run.status, 0) << run.err;
    EXPECT_EQ(run.out + run.err, "");
    EXPECT_EQ(outputs.names().size(), 15U);

    const std::vector<std::pair<Arguments, std::vector<int>>> poses{
        {{"--eye=320,200,600", "--look=320,200,0"}, {0, 2}},
        {{"--eye=300,150,40", "--look=300,150,640"}, {1, 4}},
        {{"--eye=320,300,320", "--look=320,0,320", "--up=-1,0,0"}, {3}}};
    for (const auto& [pose, frames] : poses) {
        output_of(render({"-o", "one.png", "--depth", "one.pfm", "--stats", "one.json"}) + pose, settings);
        EXPECT_GT(std::ranges::max(must(read_pfm(outputs / "one.pfm")).distance_m), 0);
        for (const int frame : frames) {
            SCOPED_TRACE(frame);
            const std::string number = "_00000" + std::to_string(frame);
            EXPECT_TRUE(read_file(outputs / ("c" + number + ".png")) == read_file(outputs / "one.png"));
            EXPECT_TRUE(read_file(outputs / ("d" + number + ".pfm")) == read_file(outputs / "one.pfm"));
            const Json numbered = statistics("s" + number + ".json");
            EXPECT_EQ(numbered.at("frame"), frame);
            EXPECT_EQ(numbered.at("triangles"), statistics("one.json").at("triangles"));
        }
    }
    EXPECT_EQ(statistics("s_000003.json").at("time"), 1.5);
}

TEST_F(ManyFrames, TakeAPatternForTheirNumbersOrTheNullDevice) {
    write_path(north + south);
    output_of(render_path({"-o", "/dev/null", "--depth", "%03d.pfm", "--stats", "100%_%d.json"}), settings);
    EXPECT_THAT(outputs.names(), ElementsAre("000.pfm", "001.pfm", "100%_0.json", "100%_1.json"));
    EXPECT_FALSE(std::filesystem::exists("/dev/null_000000"));
}

TEST_F(ManyFrames, HavePlanarDepthOnRequest) {
    must(make_world({9, 9, {1000, 1000}}, [](int, int) { return 50.0; }).save(inputs / "world.talus"));
    // Straight down from 100 m above the plain, and level from 10 m. The focal length is 12 pixels.
    write_path("0,4000,150,4000,-0.5,0.5,0.5,0.5\n1,4000,60,4000,0,0,0,1\n");
    output_of(render_path({"-o", "c.png", "--depth", "%d.pfm", "--depth-kind", "planar", "--fov", "90"}),
              settings);
    EXPECT_THAT(must(read_pfm(outputs / "0.pfm")).distance_m, testing::Each(testing::FloatNear(100, 0.01F)));
    const Picture level = must(read_pfm(outputs / "1.pfm"));
    ASSERT_EQ(level.size_px, glm::ivec2(40, 24));
    for (int y = 0; y < 24; ++y) {
        const double down_px = y + 0.5 - 12;
        const double expected_m = down_px < 0 ? 0 : 10 * 12 / down_px;
        // The rasteriser may move the ground by a little of a pixel, which counts most near the horizon.
        for (int x = 0; x < 40; ++x)
            ASSERT_NEAR(level.distance_m[y * 40 + x], expected_m, expected_m / std::abs(down_px) / 64)
                << x << "," << y;
    }
}

TEST_F(ManyFrames, ABadRowWritesNothing) {
    write_path(north + south + "1,300,high,40,0,1,0,0\n");
    expect_nothing_written(render_path(), 1, "line 4: y is 'high'");
}

TEST_F(ManyFrames, AFullDiskAtALaterFrameWritesNothing) {
    if (!std::filesystem::is_character_file("/dev/full")) GTEST_SKIP() << "there is no /dev/full";
    std::filesystem::create_symlink("/dev/full", outputs / "d_000004.pfm");
    expect_nothing_written(render_path(), 1, "d_000004.pfm': No space left");
}

TEST_F(ManyFrames, ASignalWritesNothing) {
    write_long_path(2000);
    settings.signal_while_writing = SIGINT;
    expect_nothing_written(render_path(), 128 + SIGINT, "");
}

TEST_F(ManyFrames, MayOutnumberTheFilesThatCanBeOpen) {
    write_long_path(60);
    Process limited(Arguments{"prlimit", "--nofile=128", tool_path()} + render_path(), {outputs.path()});
    EXPECT_EQ(limited.wait(), 0) << limited.err();
    EXPECT_EQ(outputs.names().size(), 180U);
}

TEST_F(ManyFrames, RefuseNamesThatCannotBeNumbered) {
    create_directory(outputs / "frames");
    expect_nothing_written(render_path({"-o", "frames"}), 2, "'frames/frame.png'");
    expect_nothing_written(render_path({"-o", "c.png", "--depth", "frames/"}), 2, "'frames/frame.pfm'");
    expect_nothing_written(render_path({"-o", "c.png", "--stats", "/dev/stdout"}), 2, "numbered files");
    expect_nothing_written(render_path({"-o", "c.png", "--depth", "c_%06d.png"}), 2, "another output");
}

TEST_F(ManyFrames, RefuseFlagsThatCannotWorkTogether) {
    const std::vector<std::pair<Arguments, const char*>> cases{
        {{"--path", "compute", "--msaa", "4"}, "compute path"},
        {{"--path", "compute", "--shading", "forward"}, "compute path"},
        {{"--msaa", "4", "--shading", "deferred"}, "--shading"},
        {{"--msaa", "4", "--depth", "d.pfm"}, "--depth"},
        {{"--eye=1,2,3"}, "--eye"}};
    for (const auto& [flags, cause] : cases)
        expect_nothing_written(render_path(Arguments{"-o", "c.png"} + flags), 2, cause);
}

TEST_F(ManyFrames, NameThePathThatDrewThem) {
    write_path(north);
    for (const char* path : {"tessellation", "grid", "compute"}) {
        output_of(render_path({"-o", "c.png", "--stats", "%d.json", "--path", path}), settings);
        EXPECT_EQ(statistics("0.json").at("path"), path);
        EXPECT_GT(statistics("0.json").at("triangles").get<int>(), 0);
    }
}

TEST_F(ManyFrames, TakeTheAutomaticPathThatDoctorShows) {
    const std::vector<Json> devices = Json::parse(output_of({"doctor", "--json"})).at("devices");
    const auto device =
        std::ranges::find_if(devices, [](const Json& one) { return one.at("default") == true; });
    ASSERT_TRUE(device != devices.end());
    const std::string path = device->at("path");
    const std::string grounds = device->at("path_grounds");
    EXPECT_NE(grounds, "");
    EXPECT_THAT(output_of({"doctor"}), HasSubstr(path + ": " + grounds));

    write_path(north);
    const Arguments command = render_path({"-o", "c.png", "--stats", "%d.json"});
    output_of(command, settings);
    EXPECT_EQ(statistics("0.json").at("path"), path);
    output_of(command + Arguments{"--msaa", "4"}, settings);
    EXPECT_EQ(statistics("0.json").at("path"), device->at("forward_path"));
}

TEST_F(ManyFrames, AreCheckedAndTimedToo) {
    const Arguments flags{inputs / "world.talus", "--camera-path", inputs / "path.csv", "--size=40x24",
                          "--json"};
    EXPECT_EQ(Json::parse(output_of(Arguments{"check"} + flags)).at("views").size(), 5U);
    EXPECT_EQ(Json::parse(output_of(Arguments{"bench"} + flags)).at("frames"), 5);

    write_path(north + "1,320,-50,320,0,0,0,1\n");
    expect_nothing_written(Arguments{"check"} + flags, 1, "'frame 1', the eye is under the ground");
    EXPECT_THAT(run_tool(render_path(), settings).err, HasSubstr("first in frame 1"));
}

}  // namespace
}  // namespace talus::test
