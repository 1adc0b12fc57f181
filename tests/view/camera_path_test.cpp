#include "talus/camera_path.hpp"

#include <gmock/gmock.h>

#include "support/files.hpp"
#include "support/results.hpp"

namespace talus::test {
namespace {

using namespace std::string_literals;
using testing::AllOf;
using testing::HasSubstr;

std::string replaced(const std::string& text, char from, const std::string& to) {
    std::string result;
    for (const char letter : text) result += letter == from ? to : std::string(1, letter);
    return result;
}

class CameraPath : public testing::Test {
protected:
    Result<std::vector<TimedPose>> read(const std::string& text) const {
        write_file(path, text);
        return read_camera_path(path);
    }

    void expect_clean_poses(const std::string& text) const {
        SCOPED_TRACE(text);
        std::vector<double> numbers;
        for (const auto& [time_s, eye_m, turn, intrinsics] : must(read(text)))
            numbers.insert(numbers.end(),
                           {time_s, eye_m.x, eye_m.y, eye_m.z, turn.x, turn.y, turn.z, turn.w});
        const std::vector<double> expected{0,    10.5, 1200, -3, 0,   0,    0,   1,
                                           0.25, 11,   1201, -4, 0.1, -0.3, 0.3, 0.9};
        EXPECT_THAT(numbers, testing::Pointwise(testing::DoubleNear(1e-12), expected));
    }

    ScratchFolder folder;
    std::filesystem::path path = folder / "flight.csv";
    std::string header = "time,x,y,z,qx,qy,qz,qw\n";
    std::string first = "0,10.5,1200,-3,0,0,0,1\n";
    std::string second = "0.25,11,1201,-4,0.1,-0.3,0.3,0.9\n";
    std::string clean = header + first + second;
};

TEST_F(CameraPath, ReadsACleanFile) {
    expect_clean_poses(clean);
}

TEST_F(CameraPath, KeepsIntrinsicsInPairs) {
    EXPECT_EQ(must(read(clean))[0].intrinsics, Intrinsics());
    std::vector<TimedPose> poses =
        must(read("CY,cx,fy,fx,time,x,y,z,qx,qy,qz,qw\n4,3,2,1.5," + first + "8,7,6,5," + second));
    must(write_camera_path(path, poses));
    poses = must(read_camera_path(path));
    EXPECT_EQ(poses[0].intrinsics, (Intrinsics{glm::dvec2(1.5, 2), glm::dvec2(3, 4)}));
    EXPECT_EQ(poses[1].intrinsics, (Intrinsics{glm::dvec2(5, 6), glm::dvec2(7, 8)}));
    EXPECT_EQ(must(read("cx,cy," + header + "3,4," + first))[0].intrinsics,
              (Intrinsics{{}, glm::dvec2(3, 4)}));

    poses[1].intrinsics.centre_px.reset();
    EXPECT_THAT(error_of(write_camera_path(path, poses)), HasSubstr("only some"));
    EXPECT_THAT(error_of(read("fx," + header + "500," + first)), HasSubstr("only one of fx and fy"));
    EXPECT_THAT(error_of(read("fx,fy," + header + "500,," + first)), HasSubstr("line 2: fy"));
    EXPECT_THAT(error_of(read("fx,fy," + header + "500,-500," + first)),
                HasSubstr("line 2: the camera's pinhole"));
}

TEST_F(CameraPath, TakesAnyLineEndsAndAByteOrderMark) {
    expect_clean_poses(replaced(clean, '\n', "\r\n"));
    expect_clean_poses(replaced(clean, '\n', "\r"));
    expect_clean_poses(clean.substr(0, clean.size() - 1));
    expect_clean_poses("\xef\xbb\xbf" + clean);
}

TEST_F(CameraPath, TakesOtherSeparators) {
    for (const char* separator : {";", "\t", " ", "   ", " , "})
        expect_clean_poses(replaced(clean, ',', separator));
    expect_clean_poses(replaced(replaced(clean, ',', ";"), '.', ","));
    expect_clean_poses(replaced(clean, '\n', ",\n"));
}

TEST_F(CameraPath, TakesQuotesAndOtherSpellingsOfNumbers) {
    const std::string quoted = '"' + replaced(replaced(clean, ',', R"(",")"), '\n', "\"\n\"");
    expect_clean_poses(quoted.substr(0, quoted.size() - 1));
    expect_clean_poses(header + "0.0,+10.50,1.2E+03,-3.,0,0,-0,1\n.25,11,1201,-4,1e-1,-.3,0.3,0.9\n");
}

TEST_F(CameraPath, FindsColumnsByName) {
    expect_clean_poses(
        "note,QW,qz,qy,qx,Z,Y,X,Time,speed\n"
        "\"up, then \"\"left\"\"\",1,0,0,0,-3,1200,10.5,0,\"1,5\"\n"
        "C:\\caf\xe9,0.9,0.3,-0.3,0.1,-4,1201,11,0.25\n");
}

TEST_F(CameraPath, SkipsTitlesEmptyRowsAndComments) {
    expect_clean_poses("sep=,\nMorning flight\n\n" + header + "\n" + first + " \t\n,,,,,,,\n" + second +
                       "\n\n");
    expect_clean_poses("# " + header + "# Over the \"ridge\n#note\n" + first + "#" + first + "#" + second +
                       "# " + second + second);
}

TEST_F(CameraPath, MendsARoundedQuaternion) {
    const glm::dquat rotation = must(read(header + "0,0,0,0,0,0.7,0,0.7")).at(0).world_from_view;
    EXPECT_NEAR(rotation.y * rotation.y, 0.5, 1e-12);
    EXPECT_EQ(rotation.y, rotation.w);
}

TEST_F(CameraPath, NamesTheLineAndCauseOfABadRow) {
    const std::vector<std::pair<const char*, const char*>> cases{
        {"1,2,High,4,0,0,0,1", "y is 'High'"},
        {"1,2,3 m,4,0,0,0,1", "y is '3 m'"},
        {"1,nan,3,4,0,0,0,1", "x is 'nan'"},
        {"1,2,3,1e999,0,0,0,1", "z is '1e999'"},
        {"1,2,\"1,500\",4,0,0,0,1", "y is '1,500'"},
        {"#DIV/0!,2,3,4,0,0,0,1", "time is '#DIV/0!'"},
        {"#N/A,2,3,4,0,0,0,1", "time is '#N/A'"},
        {"#####,2,3,4,0,0,0,1", "time is '#####'"},
        {"1,,3,4,0,0,0,1", "x has no value"},
        {"1,2,3,4,0,0,0", "qw has no value"},
        {"1,2,5,3,4,0,0,0,1", "9 cells and the header 8"},
        {"1,2,\"3,4,0,0,0,1", "quote is left open"},
        {"1,2,3,4,0,0,0,0", "unit quaternion"},
        {"1,2,3,4,0,90,0,1", "unit quaternion"},
        {"1,2e9,3,4,0,0,0,1", "eye"}};
    for (const auto& [row, cause] : cases)
        for (const char* line_end : {"\n", "\r\n"})
            EXPECT_THAT(error_of(read(replaced(header + first + "\n" + row + "\n" + second, '\n', line_end))),
                        AllOf(HasSubstr("flight.csv', line 4: "), HasSubstr(cause)));
}

TEST_F(CameraPath, DoesNotTakeAThousandsMarkForADecimalOne) {
    const std::string semicolons = replaced(header, ',', ";");
    EXPECT_THAT(error_of(read(semicolons + "0;10;1.200;3;0;0;0;1\n0,5;10;1.201;3;0;0;0;1\n")),
                AllOf(HasSubstr("line 3"), HasSubstr("'0,5'"), HasSubstr("'1.200'")));
    EXPECT_THAT(error_of(read(semicolons + "0.5;10;1,200;3;0;0;0;1\n")), HasSubstr("one decimal mark"));
    EXPECT_THAT(error_of(read(semicolons + "0;10;1.200,5;3;0;0;0;1\n")), HasSubstr("y is '1.200,5'"));
}

TEST_F(CameraPath, SaysWhatIsWrongWithAHeader) {
    EXPECT_THAT(error_of(read("Title\nt;x;y;z;qx;qy;qz;w\n" + first)),
                HasSubstr("no column named time, qw;"));
    EXPECT_THAT(error_of(read(first + second)), HasSubstr("header time,x,y,z,qx,qy,qz,qw"));
    EXPECT_THAT(error_of(read("X," + header + "1," + first)), HasSubstr("line 1: two columns are named x"));
    EXPECT_THAT(error_of(read(header + "\n")), HasSubstr("no rows"));
}

TEST_F(CameraPath, RefusesWhatIsNoTableOrTooLarge) {
    EXPECT_THAT(error_of(read_camera_path(path)), HasSubstr("cannot open"));
    EXPECT_THAT(error_of(read_camera_path(folder.path())), HasSubstr("folder"));
    EXPECT_THAT(error_of(read("")), HasSubstr("is empty"));
    EXPECT_THAT(error_of(read("\xff\xfet\0i\0m\0e\0"s)), HasSubstr("UTF-8"));
    resize_file(path, max_camera_path_bytes + 1);
    EXPECT_THAT(error_of(read_camera_path(path)), HasSubstr("256 MB"));
}

}  // namespace
}  // namespace talus::test
