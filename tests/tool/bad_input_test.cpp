#include <csignal>
#include <map>

#include <gmock/gmock.h>

#include "support/files.hpp"
#include "support/results.hpp"
#include "support/terrains.hpp"
#include "tool/run_tool.hpp"

namespace talus::test {
namespace {

using testing::HasSubstr;

constexpr int bad_input = 1;
constexpr int bad_usage = 2;

class BadInput : public testing::Test {
protected:
    void SetUp() override {
        must(make_world({129, 129, {10, 10}}, rough_hills(120)).save(folder / "hills.talus"));
        for (const char* name : {"older.talus", "older.png", "older.pfm", "older.json"})
            write_file(folder / name, "older");
    }

    std::map<std::string, std::string> contents() const {
        std::map<std::string, std::string> files;
        for (const std::string& name : folder.names()) files[name] = read_file(folder / name);
        return files;
    }

    /// One line with the cause and, after a semicolon, the way out; and no file made or changed.
    void expect_refusal(const Arguments& arguments, int status, const std::string& cause) const {
        SCOPED_TRACE(testing::PrintToString(arguments));
        const auto before = contents();
        const ToolRun run = run_tool(arguments, settings);
        EXPECT_EQ(run.status, status);
        EXPECT_EQ(run.out, "");
        EXPECT_THAT(run.err, testing::MatchesRegex("talus: error: [^\n]+; [^\n]+\n"));
        EXPECT_THAT(run.err, HasSubstr(cause));
        EXPECT_TRUE(contents() == before) << testing::PrintToString(folder.names());
    }

    static Arguments render(const std::string& input = "hills.talus") {
        return {"render", input, "-o", "older.png", "--depth", "older.pfm", "--stats", "older.json"};
    }

    void expect_every_command_refuses(const std::string& input, const std::string& cause) const {
        for (const Arguments& command : {render(input),
                                         {"bake", input, "-o", "older.talus"},
                                         {"info", input},
                                         {"check", input},
                                         {"bench", input}})
            expect_refusal(command, bad_input, cause);
    }

    ScratchFolder folder;
    RunSettings settings{folder.path()};
    Arguments tiny{"--size", "64x48"};
};

TEST_F(BadInput, AMissingFile) {
    for (const char* name : {"absent.talus", "absent.tif"}) expect_every_command_refuses(name, name);
    expect_refusal({"info", "two\nlines.tif"}, bad_input, "cannot open");
    expect_refusal({"check", "hills.talus", "--depth", "absent.pfm"}, bad_input, "absent.pfm");
}

TEST_F(BadInput, AnEmptyFile) {
    for (const char* name : {"empty.talus", "empty.tif"}) {
        write_file(folder / name, "");
        expect_every_command_refuses(name, "is empty");
    }
}

TEST_F(BadInput, AFileCutShort) {
    for (const auto& source : {folder / "hills.talus", fixture("ramp16.png")}) {
        const std::string name = "cut" + source.extension().string();
        write_file(folder / name, read_file(source).substr(0, file_size(source) * 2 / 3));
        expect_every_command_refuses(name, "cut short");
    }
}

TEST_F(BadInput, ACorruptFile) {
    for (const auto& source : {folder / "hills.talus", fixture("ramp16.png")}) {
        const std::string name = "bad" + source.extension().string();
        std::string bytes = read_file(source);
        bytes[bytes.size() * 2 / 3] ^= 0x10;
        write_file(folder / name, bytes);
        expect_every_command_refuses(name, "corrupt");
    }
    write_file(folder / "bad.tif", "II*" + std::string(200, '\0'));
    expect_refusal(render("bad.tif"), bad_input, "corrupt");
}

TEST_F(BadInput, AWorldUnderAnotherExtension) {
    copy_file(folder / "hills.talus", folder / "hills.bak");
    expect_refusal({"info", "hills.bak"}, bad_input, "rename it to end in .talus");
}

TEST_F(BadInput, AFullDevice) {
    if (!std::filesystem::is_character_file("/dev/full")) GTEST_SKIP() << "there is no /dev/full";
    const std::string cause = "No space left";
    expect_refusal({"generate", "--samples", "33", "-o", "/dev/full"}, bad_input, cause);
    expect_refusal({"bake", fixture("ramp16.png"), "-o", "/dev/full"}, bad_input, cause);
    expect_refusal(Arguments{"render", "hills.talus", "-o", "/dev/full", "--depth", "new.pfm"} + tiny,
                   bad_input, cause);
    // The picture was written well, and must still not replace the older one.
    expect_refusal(Arguments{"render", "hills.talus", "-o", "older.png", "--stats", "/dev/full"} + tiny,
                   bad_input, cause);
    settings.out_file = "/dev/full";
    expect_refusal({"info", "hills.talus", "--json"}, bad_input, cause);
    expect_refusal({"--help"}, bad_input, cause);
    expect_refusal({"--version"}, bad_input, cause);
}

TEST_F(BadInput, ADiskThatFillsPartWay) {
    // The driver's own cache would be held to the limit too.
    settings.environment = {"MESA_SHADER_CACHE_DISABLE=true"};
    const FileSizeLimit limit(12'000);
    const std::string cause = "free some space";
    expect_refusal({"generate", "--samples", "257", "-o", "older.talus"}, bad_input, cause);
    expect_refusal({"bake", "hills.talus", "-o", "new.talus"}, bad_input, cause);
    expect_refusal(render() + tiny, bad_input, cause);
}

TEST_F(BadInput, ASignalWhileAWorldIsWritten) {
    must(make_world({1025, 1025, {10, 10}}, rough_hills(120)).save(folder / "large.talus"));
    const auto names = folder.names();
    for (const auto& [signal, command] : {std::pair(SIGINT, Arguments{"generate", "--samples", "1025"}),
                                          {SIGTERM, {"bake", "large.talus"}}}) {
        write_file(folder / "older.talus", "older");
        settings.signal_while_writing = signal;
        const ToolRun run = run_tool(command + Arguments{"-o", "older.talus"}, settings);
        EXPECT_EQ(folder.names(), names);
        if (read_file(folder / "older.talus") == "older") {
            EXPECT_EQ(run.status, 128 + signal);
        } else {
            // On a busy machine the signal can come too late.
            must(must(World::open(folder / "older.talus")).verify());
        }
    }
}

TEST_F(BadInput, ASaveThatIsStoppedAtAnyPoint) {
    const World world = must(World::open(folder / "hills.talus"));
    int questions = 0;
    must(world.save(folder / "new.talus", [&](const Progress& /*now*/) { return ++questions > 0; }));
    ASSERT_GE(questions, 2);
    const auto before = contents();
    for (; questions > 0; --questions) {
        int left = questions;
        EXPECT_THAT(error_of(world.save(folder / "older.talus",
                                        [&](const Progress& /*now*/) { return --left != 0; })),
                    HasSubstr("stopped"));
        EXPECT_TRUE(contents() == before);
    }
}

TEST_F(BadInput, AnOutputInAMissingFolder) {
    expect_refusal({"bake", "hills.talus", "-o", "absent/new.talus"}, bad_input, "folder");
    expect_refusal({"render", "hills.talus", "-o", "older.png", "--depth", "absent/d.pfm"}, bad_input,
                   "folder");
}

TEST_F(BadInput, AMeaninglessFlagValue) {
    for (const std::string flag :
         {"--error=nan", "--error=0",          "--error=1px",  "--size=0x0",  "--size=64x0",
          "--size=64",   "--size=99999x2",     "--fov=nan",    "--fov=180",   "--eye=0,nan,0",
          "--eye=1,2",   "--look=inf,0,0",     "--sun=nan,10", "--spacing=0", "--spacing=1,nan",
          "--extent=-5", "--height-range=9,1", "--memory=0",   "--path=none", "--show=none"})
        expect_refusal(render() + Arguments{flag}, bad_usage, flag.substr(0, flag.find('=')));
    for (const std::string flag : {"--samples=0", "--samples=2.5", "--spacing=nan", "--seed=-1"})
        expect_refusal({"generate", "-o", "older.talus", flag}, bad_usage, flag.substr(0, flag.find('=')));
    expect_refusal({"check", "hills.talus", "--views=0"}, bad_usage, "--views");
    expect_refusal({"bench", "hills.talus", "--frames=0"}, bad_usage, "--frames");
}

TEST_F(BadInput, AMeaninglessDetailFlag) {
    for (const std::string flag : {"--lod=best", "--quality=epic", "--max-triangles=10", "--morph=yes",
                                   "--factor=65", "--patches=1.5", "--chunk-distance=1", "--legend=maybe"})
        expect_refusal(render() + Arguments{flag}, bad_usage, flag.substr(0, flag.find('=')));
    expect_refusal(render() + Arguments{"--lod=edge", "--importance=older.png"}, bad_input, "importance map");
}

TEST_F(BadInput, DetailFlagsThatCannotRunTogether) {
    expect_refusal(render() + Arguments{"--lod=fixed", "--path=compute"}, bad_usage, "tessellation path");
    expect_refusal(render() + Arguments{"--lod=edge", "--morph=on"}, bad_usage, "--morph on needs");
    expect_refusal(render() + Arguments{"--lod=chunks", "--occlusion=on"}, bad_usage, "--occlusion on needs");
    expect_refusal(render() + Arguments{"--quality=low", "--min-factor=8"}, bad_usage, "above the greatest");
}

TEST_F(BadInput, ASceneFileIsBlamedOnlyForItsOwnFaults) {
    const std::string start = "[terrain]\nfile = 'hills.talus'\n";
    write_file(folder / "a.toml", start + "[detail]\nlod = 'best'");
    expect_every_command_refuses("a.toml", "'a.toml', line 4");
    write_file(folder / "a.toml", start + "[drawing]\npath = 'compute'\nshading = 'forward'");
    expect_refusal(render("a.toml"), bad_input, "'a.toml': the compute path");
    write_file(folder / "a.toml", start + "[drawing]\npath = 'compute'");
    expect_refusal(render("a.toml") + Arguments{"--lod=fixed"}, bad_usage, "tessellation path");
    write_file(folder / "a.toml", "[terrain]\nfile = 'older.png'");
    expect_refusal(render("a.toml"), bad_usage, "also the input");
}

TEST_F(BadInput, ACameraThatLooksNowhere) {
    for (const Arguments& command : {render(), {"check", "hills.talus"}, {"bench", "hills.talus"}})
        expect_refusal(command + Arguments{"--eye=5,200,5", "--look=5,200,5"}, bad_usage, "same point");
    expect_refusal(render() + Arguments{"--up=0,0,0"}, bad_usage, "up direction");
}

TEST_F(BadInput, AWrongCommandLine) {
    expect_refusal({}, bad_usage, "--help");
    expect_refusal({"paint"}, bad_usage, "paint");
    expect_refusal({"info"}, bad_usage, "INPUT");
    expect_refusal({"render", "hills.talus"}, bad_usage, "--output");
    expect_refusal(render() + Arguments{"--colour"}, bad_usage, "--colour");
    expect_refusal(render() + Arguments{"--spacing=1", "--extent=9"}, bad_usage, "--extent");
}

TEST_F(BadInput, AnOutputThatWouldReplaceTheInput) {
    write_file(folder / "ramp.png", read_file(fixture("ramp16.png")));
    expect_refusal({"render", "ramp.png", "-o", "./ramp.png"}, bad_usage, "also the input");
    expect_refusal({"bake", "ramp.png", "-o", "ramp.png"}, bad_usage, ".talus");
}

TEST_F(BadInput, NoVulkanDevice) {
    expect_refusal(render() + Arguments{"--device", "no such device"}, bad_input, "no Vulkan device matches");
    const std::string absent = folder / "absent.json";
    settings.environment = {"VK_DRIVER_FILES=" + absent, "VK_ICD_FILENAMES=" + absent};
    for (const Arguments& command :
         {render(), {"check", "hills.talus"}, {"bench", "hills.talus"}, {"doctor"}})
        expect_refusal(command, bad_input, "no Vulkan device");
    EXPECT_THAT(output_of({"info", "hills.talus"}, settings), HasSubstr("129 x 129"));
}

}  // namespace
}  // namespace talus::test
