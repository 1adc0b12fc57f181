// What the tool may write over, and what it must not.
#include <csignal>
#include <list>
#include <map>

#include <gmock/gmock.h>

#include "support/obj_texts.hpp"
#include "support/results.hpp"
#include "support/terrains.hpp"
#include "support/waiting.hpp"
#include "talus/file_lock.hpp"
#include "talus/output_file.hpp"
#include "tool/run_tool.hpp"

namespace talus::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class Overwriting : public testing::Test {
protected:
    Overwriting() {
        must(make_world({65, 65}, [](int /*x*/, int /*z*/) { return 10; }).save(folder / "plain.talus"));
        std::filesystem::copy_file(fixture("ramp16.png"), folder / "ramp.png");
    }

    void run(const Arguments& arguments) const { output_of(arguments, {folder.path()}); }

    double height_in(const std::string& world, glm::dvec2 at_m) const {
        return must(World::open(folder / world)).height_at(at_m).value_or(NAN);
    }

    std::map<std::string, std::string> contents() const {
        std::map<std::string, std::string> files;
        for (const std::string& name : folder.names()) files[name] = read_file(folder / name);
        return files;
    }

    void expect_refused(const Arguments& arguments, const std::string& cause) const {
        SCOPED_TRACE(testing::PrintToString(arguments));
        const auto before = contents();
        const ToolRun refused = run_tool(arguments, {folder.path()});
        EXPECT_EQ(refused.status, 2);
        EXPECT_THAT(refused.err, HasSubstr(cause));
        EXPECT_TRUE(contents() == before);
    }

    void expect_never_written(const Arguments& arguments) const {
        expect_refused(arguments + Arguments{"--overwrite"}, "is also the input");
    }

    void expect_needs_overwrite(const Arguments& arguments, const std::string& cause) const {
        expect_refused(arguments, cause + "; give another name, or --overwrite");
        const auto before = contents();
        run(arguments + Arguments{"--overwrite"});
        EXPECT_FALSE(contents() == before);
    }

    /// A TIFF that another program has saved.
    void write_foreign_tiff(const std::string& name) const {
        run({"export", "ramp.png", "-o", name});
        const std::string marked = read_file(folder / name);
        write_file(folder / name, marked.substr(0, marked.rfind("\n# ")));
    }

    void write_rock() const {
        write_file(folder / "rock.obj", std::string("mtllib stone.mtl\nusemtl stone\n") + square_obj);
        write_file(folder / "stone.mtl", "newmtl stone\nmap_Kd ramp.png\n");
    }

    Arguments render_path(int frame_count, const Arguments& flags) const {
        std::string rows = "time,x,y,z,qx,qy,qz,qw\n";
        for (int frame = 0; frame < frame_count; ++frame) rows += "0,32,20,60,0,0,0,1\n";
        write_file(folder / "path.csv", rows);
        return Arguments{"render", "plain.talus", "--size=8x8", "--camera-path=path.csv"} + flags;
    }

    ScratchFolder folder;
};

TEST_F(Overwriting, NeverReplacesTheInputUnderAnotherName) {
    std::filesystem::create_symlink("ramp.png", folder / "link.png");
    std::filesystem::create_hard_link(folder / "ramp.png", folder / "twin.png");
    expect_never_written({"export", "link.png", "-o", "ramp.png"});
    expect_never_written({"export", "ramp.png", "-o", "link.png"});
    expect_never_written({"render", "ramp.png", "-o", "twin.png"});
    expect_never_written({"navmesh", "plain.talus", "-o", "plain.talus"});
    expect_never_written({"render", "plain.talus", "-o", "a.png", "--depth", "plain.talus"});
}

TEST_F(Overwriting, NeverReachesAFileThroughAFolderThatIsNotThere) {
    std::filesystem::create_symlink("absent/../ramp.png", folder / "link.png");
    const std::string before = read_file(folder / "ramp.png");
    for (const std::string name : {"absent/../ramp.png", "plain.talus/../ramp.png", "link.png"}) {
        EXPECT_THAT(run_tool({"export", "ramp.png", "-o", name}, {folder.path()}).err,
                    HasSubstr("no such folder"));
        EXPECT_THAT(error_of(OutputFile::create(folder / name)), HasSubstr("no such folder"));
    }
    EXPECT_TRUE(read_file(folder / "ramp.png") == before);
}

TEST_F(Overwriting, NeverReplacesAMemberOfAVrt) {
    run({"export", "ramp.png", "-o", "a.tif"});
    const auto vrt_of = [](const std::string& member) {
        return "<VRTDataset rasterXSize='8' rasterYSize='5'><VRTRasterBand dataType='Float32' band='1'>"
               "<SimpleSource><SourceFilename relativeToVRT='1'>" +
               member + "</SourceFilename></SimpleSource></VRTRasterBand></VRTDataset>";
    };
    write_file(folder / "inner.vrt", vrt_of("a.tif"));
    write_file(folder / "outer.vrt", vrt_of("inner.vrt"));
    expect_never_written({"export", "outer.vrt", "-o", "a.tif"});
    expect_never_written({"navmesh", "outer.vrt", "-o", "inner.vrt"});
}

TEST_F(Overwriting, NeverReplacesAModelsMaterialsOrTextures) {
    write_rock();
    expect_never_written({"render", "rock.obj", "-o", "ramp.png"});
    expect_never_written({"export", "rock.obj", "-o", "stone.obj"});
    write_file(folder / "scene.toml",
               "[terrain]\nfile = 'plain.talus'\n[[model]]\nfile = 'rock.obj'\nposition = [5, 5]\n");
    expect_never_written({"render", "scene.toml", "-o", "ramp.png"});
}

TEST_F(Overwriting, NeverReplacesAStampOrAScene) {
    run({"bake", "ramp.png", "-o", "stamp.talus"});
    write_file(folder / "stamp.toml", "[terrain]\nfile = 'stamp.talus'\n");
    expect_never_written({"edit", "plain.talus", "-o", "stamp.talus", "--stamp=9,9,stamp.toml"});
    expect_never_written({"render", "stamp.toml", "-o", "a.png", "--stats", "stamp.toml"});
}

TEST_F(Overwriting, KeepsAWorldFromOtherKindsOfFile) {
    std::filesystem::copy_file(folder / "plain.talus", folder / "other.talus");
    const std::string cause = "'other.talus' is a world, and the new file is not";
    expect_refused({"render", "plain.talus", "-o", "a.png", "--depth", "other.talus"}, cause);
    expect_refused({"render", "plain.talus", "-o", "a.png", "--stats", "other.talus"}, cause);
    expect_needs_overwrite({"navmesh", "plain.talus", "-o", "other.talus"}, cause);
}

TEST_F(Overwriting, KeepsASceneFromOtherKindsOfFile) {
    write_file(folder / "level.toml", "[terrain]\nfile = 'plain.talus'\n");
    const std::string cause = "'level.toml' is a scene, and the new file is not";
    expect_refused({"render", "plain.talus", "-o", "a.png", "--stats", "level.toml"}, cause);
    expect_needs_overwrite({"navmesh", "plain.talus", "-o", "level.toml"}, cause);
}

TEST_F(Overwriting, KeepsAWorldsEdits) {
    write_file(folder / "level.toml", "[terrain]\nfile = 'plain.talus'\n");
    const Arguments bake{"bake", "level.toml", "-o", "level.talus"};
    run(bake);
    run(bake + Arguments{"--spacing=2"});
    run({"edit", "level.talus", "-o", "level.talus", "--raise=20,20,8,5"});
    run({"bake", "level.talus", "-o", "level.talus"});
    EXPECT_NEAR(height_in("level.talus", {20, 20}), 15, 2e-3);

    const std::string cause = "'level.talus' holds edits that the new world would lose";
    expect_refused({"generate", "--samples=9", "-o", "level.talus"}, cause);
    expect_refused({"edit", "plain.talus", "-o", "level.talus", "--hole=5,5,2"}, cause);
    expect_needs_overwrite(bake, cause);
    EXPECT_NEAR(height_in("level.talus", {20, 20}), 10, 2e-3);
}

TEST_F(Overwriting, AnEditMayRunAgainOverItsOwnOutputOnly) {
    run({"edit", "plain.talus", "-o", "out.talus", "--raise=20,20,8,5"});
    const Arguments again{"edit", "./plain.talus", "-o", "out.talus", "--raise=20,20,8,3"};
    run(again);
    EXPECT_NEAR(height_in("out.talus", {20, 20}), 13, 2e-3);

    const ScratchFolder elsewhere;
    std::filesystem::copy_file(folder / "plain.talus", elsewhere / "plain.talus");
    expect_refused({"edit", elsewhere / "plain.talus", "-o", "out.talus", "--hole=5,5,2"}, "holds edits");
    expect_refused({"bake", "plain.talus", "-o", "out.talus"}, "holds edits");

    // A project may be moved as a whole.
    std::filesystem::copy_file(folder / "out.talus", elsewhere / "out.talus");
    output_of(again, {elsewhere.path()});

    run({"edit", "out.talus", "-o", "out.talus", "--hole=5,5,2"});
    expect_refused(again, "holds edits");
}

TEST_F(Overwriting, AWorldThatCannotTellCountsAsEdited) {
    write_file(folder / "old.talus", read_file(fixture("version1.talus")));
    expect_needs_overwrite({"bake", "ramp.png", "-o", "old.talus"},
                           "'old.talus' may hold edits that the new world would lose");
    write_file(folder / "cut.talus", read_file(folder / "plain.talus").substr(0, 100));
    expect_needs_overwrite({"bake", "ramp.png", "-o", "cut.talus"}, "cannot be read, and it may hold edits");
}

TEST_F(Overwriting, KeepsAHeightmapThatTalusDidNotWrite) {
    const std::string cause = "may be a heightmap, and it is not as Talus wrote it";
    write_foreign_tiff("canyon.tif");
    expect_refused({"navmesh", "plain.talus", "-o", "canyon.tif"}, cause);
    expect_refused({"render", "plain.talus", "-o", "ramp.png"}, cause);
    expect_needs_overwrite({"export", "plain.talus", "-o", "canyon.tif"}, cause);
    expect_needs_overwrite({"export", "plain.talus", "-o", "ramp.png"}, cause);
}

TEST_F(Overwriting, KeepsAHeightmapOfAnyName) {
    const std::string cause = "may be a heightmap, and it is not as Talus wrote it";
    const Arguments rendering{"render", "plain.talus", "--size=8x8", "--show=plain", "-o", "a.png"};
    for (const char* name : {"survey.csv", "dem.flt", "dem.zip", "dem"}) {
        write_file(folder / name, "x,y,z");
        expect_refused(rendering + Arguments{"--stats", name}, cause);
        expect_refused(rendering + Arguments{"--depth", name}, cause);
    }
    for (const char* name : {"survey.csv", "dem.flt"}) write_file(folder / name, "");
    for (int round = 0; round < 2; ++round)
        run(rendering + Arguments{"--stats=survey.csv", "--depth=dem.flt"});
    EXPECT_THAT(read_file(folder / "survey.csv"), HasSubstr("triangles"));
}

TEST_F(Overwriting, KeepsHeightsThatAreCodedAsColours) {
    const std::string cause = "may be a heightmap, and it is not as Talus wrote it";
    const Arguments rendering{"render", "plain.talus", "--size=8x8", "-o", "tile.png"};
    run(rendering);
    run(rendering + Arguments{"--labels=labels.png"});
    // The same colours, as another program would save them.
    const std::string marked = read_file(folder / "tile.png");
    write_file(folder / "tile.png",
               marked.substr(0, marked.rfind("tEXt") - 4) + marked.substr(marked.size() - 12));
    run({"info", "tile.png", "--encoding=terrarium"});
    expect_refused({"render", "plain.talus", "-o", "other.png", "--labels=tile.png"}, cause);
    expect_needs_overwrite(rendering, cause);
}

TEST_F(Overwriting, KeepsARawFileThatTalusDidNotWriteOrThatHasChanged) {
    const std::string cause = "may be a heightmap, and it is not as Talus wrote it";
    write_file(folder / "mine.RAW", std::string(std::size_t{2} * 33 * 33, 'a'));
    expect_refused({"navmesh", "plain.talus", "-o", "mine.RAW"}, cause);
    const Arguments exporting{"export", "plain.talus", "-o", "mine.RAW"};
    expect_needs_overwrite(exporting, cause);
    run(exporting + Arguments{"--size=17"});
    std::string sculpted = read_file(folder / "mine.RAW");
    ASSERT_EQ(sculpted.size(), 2 * 17 * 17);
    sculpted[100] ^= 1;
    write_file(folder / "mine.RAW", sculpted);
    expect_refused(exporting, cause);
}

TEST_F(Overwriting, AnExportMayRunAgainUntilAnotherProgramChangesItsFile) {
    for (const std::string name : {"a.tif", "a.png", "a.exr", "a.r16", "a.glb", "a.obj"}) {
        run({"export", "ramp.png", "-o", name});
        const std::string first = read_file(folder / name);
        run({"export", "plain.talus", "-o", name});
        EXPECT_TRUE(read_file(folder / name) != first) << name;
    }
    std::string changed = read_file(folder / "a.tif");
    changed[changed.size() / 2] ^= 1;
    write_file(folder / "a.tif", changed);
    expect_refused({"export", "plain.talus", "-o", "a.tif"}, "not as Talus wrote it");
}

TEST_F(Overwriting, KeepsASideFileThatTheUserNeverNamed) {
    write_rock();
    const Arguments exporting{"export", "rock.obj", "-o", "out.obj"};
    for (const std::string name : {"out.mtl", "out_albedo0.png"}) {
        write_file(folder / name, "mine");
        expect_needs_overwrite(exporting,
                               "'" + name + "' would be replaced too, and it is not as Talus wrote it");
    }
    run(exporting + Arguments{"--factor=2"});
    write_file(folder / "out.mtl", "# Tuned.\n" + read_file(folder / "out.mtl"));
    expect_refused(exporting, "'out.mtl' would be replaced too");
}

TEST_F(Overwriting, AShorterCameraPathLeavesNoOldFrames) {
    const Arguments flags{"-o", "c%d.png", "--depth", "d%d.pfm", "--stats", "s%d.json"};
    write_file(folder / "c2024.png", "a photograph");
    run(render_path(2, flags));
    run(render_path(4, flags));
    std::filesystem::remove(folder / "c2.png");
    expect_needs_overwrite(render_path(2, flags),
                           "'c3.png' is left from a longer camera path, and would lie among the new frames");
    EXPECT_THAT(folder.names(), ElementsAre("c0.png", "c1.png", "c2024.png", "d0.pfm", "d1.pfm", "path.csv",
                                            "plain.talus", "ramp.png", "s0.json", "s1.json"));
    write_file(folder / "c1.png", "a photograph");
    expect_refused(render_path(2, flags), "'c1.png' would be replaced too");
}

TEST_F(Overwriting, EditsOfOneWorldAtOnceTakeTurns) {
    std::list<Process> edits;
    {
        // So that all of them start before any has read the world.
        const FileLock lock = must(FileLock::acquire(folder / "plain.talus"));
        for (const std::string x : {"8", "24", "40", "56"})
            edits.emplace_back(Arguments{tool_path(), "edit", "plain.talus", "-o", "plain.talus",
                                         "--raise=" + x + ",20,4,5"},
                               ProcessSettings{folder.path()});
        for (const Process& edit : edits)
            wait_until("an edit waits", [&] { return edit.err().find("waiting for") != std::string::npos; });
    }
    for (Process& edit : edits) EXPECT_EQ(edit.wait(), 0) << edit.err();
    for (const double x_m : {8, 24, 40, 56}) EXPECT_NEAR(height_in("plain.talus", {x_m, 20}), 15, 2e-3);
}

TEST_F(Overwriting, AKilledCommandLeavesNothing) {
    const Arguments frames = render_path(2000, {"-o", "c.png"});
    const auto before = contents();
    for (const Arguments& command :
         {Arguments{"generate", "--samples=40000", "-o", "plain.talus"},
          Arguments{"export", "plain.talus", "--size=30000", "-o", "a.tif"}, frames}) {
        EXPECT_EQ(run_tool(command, {.folder = folder.path(), .signal_while_writing = SIGKILL}).status,
                  128 + SIGKILL);
        EXPECT_TRUE(contents() == before) << command.front();
    }
}

}  // namespace
}  // namespace talus::test
