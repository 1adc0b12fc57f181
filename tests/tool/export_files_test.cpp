#include <gmock/gmock.h>

#include "support/results.hpp"
#include "support/terrains.hpp"
#include "tool/run_tool.hpp"

namespace talus::test {
namespace {

class ExportedVoids : public testing::Test {
protected:
    ExportedVoids() {
        const auto height_m = [](int x, int z) { return x == 5 && (z == 0 || z == 9) ? NAN : 1.0 * x; };
        must(make_world({33, 33}, height_m).save(folder / "a.talus"));
    }

    ToolRun run(const Arguments& arguments) const {
        return run_tool(Arguments{"export"} + arguments, {folder.path()});
    }

    ScratchFolder folder;
};

TEST_F(ExportedVoids, AreNoDataUnlessTheFilledOnesAreKept) {
    EXPECT_THAT(run({"a.talus", "-o", "a.tif"}).err,
                testing::HasSubstr("2 samples in holes and filled voids"));
    EXPECT_THAT(run({"a.talus", "-o", "a.tif", "--keep-filled"}).err,
                testing::HasSubstr("1 samples in holes are"));
}

TEST_F(ExportedVoids, GetAMaskThatReplacesOnlyTalussOwn) {
    const Arguments for_unity{"a.talus", "-o", "a.raw", "--for=unity"};
    write_file(folder / "a_holes.png", "painted by hand");
    EXPECT_THAT(run(for_unity).err, testing::HasSubstr("a_holes.png' would be replaced"));
    EXPECT_THAT(folder.names(), testing::ElementsAre("a.talus", "a_holes.png"));
    std::filesystem::remove(folder / "a_holes.png");
    for (int turn = 0; turn < 2; ++turn) EXPECT_EQ(run(for_unity).status, 0);
}

TEST_F(ExportedVoids, NeverRemoveAnOverviewThatIsTheInput) {
    ASSERT_EQ(run({"a.talus", "-o", "b.tif"}).status, 0);
    std::filesystem::rename(folder / "b.tif", folder / "b.tif.ovr");
    EXPECT_THAT(run({"b.tif.ovr", "-o", "b.tif"}).err, testing::HasSubstr("also the input"));
    EXPECT_TRUE(exists(folder / "b.tif.ovr"));
}

}  // namespace
}  // namespace talus::test
