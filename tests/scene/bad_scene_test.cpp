#include <gmock/gmock.h>

#include "support/files.hpp"
#include "support/results.hpp"
#include "talus/scene.hpp"

namespace talus::test {
namespace {

using testing::HasSubstr;

class BadScenes : public testing::Test {
protected:
    /// One line that names the file, and has a way out after a semicolon.
    std::string refusal_of(const std::string& text) const {
        write_file(path, text);
        const std::string message = error_of(load_scene(path));
        EXPECT_THAT(message, testing::MatchesRegex("[^\n]*scene.toml[^\n]*; [^\n]+")) << text.substr(0, 80);
        return message;
    }

    ScratchFolder folder;
    std::filesystem::path path = folder / "scene.toml";
    std::string start = "[terrain]\nfile = 'hills.tif'\n";
};

TEST_F(BadScenes, AMistakeIsToldWithItsLineAndTheWayOut) {
    for (const auto& [text, advice] : std::vector<std::pair<std::string, std::string>>{
             {"\n[detial]", "use [terrain], [camera], [detail]"},
             {"\n[detial]", "did you mean [detail]?"},
             {"\n[Camera]", "did you mean [camera]?"},
             {"\nspaceing = 2", "did you mean spacing?"},
             {"\nheightrange = [0, 9]", "did you mean height-range?"},
             {"\nsmoothing = true", "did you mean smooth?"},
             {"[camera]\nfvo = 40", "did you mean fov?"},
             {"[camera]\nFOV = 40", "write fov = ... under [camera]"},
             {"[camera]\nqualty = 'low'", "did you mean quality, under [detail]?"},
             {"\nraw-size = [1, 9]", "from 2 to 262145 samples"},
             {"\n[[camera]]", "is no section"},
             {"[camera]\nzoom = 2", "use eye, look, up, fov, size"},
             {"[camera]\n\"two\\nlines\" = 2", "has no 'two lines'"},
             {"[camera]\nlod = 'edge'", "write lod = ... under [detail]"},
             {"[detail]\nmax_triangles = 5000", "write max-triangles = ... under [detail]"},
             {"[detail]\nmorph = 'yes'", "give true or false"},
             {"[detail]\nmorph = 1", "give true or false"},
             {"[detail]\nlod = 'best'", "give one of error, fixed"},
             {"[detail]\nlod = edge", "words in quotes"},
             {"[detail]\nerror = 'one'", "give a number from 0.1 to 1000"},
             {"[detail]\nerror = [1]", "give a number"},
             {"[detail]\nerror = nan", "give a number"},
             {"[detail]\nerror = 'auto'", "give a number"},
             {"[detail]\nerror = 1979-05-27", "give a number"},
             {"[detail]\nerror.x = 1", "cannot be this table"},
             {"[detail]\nerror = 0,5", "write TOML"},
             {"[detail]\nmax-triangles = 999", "or 0 for no cap"},
             {"[factors]\npatches = 2.5", "give a whole number"},
             {"[factors]\nimportance = true", "give a file's name"},
             {"[factors]\nimportance = \"a\\u0000b\"", "give a file's name"},
             {"[factors]\nimportance = \"C:\\maps\\a.png\"", "backslashes in 'single' ones"},
             {"[camera]\neye = [1, 2]", "as [X, Y, Z]"},
             {"[camera]\neye = [1, '2', 3]", "as [X, Y, Z]"},
             {"[camera]\neye = [[1, 2], 3]", "as [X, Y, Z]"},
             {"[camera]\nsize = '640'", "as [W, H]"},
             {"[camera]\n# Z\xFCrich", "UTF-8"}})
        EXPECT_THAT(refusal_of(start + text), testing::AllOf(HasSubstr("line 4: "), HasSubstr(advice)));
    EXPECT_THAT(refusal_of("terrain = 'hills.tif'"), HasSubstr("write file = ... under [terrain]"));
    EXPECT_THAT(refusal_of("error = 2\n" + start), HasSubstr("write error = ... under [detail]"));
}

TEST_F(BadScenes, AFileFromWindowsHasTheSameValuesAndLines) {
    const std::string text = "\xEF\xBB\xBF\r\n[terrain]\r\n\r\n\tfile = 'h.r16' \r\nraw-size = [5, 3]\r\n";
    write_file(path, text + "byte-order = 'big'\r\nvoids = 'hole'\r\nflip-rows = true");
    const ImportSettings import = must(load_scene(path)).import;
    EXPECT_EQ(import.raw_size, glm::ivec2(5, 3));
    EXPECT_EQ(import.byte_order, ByteOrder::big);
    EXPECT_EQ(import.voids, Voids::hole);
    EXPECT_TRUE(import.flip_rows);
    EXPECT_THAT(refusal_of(text + "\r\nvoid = 'hole'\r\n"), HasSubstr("line 7: "));
}

TEST_F(BadScenes, SettingsThatDoNotGoTogether) {
    EXPECT_THAT(refusal_of(start + "spacing = 1\nextent = 9"), HasSubstr("both a spacing and an extent"));
    EXPECT_THAT(refusal_of(start + "[camera]\neye = [1, 2, 3]\nlook = [1, 2, 3]"), HasSubstr("same point"));
    EXPECT_THAT(refusal_of(start + "[detail]\nlod = 'chunks'\n[drawing]\npath = 'compute'"),
                HasSubstr("grid path"));
    EXPECT_THAT(refusal_of("[terrain]\nfile = 'a.talus'\nnodata = 0"), HasSubstr("baked world"));
    EXPECT_THAT(refusal_of("[terrain]\nfile = 'a.talus'\nsmooth = true"), HasSubstr("--smooth applies to"));
    EXPECT_THAT(refusal_of(start + "[detail]\nquality = 'low'\n[factors]\nmin-factor = 8"),
                HasSubstr("above the greatest"));
    EXPECT_EQ(must(load_scene(path, std::vector<Setting>{{"quality", "high"}})).renderer.detail.factors.least,
              8);
}

TEST_F(BadScenes, AFileThatIsNoScene) {
    EXPECT_THAT(error_of(load_scene(path)), HasSubstr("cannot open"));
    EXPECT_THAT(refusal_of(""), HasSubstr("is empty"));
    EXPECT_THAT(refusal_of("[camera]\nfov = 40"), HasSubstr("names no terrain"));
    EXPECT_THAT(refusal_of("[terrain]\nfile = 'scene.toml'"), HasSubstr("names no terrain"));
    EXPECT_THAT(refusal_of(read_file(fixture("ramp16.png"))), HasSubstr("UTF-8"));
    EXPECT_THAT(refusal_of(start + std::string(max_scene_file_bytes, '#')), HasSubstr("over 64 KB"));
    EXPECT_THAT(refusal_of(start + "spacing = " + std::string(60'000, '[')), HasSubstr("line 3"));
    std::string nested = start + "spacing";
    while (nested.size() < 60'000) nested += ".a";
    EXPECT_THAT(refusal_of(nested + " = 1"), HasSubstr("line 3"));
}

TEST_F(BadScenes, NestingIsLimitedButNotInStringsOrComments) {
    const std::string deep = "a.a.a.a.a.a.a.a.a.a[[[[[[[[[[";
    for (const std::string& name : {"'" + deep + "\\'", R"("\")" + deep + "\"", "'''it's " + deep + "''''",
                                    R"("""a"b)" + deep + R"(\"""")", "'' # it's " + deep}) {
        const std::string text = start + "[[layer]]\nname = " + name + "\n";
        write_file(path, text);
        if (!name.starts_with("'' ")) must(load_scene(path));
        EXPECT_THAT(refusal_of(text + R"(a.",".'='.a.a.a.a.a.a.a = 1)"), HasSubstr("line 5: this is nested"));
    }
}

TEST_F(BadScenes, AnOverrideIsRefusedAsAFlag) {
    EXPECT_EQ(error_of(validate(Setting{"eye", "1,2"})),
              "--eye cannot be '1,2'; give three numbers within 1e+09 of zero, as X,Y,Z");
    EXPECT_THAT(error_of(load_scene("a.tif", std::vector<Setting>{{"colour", "red"}})),
                HasSubstr("no setting 'colour'"));
    for (const SettingInfo& setting : describe_settings()) {
        must(validate(Setting{setting.name, setting.text}));
        EXPECT_THAT(error_of(validate(Setting{setting.name, ""})),
                    HasSubstr("--" + setting.name + " cannot be"));
    }
}

TEST_F(BadScenes, WhatCouldNotBeLoadedIsNotSaved) {
    write_file(path, "older");
    EXPECT_THAT(error_of(save_scene(path, {})), HasSubstr("names no terrain"));
    EXPECT_THAT(error_of(save_scene(path, {.terrain = "a.tif", .renderer = {{.pixel_error = 0}}})),
                HasSubstr("--error"));
    EXPECT_THAT(error_of(save_scene(path, {.terrain = "Z\xFCrich.tif"})), HasSubstr("not UTF-8"));
    Scene painted{.terrain = "a.tif"};
    painted.renderer.detail.factors.importance = std::make_shared<ImportanceMap>(ImportanceMap{{1, 1}, {0}});
    EXPECT_THAT(error_of(save_scene(path, painted)), HasSubstr("in no file"));
    EXPECT_THAT(error_of(save_scene(folder / "a.tif", {.terrain = "a.tif"})), HasSubstr("end it in .toml"));
    EXPECT_EQ(read_file(path), "older");
    EXPECT_THAT(folder.names(), testing::ElementsAre("scene.toml"));
}

}  // namespace
}  // namespace talus::test
