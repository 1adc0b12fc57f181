#include "talus/picture_files.hpp"

#include <numeric>

#include <gmock/gmock.h>
#include <png.h>

#include "formats/source_map.hpp"
#include "support/files.hpp"
#include "support/results.hpp"
#include "talus/draw_legend.hpp"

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

    /// Of one row. libpng marks 8 bits as sRGB, and 16 bits as linear.
    template <class Sample>
    std::vector<std::uint8_t> importance_of(png_uint_32 format, const std::vector<Sample>& samples,
                                            const std::vector<std::uint8_t>& palette = {}) const {
        png_image image{.version = PNG_IMAGE_VERSION,
                        .width = static_cast<png_uint_32>(samples.size() / PNG_IMAGE_PIXEL_CHANNELS(format)),
                        .height = 1,
                        .format = format,
                        .colormap_entries = static_cast<png_uint_32>(palette.size() / 3)};
        EXPECT_NE(png_image_write_to_file(&image, path.c_str(), 0, samples.data(), 0, palette.data()), 0);
        return must(read_importance_map(path)).values;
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

TEST_F(PictureFiles, AnImportanceMapKeepsItsPaintedGreysInEveryForm) {
    using Bytes = std::vector<std::uint8_t>;
    using Words = std::vector<std::uint16_t>;
    const Bytes greys{0, 128, 255};
    const Bytes colors{0, 0, 0, 128, 128, 128, 255, 255, 255};
    EXPECT_EQ(importance_of(PNG_FORMAT_GRAY, greys), greys);
    EXPECT_EQ(importance_of(PNG_FORMAT_RGB, colors), greys);
    EXPECT_EQ(importance_of(PNG_FORMAT_RGB_COLORMAP, Bytes{0, 1, 2}, colors), greys);
    EXPECT_EQ(importance_of(PNG_FORMAT_LINEAR_Y, Words{0, 32'896, 65'535}), greys);
    EXPECT_THAT(importance_of(PNG_FORMAT_LINEAR_RGB_ALPHA, Words{32'896, 32'896, 32'896, 65'535}),
                ElementsAre(128));
    EXPECT_THAT(importance_of(PNG_FORMAT_GA, Bytes{0, 0, 0, 128, 0, 255}), ElementsAre(128, 64, 0));
    EXPECT_THAT(importance_of(PNG_FORMAT_RGBA, Bytes{255, 0, 0, 0, 128, 128, 128, 255, 0, 255, 0, 255}),
                ElementsAre(128, 128, testing::Gt(150)));
}

TEST_F(PictureFiles, AnImportanceMapRunsFromTheTopRow) {
    for (const char* name : {"ramp16.png", "ramp16_interlaced.png"}) {
        const ImportanceMap map = must(read_importance_map(fixture(name)));
        ASSERT_EQ(map.size_px, glm::ivec2(8, 5));
        for (int z = 0; z < 5; ++z)
            for (int x = 0; x < 8; ++x)
                EXPECT_NEAR(map.values[8 * z + x], (1000 * x + 7 * z) / 257.0, 0.51) << name;
    }
    write_map(folder / "rows.png",
              grey_picture(GDT_UInt16, [](int, int z) { return z == 0 ? 32'896.0 : 0.0; }));
    const ImportanceMap rows = must(read_importance_map(folder / "rows.png"));
    EXPECT_EQ(rows.values.front(), 128);
    EXPECT_EQ(rows.values.back(), 0);
}

TEST_F(PictureFiles, BrokenImportanceMapsAreRefused) {
    const std::string whole = read_file(fixture("ramp16.png"));
    for (const std::string& bytes :
         {"P5 1 1 255 x"s, whole.substr(0, 20), whole.substr(0, whole.size() / 2)}) {
        write_file(path, bytes);
        EXPECT_THAT(error_of(read_importance_map(path)), HasSubstr("save it again as a PNG"));
    }
    write_map(folder / "wide.png",
              {.size = {max_importance_side_px + 1, 1}, .type = GDT_Byte, .epsg = 0, .transform = {}});
    EXPECT_THAT(error_of(read_importance_map(folder / "wide.png")), HasSubstr("scale it down"));
}

/// A transparent picture with a legend of one red entry, if that fits.
Picture with_legend(glm::ivec2 size_px) {
    const std::size_t area_px = std::size_t{1} * size_px.x * size_px.y;
    Picture picture{size_px, std::vector<std::uint8_t>(4 * area_px), std::vector<float>(area_px, 7)};
    draw_legend(picture, {"Title\n\xFF", {{"red", {255, 0, 0}}}});
    return picture;
}

int count_pixels(const Picture& picture, glm::u8vec3 color) {
    int count = 0;
    for (std::size_t i = 0; i < picture.color.size(); i += 4)
        count += glm::u8vec3(picture.color[i], picture.color[i + 1], picture.color[i + 2]) == color ? 1 : 0;
    return count;
}

TEST(Legends, GrowWithThePictureAndKeepToACorner) {
    const Picture small = with_legend({400, 360});
    const Picture large = with_legend({800, 720});
    for (const glm::u8vec3 color : {glm::u8vec3(255, 0, 0), glm::u8vec3(240)}) {
        EXPECT_GT(count_pixels(small, color), 50);
        EXPECT_EQ(count_pixels(large, color), 4 * count_pixels(small, color));
    }
    EXPECT_THAT(std::span(small.color).first(small.color.size() * 3 / 4), testing::Each(0));
    EXPECT_THAT(small.distance_m, testing::Each(7));
}

TEST(Legends, AreLeftOutWhereTheyDoNotFit) {
    for (const glm::ivec2 size_px : {glm::ivec2(64, 48), {2000, 20}, {20, 2000}})
        EXPECT_THAT(with_legend(size_px).color, testing::Each(0));
    Picture depth_only{.size_px = {400, 400}};
    EXPECT_FALSE(draw_legend(depth_only, {"Title", {{"red", {255, 0, 0}}}}));
}

}  // namespace
}  // namespace talus::test
