// What the tool keeps and tells of a world's voids, holes, paint and origins.
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "support/files.hpp"
#include "support/results.hpp"
#include "talus/world.hpp"
#include "tool/run_tool.hpp"

namespace talus::test {
namespace {

using testing::HasSubstr;

class StoredWorld : public testing::Test {
protected:
    /// Level ground at 50 m, with two voids at its edge and one inside.
    void SetUp() override {
        write_file(folder / "coast.asc",
                   "ncols 7\nnrows 5\nxllcorner 0\nyllcorner 0\ncellsize 10\nNODATA_value -1\n"
                   "-1 50 50 50 50 50 50\n50 -1 50 50 50 50 50\n50 50 50 50 50 50 50\n"
                   "50 50 50 -1 50 50 50\n50 50 50 50 50 50 50\n");
    }

    /// Returns its notes.
    std::string run(const Arguments& arguments) const {
        const ToolRun done = run_tool(arguments, {folder.path()});
        EXPECT_EQ(done.status, 0) << done.err;
        return done.err;
    }

    std::string info(const Arguments& arguments) const {
        return output_of(Arguments{"info"} + arguments, {folder.path()});
    }
    nlohmann::json json(const Arguments& arguments) const {
        return nlohmann::json::parse(info(arguments + Arguments{"--json"}));
    }
    World open(const std::string& name) const { return must(World::open(folder / name)); }

    void write_scene(const std::string& terrain, const std::vector<std::string>& layers) const {
        std::string text = "[terrain]\nfile = '" + terrain + "'\n[[layer]]\nname = 'grass'\n";
        for (const std::string& name : layers)
            text += "[[layer]]\nname = '" + name + "'\naltitude = [900, 1000]\n";
        write_file(folder / "scene.toml", text);
    }

    ScratchFolder folder;
};

TEST_F(StoredWorld, HasHolesAtItsEdgeAndFilledVoidsWithin) {
    EXPECT_THAT(run({"bake", "coast.asc", "-o", "coast.talus"}),
                testing::AllOf(HasSubstr("left 2 voids as holes, since they reach the map's edge"),
                               HasSubstr("filled 1 void")));
    for (const char* input : {"coast.asc", "coast.talus"}) {
        EXPECT_THAT(info({input}), HasSubstr("voids    3: 1 filled, 2 left as holes"));
        const nlohmann::json facts = json({input});
        EXPECT_EQ(facts.at("holes"), 2);
        EXPECT_EQ(facts.at("filled"), 1);
    }
    EXPECT_EQ(json({"coast.asc", "--voids", "fill"}).at("filled"), 3);
    EXPECT_EQ(json({"coast.asc", "--voids", "hole"}).at("holes"), 3);
}

TEST_F(StoredWorld, TellsItsVersionItsEditsAndWhatWroteIt) {
    run({"bake", "coast.asc", "-o", "coast.talus"});
    EXPECT_THAT(info({"coast.talus"}),
                HasSubstr("format   version 3\nedits    none\nwritten  by bake from coast.asc\n"));
    run({"edit", "coast.talus", "-o", "edited.talus", "--hole", "50,20,5"});
    const nlohmann::json edited = json({"edited.talus", "--spacing", "2"});
    EXPECT_EQ(edited.at("has_edits"), true);
    EXPECT_EQ(edited.at("provenance"), nlohmann::json({{"command", "edit"}, {"input", "coast.talus"}}));

    const nlohmann::json frozen = json({fixture("version1.talus"), "--spacing", "2"});
    EXPECT_EQ(frozen.at("format_version"), 1);
    EXPECT_EQ(frozen.at("has_edits"), true);
    EXPECT_TRUE(frozen.at("provenance").is_null());
    EXPECT_TRUE(json({"coast.asc"}).at("format_version").is_null());
}

TEST_F(StoredWorld, KeepsTheGroundUnderAHoleAtAnotherSpacing) {
    run({"edit", "coast.asc", "-o", "edited.talus", "--raise", "50,20,5,30", "--hole", "50,20,5"});
    run({"bake", "edited.talus", "-o", "closer.talus", "--spacing", "2"});
    const World closer = open("closer.talus");
    const Footing cut = must(closer.footing_at({10, 4})).value_or(Footing());
    EXPECT_TRUE(cut.is_hole && !cut.is_filled);
    EXPECT_EQ(cut.height_m, 80);
    EXPECT_TRUE(must(closer.footing_at({6, 6})).value_or(Footing()).is_filled);
}

TEST_F(StoredWorld, KeepsItsRoadsWhateverLayersAScenePutsOnIt) {
    write_scene("coast.asc", {"road"});
    run({"edit", "scene.toml", "-o", "roads.talus", "--paint", "50,20,15,road"});
    write_scene("roads.talus", {"snow"});
    EXPECT_THAT(run({"bake", "scene.toml", "-o", "snowy.talus"}), HasSubstr("the paint of 'road' is hidden"));
    EXPECT_EQ(must(open("snowy.talus").layer_weights_at({50, 20}))[0], 1);
    EXPECT_EQ(json({"snowy.talus"}).at("hidden_paint"), nlohmann::json({"road"}));
    write_scene("snowy.talus", {"snow", "road"});
    EXPECT_THAT(run({"bake", "scene.toml", "-o", "both.talus"}), testing::Not(HasSubstr("hidden")));
    EXPECT_EQ(must(open("both.talus").layer_weights_at({50, 20}))[2], 1);
}

}  // namespace
}  // namespace talus::test
