#include <cmath>

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "support/files.hpp"
#include "support/results.hpp"
#include "support/terrains.hpp"
#include "talus/picture_files.hpp"
#include "tool/run_tool.hpp"

namespace talus::test {
namespace {

using namespace std::string_literals;
using Json = nlohmann::json;
using testing::HasSubstr;

class Commands : public testing::Test {
protected:
    void SetUp() override {
        must(make_world({65, 41, {10, 16}}, rough_hills(120)).save(folder / "hills.talus"));
    }

    ToolRun run(const Arguments& arguments) const { return run_tool(arguments, {folder.path()}); }
    std::string output(const Arguments& arguments) const { return output_of(arguments, {folder.path()}); }
    Json json(const Arguments& arguments) const {
        return Json::parse(output(arguments + Arguments{"--json"}));
    }

    ScratchFolder folder;
    /// The ground fills the middle of this picture.
    Arguments camera{"--eye=320,400,600", "--look=320,60,320", "--size", "48x32"};
};

TEST_F(Commands, PlaceAWorldAtAnOriginThatBakeStores) {
    output({"bake", "hills.talus", "--origin=1e7,100,-1e7", "-o", "far.talus"});
    EXPECT_EQ(json({"info", "far.talus", "--verify"})["origin"], Json::array({1e7, 100, -1e7}));
    const Arguments far_camera{"--eye=10000320,500,-9999400", "--look=10000320,160,-9999680", "--size=48x32"};
    output(Arguments{"render", "hills.talus", "-o", "near.png"} + camera);
    output(Arguments{"render", "far.talus", "-o", "far.png"} + far_camera);
    output(Arguments{"render", "far.talus", "-o", "back.png", "--origin=0,0,0"} + camera);
    EXPECT_TRUE(read_file(folder / "far.png") == read_file(folder / "near.png"));
    EXPECT_TRUE(read_file(folder / "back.png") == read_file(folder / "near.png"));
    EXPECT_THAT(run({"info", "hills.talus", "--origin=2e8,0,0"}).err, HasSubstr("origin"));
}

TEST_F(Commands, HelpAndVersionSucceedQuietly) {
    const ToolRun help = run({"--help"});
    EXPECT_EQ(help.status, 0);
    EXPECT_EQ(help.err, "");
    for (const char* name : {"generate", "bake", "info", "render", "check", "bench", "doctor"})
        EXPECT_THAT(help.out, HasSubstr(name));
    EXPECT_THAT(output({"render", "--help"}), HasSubstr("--error"));
    EXPECT_THAT(output({"--version"}), testing::StartsWith("talus "));
}

TEST_F(Commands, GenerateFollowsItsFlags) {
    const auto generate = [&](const char* seed) {
        EXPECT_EQ(
            output({"generate", "-o", "a b.talus", "--samples", "40", "--spacing", "25", "--seed", seed}),
            "");
        return read_file(folder / "a b.talus");
    };
    const std::string first = generate("5");
    EXPECT_TRUE(generate("5") == first);
    EXPECT_FALSE(generate("6") == first);
    EXPECT_EQ(must(World::open(folder / "a b.talus")).info().shape.extent_m(), glm::dvec2(39 * 25));
}

TEST_F(Commands, InfoDescribesAWorld) {
    const std::vector<float> heights_m{-3.5, NAN, 4, 0, 12, 2};
    must(
        must(World::from_heights(heights_m, {3, 2, {2.5, 4}}, {}, Voids::fill)).save(folder / "small.talus"));
    const Json info = json({"info", "small.talus"});
    const Json expected{{"width", 3},  {"height", 2}, {"spacing", {2.5, 4}},
                        {"min", -3.5}, {"max", 12},   {"voids", 1}};
    for (const auto& item : expected.items()) EXPECT_EQ(info.at(item.key()), item.value()) << item.key();
    EXPECT_EQ(json({"info", "small.talus", "--extent", "10,7"}).at("spacing"), Json({5, 7}));
    EXPECT_EQ(json({"info", "small.talus", "--spacing", "10"}).at("voids"), 1);
    EXPECT_THAT(output({"info", "small.talus"}), HasSubstr("3 x 2"));
}

TEST_F(Commands, BakeKeepsAHeightmapAtTheGivenScale) {
    const std::string ramp = fixture("ramp16.png");
    const ToolRun bake =
        run({"bake", ramp, "-o", "ramp.talus", "--spacing", "2,3", "--height-range=-100,6453.5"});
    ASSERT_EQ(bake.status, 0) << bake.err;
    EXPECT_EQ(bake.out + bake.err, "");
    const World world = must(World::open(folder / "ramp.talus"));
    EXPECT_EQ(world.info().shape.extent_m(), glm::dvec2(7 * 2, 4 * 3));
    EXPECT_NEAR(world.height_at({5 * 2, 3 * 3}).value_or(NAN), -100 + 0.1 * (1000 * 5 + 7 * 3), 1e-9);
}

TEST_F(Commands, NotesStayOutOfTheResult) {
    const ToolRun info = run({"info", fixture("ramp16.png"), "--json", "--nodata", "1007"});
    ASSERT_EQ(info.status, 0) << info.err;
    EXPECT_EQ(Json::parse(info.out).at("voids"), 1);
    EXPECT_THAT(info.err, HasSubstr("talus: note: "));
}

TEST_F(Commands, RenderWritesAPictureItsDistancesAndStatistics) {
    must(make_world({9, 9, {100, 100}}, [](int, int) { return 50.0; }).save(folder / "plain.talus"));
    // Level, from 10 m above the plain: sky in the upper half, and a focal length of 16 pixels.
    const ToolRun render =
        run({"render", "plain.talus", "-o", "out.png", "--depth", "out.pfm", "--stats", "out.json",
             "--eye=400,60,700", "--look=400,60,0", "--fov", "90", "--size", "24x32"});
    ASSERT_EQ(render.status, 0) << render.err;
    EXPECT_EQ(render.out + render.err, "");
    EXPECT_EQ(read_file(folder / "out.png").substr(12, 12), "IHDR\0\0\0\x18\0\0\0\x20"s);

    const Picture depth = must(read_pfm(folder / "out.pfm"));
    ASSERT_EQ(depth.size_px, glm::ivec2(24, 32));
    for (int y = 0; y < 32; ++y) {
        for (int x = 0; x < 24; ++x) {
            const double down_px = y + 0.5 - 16;
            const double expected_m =
                down_px < 0 ? 0 : 10 * std::hypot(x + 0.5 - 12, down_px, 16.0) / down_px;
            ASSERT_NEAR(depth.distance_m[y * 24 + x], expected_m, 0.02 * expected_m) << x << "," << y;
        }
    }

    const Json statistics = Json::parse(read_file(folder / "out.json"));
    for (const char* key : {"device", "path"}) EXPECT_NE(statistics.at(key).get<std::string>(), "") << key;
    for (const char* key : {"triangles", "gpu_bytes"}) EXPECT_GT(statistics.at(key).get<double>(), 0) << key;
    for (const char* key : {"draw_calls", "gpu_ms", "cpu_ms"})
        EXPECT_TRUE(statistics.at(key).is_number()) << key;
    EXPECT_EQ(statistics.at("bound_met"), true);
}

TEST_F(Commands, RenderPicksItsOwnCameraAndRepeatsItself) {
    for (const std::string name : {"a", "b"})
        output({"render", "hills.talus", "-o", name + ".png", "--depth", name + ".pfm", "--size", "48x32"});
    EXPECT_TRUE(read_file(folder / "a.png") == read_file(folder / "b.png"));
    EXPECT_TRUE(read_file(folder / "a.pfm") == read_file(folder / "b.pfm"));
    EXPECT_LT(std::ranges::count(must(read_pfm(folder / "a.pfm")).distance_m, 0), 48 * 32 * 3 / 4);
}

TEST_F(Commands, CheckPassesItsOwnViews) {
    const Json report = json({"check", "hills.talus", "--views", "3", "--size", "48x32", "--error", "0.5"});
    EXPECT_EQ(report.at("passed"), true);
    EXPECT_EQ(report.at("views").size(), 3U);
    EXPECT_LE(report.at("worst_error").get<double>(), 0.5);
}

TEST_F(Commands, CheckFailsAPictureWithOnePinholeAndSaysWhere) {
    output(Arguments{"render", "hills.talus", "-o", "out.png", "--depth", "out.pfm"} + camera);
    const Arguments check = Arguments{"check", "hills.talus", "--depth", "out.pfm"} + camera;
    EXPECT_THAT(output(check), HasSubstr("passed"));

    Picture picture = must(read_pfm(folder / "out.pfm"));
    ASSERT_GT(std::exchange(picture.distance_m[18 * 48 + 25], 0.0F), 0);
    OutputFile file = must(OutputFile::create(folder / "out.pfm"));
    must(write_pfm(file, picture));
    must(file.commit());

    const ToolRun failed = run(check);
    EXPECT_EQ(failed.status, 1);
    EXPECT_THAT(failed.out, HasSubstr("at pixel 25,18"));
    EXPECT_THAT(failed.err, HasSubstr("the check failed"));
}

TEST_F(Commands, BenchReportsAFlightAndAGivenView) {
    for (const Arguments& view : {Arguments{"--size", "48x32"}, camera}) {
        const Json report = json(Arguments{"bench", "hills.talus", "--frames", "3"} + view);
        EXPECT_EQ(report.at("frames"), 3);
        EXPECT_EQ(report.at("motion"), view == camera ? "walk" : "flight");
        EXPECT_GE(report.at("frame_ms").at("median").get<double>(),
                  report.at("gpu_ms").at("median").get<double>());
        EXPECT_GT(report.at("triangles").at("median").get<double>(), 0);
        EXPECT_FALSE(report.at("passes").empty());
        for (const char* key : {"gpu_ms", "cpu_ms"})
            EXPECT_LE(report.at(key).at("median").get<double>(), report.at(key).at("p99").get<double>());
    }
}

TEST_F(Commands, BenchMovesAGivenViewUnlessItsSpeedIsZero) {
    const auto triangles = [&](const char* speed) {
        return json(
                   Arguments{"bench", "hills.talus", "--frames", "8", "--speed", speed, "--sun-speed", "90"} +
                   camera)
            .at("triangles");
    };
    const Json still = triangles("0");
    EXPECT_EQ(still.at("mean"), still.at("p99"));
    EXPECT_NE(triangles("10000").at("mean").get<double>(), still.at("mean").get<double>());
}

TEST_F(Commands, DoctorNamesOneDefaultDeviceThatCanDraw) {
    const Json devices = json({"doctor"}).at("devices");
    int defaults = 0;
    for (const Json& device : devices) {
        if (device.at("default") != true) continue;
        ++defaults;
        EXPECT_TRUE(device.at("path").is_string());
        EXPECT_TRUE(device.at("features").at("wireframe").is_boolean());
        EXPECT_THAT(output({"doctor"}),
                    testing::AllOf(HasSubstr(device.at("name").get<std::string>()),
                                   HasSubstr("--quality " + device.at("quality").get<std::string>())));
    }
    EXPECT_EQ(defaults, 1);
}

}  // namespace
}  // namespace talus::test
