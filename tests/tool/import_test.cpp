// The import flags, as they are typed.
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "support/files.hpp"
#include "tool/run_tool.hpp"

namespace talus::test {
namespace {

class ImportFlags : public testing::Test {
protected:
    ToolRun run(const Arguments& arguments) const { return run_tool(arguments, {folder.path()}); }

    nlohmann::json info(const Arguments& arguments) const {
        return nlohmann::json::parse(output_of(Arguments{"info", "--json"} + arguments, {folder.path()}));
    }

    ScratchFolder folder;
};

TEST_F(ImportFlags, DescribeARawFileOnTheCommandLineOrInAScene) {
    write_file(folder / "Höhe 1.RAW", std::string("\1\0\1\1\1\2\1\3\1\4\1\5", 12));
    const ToolRun bare = run({"info", "Höhe 1.RAW"});
    EXPECT_EQ(bare.status, 1);
    EXPECT_THAT(bare.err, testing::HasSubstr("--raw-size"));

    const nlohmann::json flagged =
        info({"--flip-rows", "Höhe 1.RAW", "--raw-size", "3x2", "--byte-order", "big"});
    EXPECT_EQ(flagged.at("width"), 3);
    EXPECT_EQ(flagged.at("min"), 256);
    EXPECT_EQ(flagged.at("max"), 261);
    write_file(folder / "a.toml",
               "[terrain]\nfile = 'Höhe 1.RAW'\nraw-size = [3, 2]\nbyte-order = 'big'\nflip-rows = true");
    EXPECT_EQ(info({"a.toml"}), flagged);
    EXPECT_THAT(run({"info", "a.toml"}).err, testing::Not(testing::HasSubstr("north first")));
    EXPECT_THAT(run({"info", "a.toml", "--flip-rows=off"}).err, testing::HasSubstr("north first"));
}

TEST_F(ImportFlags, SmoothIsOfferedAndNeedsNoValue) {
    write_file(folder / "a.r8", "aabbaabbaabbaabb");
    EXPECT_THAT(run({"info", "a.r8"}).err, testing::HasSubstr("--smooth removes them"));
    EXPECT_THAT(run({"bake", "--smooth", "a.r8", "-o", "a.talus"}).err,
                testing::HasSubstr("smoothed the steps of 1 m"));
    EXPECT_EQ(run({"info", "a.talus", "--smooth"}).status, 2);
}

TEST_F(ImportFlags, TheNoteOnVoidsNamesTheOtherChoice) {
    const Arguments voided{"info", fixture("ramp16.png"), "--nodata", "1007"};
    EXPECT_THAT(run(voided).err, testing::ContainsRegex("filled 1 void .*--voids hole"));
    EXPECT_THAT(run(voided + Arguments{"--voids", "hole"}).err,
                testing::ContainsRegex("left 1 void as holes .*--voids fill"));
}

}  // namespace
}  // namespace talus::test
