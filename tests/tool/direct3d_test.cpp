#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "support/files.hpp"
#include "support/results.hpp"
#include "support/terrains.hpp"
#include "tool/run_tool.hpp"

namespace talus::test {
namespace {

class ApiFlag : public testing::Test {
protected:
    void SetUp() override { must(make_world({129, 129, {5, 5}}, rough_hills(120)).save(folder / "a.talus")); }

    ToolRun run(const char* command, const Arguments& flags) const {
        return run_tool(
            Arguments{command, "a.talus", "--eye=320,300,600", "--look=320,60,320", "--size", "64x48"} +
                flags,
            {folder.path()});
    }

    ScratchFolder folder;
};

TEST_F(ApiFlag, DrawsAndChecksThroughDirect3D) {
    const ToolRun drawn = run("render", {"--api", "d3d12", "--show", "plain", "-o", "a.png", "--depth",
                                         "a.pfm", "--stats", "a.json"});
    EXPECT_EQ(drawn.status, 0);
    EXPECT_EQ(drawn.err, "");
    const auto statistics = nlohmann::json::parse(read_file(folder / "a.json"));
    EXPECT_THAT(statistics["device"].get<std::string>(), testing::HasSubstr("vkd3d"));
    EXPECT_EQ(statistics["path"], "compute");
    EXPECT_EQ(run("check", {"--depth", "a.pfm"}).status, 0);

    const ToolRun checked = run("check", {"--api", "d3d12", "--json"});
    EXPECT_EQ(checked.status, 0);
    EXPECT_THAT(checked.out, testing::HasSubstr("vkd3d"));
}

TEST_F(ApiFlag, TimesWaterThroughDirect3D) {
    const ToolRun timed =
        run("bench", {"--api", "d3d12", "--show", "plain", "--water-level", "50", "--frames", "1", "--json"});
    ASSERT_EQ(timed.status, 0) << timed.err;
    const auto report = nlohmann::json::parse(timed.out);
    EXPECT_THAT(report["device"].get<std::string>(), testing::HasSubstr("vkd3d"));
    EXPECT_GT(report["water_triangles"]["median"], 0);
}

TEST_F(ApiFlag, RefusesVulkansValidationAndUnknownApis) {
    const ToolRun refused = run("render", {"--api", "d3d12", "-o", "a.png", "--validate"});
    EXPECT_EQ(refused.status, 2);
    EXPECT_THAT(refused.err, testing::HasSubstr("Direct3D 12 has no --validate"));
    EXPECT_EQ(run("render", {"--api", "metal", "-o", "a.png"}).status, 2);
}

}  // namespace
}  // namespace talus::test
