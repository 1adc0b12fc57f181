#include "talus/picture_files.hpp"

#include <numeric>

#include <gmock/gmock.h>

#include "formats/source_map.hpp"
#include "support/files.hpp"
#include "support/results.hpp"

namespace talus::test {
namespace {

using namespace std::string_literals;
using testing::ElementsAre;
using testing::HasSubstr;

class PictureFiles : public testing::Test {
protected:
    ScratchFolder folder;
    std::filesystem::path path = folder / "picture";
    OutputFile file = must(OutputFile::create(path));

    Result<Picture> read_as_pfm(const std::string& bytes) const {
        write_file(path, bytes);
        return read_pfm(path);
    }
};

TEST_F(PictureFiles, PngRunsFromTheTopRow) {
    Picture picture{.size_px = {3, 2}, .color = std::vector<std::uint8_t>(24)};
    std::iota(picture.color.begin(), picture.color.end(), 100);
    must(write_png(file, picture));
    must(file.commit());
    EXPECT_EQ(read_file(path).substr(12, 12), "IHDR\0\0\0\3\0\0\0\2"s);
    EXPECT_EQ(read_pixels(path), picture.color);
}

TEST_F(PictureFiles, PfmRunsFromTheBottomRow) {
    must(write_pfm(file, {.size_px = {2, 2}, .distance_m = {0, 0.5, 1, 2}}));
    must(file.commit());
    EXPECT_EQ(read_file(path), "Pf\n2 2\n-1.0\n\0\0\x80\x3f\0\0\0\x40\0\0\0\0\0\0\0\x3f"s);
}

TEST_F(PictureFiles, PfmIsReadInEitherByteOrder) {
    for (const std::string& bytes :
         {"Pf\n1 2\n-1.0\n\0\0\x80\x3f\0\0\0\x40"s, "Pf\n1 2\n1.0\n\x3f\x80\0\0\x40\0\0\0"s}) {
        const Picture picture = must(read_as_pfm(bytes));
        EXPECT_EQ(picture.size_px, glm::ivec2(1, 2));
        EXPECT_THAT(picture.distance_m, ElementsAre(2, 1));
    }
}

TEST_F(PictureFiles, BrokenPfmsAreRefused) {
    EXPECT_THAT(error_of(read_pfm(path)), HasSubstr("cannot open"));
    EXPECT_THAT(error_of(read_as_pfm("")), HasSubstr("empty"));
    EXPECT_THAT(error_of(read_as_pfm("Pf\n2 2\n-1.0\nfour")), HasSubstr("cut short"));
    // The last would be read one byte out of step.
    for (const char* header : {"PF\n1 1\n-1.0\n", "Pf\n0 1\n-1.0\n", "Pf\n1 -1\n-1.0\n",
                               "Pf\n1 99999\n-1.0\n", "Pf\n1 1\n0\n", "Pf\n1 1\n", "Pf\r\n1 1\r\n-1.0\r\n"})
        EXPECT_THAT(error_of(read_as_pfm(header + "four"s)), HasSubstr("talus render --depth")) << header;
}

TEST_F(PictureFiles, APictureOfAnotherSizeThanItSaysIsRefused) {
    for (const glm::ivec2 size_px : {glm::ivec2(0, 0), {2, 1}, {-1, -1}}) {
        const Picture picture{size_px, {1, 2, 3, 4}, {5}};
        EXPECT_THAT(error_of(write_png(file, picture)), HasSubstr("no colour"));
        EXPECT_THAT(error_of(write_pfm(file, picture)), HasSubstr("no distances"));
    }
}

}  // namespace
}  // namespace talus::test
