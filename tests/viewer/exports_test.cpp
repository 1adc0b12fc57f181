#include "viewer/document/exports.hpp"

#include <gmock/gmock.h>
#include <glm/gtc/quaternion.hpp>

#include "support/process.hpp"
#include "support/results.hpp"
#include "viewer/document/path_recorder.hpp"

namespace talus::test {
namespace {

TEST(RenderCommand, NamesStayTextInAShell) {
    for (const std::string name : {"/a b/it's.tif", "/$(echo no)`echo no`;*\"\\.png",
                                   "/two\nlines ñ!#~.talus", "https://host/a.talus?b=c&d"}) {
        const std::string command =
            must(viewer::render_command({.terrain = name}, name, {{{"device", name}}}));
        Process shell({"sh", "-c", "printf '%s|' " + command});
        EXPECT_EQ(shell.wait(), 0);
        EXPECT_THAT(shell.out(),
                    testing::MatchesRegex("talus\\|render\\|[^|]*\\|--device=[^|]*\\|--output=[^|]*\\|"));
        for (const std::string before : {"render|", "--device=", "--output="})
            EXPECT_THAT(shell.out(), testing::HasSubstr(before + name + "|"));
    }
}

TEST(ViewerExports, NeverReplaceAFile) {
    const ScratchFolder folder;
    const std::vector<TimedPose> poses{{}};
    write_file(folder / "lap.csv", "mine");
    EXPECT_EQ(must(viewer::save_camera_path(folder / "lap", poses, {})), folder / "lap-2.csv");
    EXPECT_EQ(read_file(folder / "lap.csv"), "mine");
    EXPECT_THAT(error_of(viewer::save_camera_path(folder / "lap", {}, {})), testing::HasSubstr("no poses"));
    EXPECT_THAT(folder.names(), testing::ElementsAre("lap-2.csv", "lap.csv"));
}

TEST(PathRecorder, SpacesUnevenFramesEvenlyAndTheyReadBackExactly) {
    const auto camera_at = [](double time_s) {
        return Camera{{7 * time_s, 100, -3 * time_s}, glm::angleAxis(0.5 * time_s, glm::dvec3(0, 1, 0))};
    };
    viewer::PathRecorder recorder(camera_at(0));
    double time_s = 0;
    for (const double step_s : {0.001, 0.0, 0.4, 0.016, 0.017, 0.58})
        recorder.add(camera_at(time_s += step_s), step_s);

    const ScratchFolder folder;
    const std::vector<TimedPose> poses =
        must(read_camera_path(must(viewer::save_camera_path(folder / "lap", recorder.poses(), {}))));
    ASSERT_EQ(poses.size(), 31);
    for (int index = 0; index < 31; ++index) {
        const Camera expected = camera_at(index / 30.0);
        EXPECT_EQ(poses[index].time_s, index / 30.0);
        EXPECT_EQ(poses[index].eye_m, recorder.poses()[index].eye_m);
        EXPECT_LT(glm::distance(poses[index].eye_m, expected.eye_m), 1e-9);
        EXPECT_NEAR(glm::dot(poses[index].world_from_view, expected.world_from_view), 1, 1e-12);
    }
}

}  // namespace
}  // namespace talus::test
