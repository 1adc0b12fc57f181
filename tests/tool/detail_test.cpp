#include <fmt/core.h>
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "support/files.hpp"
#include "support/results.hpp"
#include "support/terrains.hpp"
#include "tool/run_tool.hpp"

namespace talus::test {
namespace {

using Json = nlohmann::json;
using testing::AllOf;
using testing::HasSubstr;

class DetailFlags : public testing::Test {
protected:
    void SetUp() override {
        create_directory(folder / "project");
        must(make_world({129, 129, {5, 5}}, rough_hills(120)).save(folder / "project/hills.talus"));
        write_scene("");
    }

    void write_scene(const std::string& more) const {
        write_file(folder / "project/a.toml",
                   "[terrain]\nfile = 'hills.talus'\nextent = 640\n"
                   "[camera]\neye = [320, 300, 600]\nlook = [320, 60, 320]\nsize = [64, 48]\n" +
                       more);
    }

    ToolRun run(const char* command, const Arguments& flags) const {
        return run_tool(Arguments{command, "project/a.toml"} + flags, {folder.path()});
    }

    Json json(const char* command, const Arguments& flags) const {
        return Json::parse(
            output_of(Arguments{command, "project/a.toml", "--json"} + flags, {folder.path()}));
    }

    /// What it says on standard error.
    std::string render(const Arguments& flags) const {
        const ToolRun render = run("render", Arguments{"-o", "out.png", "--stats", "out.json"} + flags);
        EXPECT_EQ(render.status, 0) << render.err;
        return render.err;
    }

    Json statistics() const { return Json::parse(read_file(folder / "out.json")); }

    ScratchFolder folder;
};

TEST_F(DetailFlags, ASceneDrawsAsItsFlagsDo) {
    write_scene("[detail]\nerror = 3\n[look]\nsun = [90, 40]");
    EXPECT_EQ(render({"--error=2"}), "");
    output_of({"render", "project/hills.talus", "-o", "flags.png", "--eye=320,300,600", "--look=320,60,320",
               "--size=64x48", "--error=2", "--sun=90,40"},
              {folder.path()});
    EXPECT_TRUE(read_file(folder / "out.png") == read_file(folder / "flags.png"));
    EXPECT_EQ(json("info", {"--spacing=2"}).at("spacing"), Json({2, 2}));
}

TEST_F(DetailFlags, CheckTakesASavedSceneAndItsOwnViews) {
    write_scene("[look]\nmsaa = 4");
    const Json report = json("check", {"--views=2"});
    EXPECT_EQ(report.at("lod"), "error");
    EXPECT_EQ(report.at("views").size(), 2U);
}

TEST_F(DetailFlags, AnotherRuleWarnsOfNothingButNotesIdleFlags) {
    write_scene("[detail]\nlod = 'fixed'\nmorph = true\n[factors]\nfalloff = 1");
    EXPECT_EQ(render({"--factor=2", "--edge-pixels=4"}),
              "talus: note: --edge-pixels has no effect under --lod fixed\n");
    EXPECT_EQ(statistics().at("lod"), "fixed");
    EXPECT_EQ(statistics().at("bound_met"), false);
    EXPECT_EQ(statistics().at("detail_scale"), 1);
}

TEST_F(DetailFlags, RenderSaysWhatABudgetCost) {
    const std::string warning = render({"--error=0.1", "--max-triangles=1000"});
    const double reached_px = statistics().at("selected_error");
    EXPECT_THAT(warning,
                AllOf(HasSubstr("--max-triangles 1000"), HasSubstr(fmt::format("to {:.4g} px", reached_px))));
    EXPECT_THAT(render({"--lod=fixed", "--patches=8", "--max-triangles=5000"}),
                testing::MatchesRegex("talus: note: [^\n]*lowered[^\n]*--max-triangles 5000\n"));
    EXPECT_LT(statistics().at("detail_scale"), 1);
}

TEST_F(DetailFlags, CheckFailsWithWhatARuleOrABudgetReached) {
    const ToolRun fixed = run("check", {"--lod=fixed", "--patches=2", "--factor=2"});
    EXPECT_EQ(fixed.status, 1);
    EXPECT_THAT(fixed.out,
                AllOf(HasSubstr("the fixed rule, which promises no bound"), HasSubstr("% of the pixels")));
    const ToolRun capped = run("check", {"--error=0.1", "--max-triangles=1000"});
    EXPECT_EQ(capped.status, 1);
    EXPECT_THAT(capped.out, HasSubstr("under --max-triangles 1000 the renderer reported"));
}

TEST_F(DetailFlags, ALegendChangesOnlyTheColour) {
    const auto files = [&](const Arguments& flags) {
        render(Arguments{"--show=factors", "--size=320x240", "--error=8", "--depth=out.pfm"} + flags);
        return std::pair(read_file(folder / "out.png"), read_file(folder / "out.pfm"));
    };
    const auto with = files({});
    const auto without = files({"--legend=off"});
    EXPECT_FALSE(with.first == without.first);
    EXPECT_TRUE(with.second == without.second);
}

TEST_F(DetailFlags, CompareMeasuresEveryRuleAndPath) {
    write_scene("[detail]\nlod = 'edge'");
    const Json report = json("bench", {"--compare", "--frames=1", "--patches=2", "--factor=2"});
    std::vector<std::string> rows;
    for (const Json& rule : report.at("rules")) {
        const std::string lod = rule.at("lod");
        rows.push_back(lod + " " + (rule.at("morph") == true ? "morph" : rule.at("path").get<std::string>()));
        EXPECT_GT(rule.at("triangles"), 0) << rule;
        EXPECT_EQ(rule.at("worst_error") > 1, rule.at("failed_share") > 0) << rule;
        EXPECT_TRUE(lod != "error" || rule.at("worst_error") <= 1) << rule;
        EXPECT_TRUE(lod != "fixed" || (rule.at("triangles") <= 32 && rule.at("worst_error") > 1)) << rule;
    }
    EXPECT_THAT(rows, testing::ElementsAre("error tessellation", "error grid", "error compute", "error morph",
                                           "fixed tessellation", "distance tessellation",
                                           "exponential tessellation", "edge tessellation", "chunks grid"));
}

TEST_F(DetailFlags, CompareSaysWhichRowCannotRun) {
    const ToolRun table =
        run("bench", {"--compare", "--frames=1", "--patches=2", "--shading=forward", "--show=plain"});
    EXPECT_EQ(table.status, 0) << table.err;
    EXPECT_THAT(table.out, AllOf(testing::ContainsRegex("error +compute +cannot run: "),
                                 testing::ContainsRegex("chunks +grid +[0-9]+ +[0-9.]+ +[0-9.]+ +[0-9.]+%")));
    EXPECT_EQ(run("bench", {"--compare", "--lod=edge"}).status, 2);
}

}  // namespace
}  // namespace talus::test
