#include "exports/read_back.hpp"
#include "talus/file_mark.hpp"
#include "talus/live_world.hpp"

namespace talus::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;

double ramp_m(int x, int z) {
    return 200 + 2.0 * x + z;
}

/// A void at 5,6 has ground all round it, and is filled. One at 20,0 reaches the edge, and is a hole.
World world_with_both_voids(int side) {
    return make_world({side, side}, [](int x, int z) {
        return (x == 5 && z == 6) || (x == 20 && z == 0) ? NAN : ramp_m(x, z);
    });
}

/// Its hole is cut into a ramp whose heights are still stored.
World world_with_a_cut(int side) {
    LiveWorld live(make_world({side, side}, ramp_m));
    must(live.apply(Hole{{12, 9}, 3}));
    return live.now();
}

TEST_F(Export, GivesFilledVoidsBackAsNoDataUnlessTheyAreKept) {
    const World world = world_with_both_voids(33);
    for (const std::string name : {"a.tif", "a.exr", "a.r32", "a.png"}) {
        for (const bool keep_filled : {false, true}) {
            SCOPED_TRACE(name + (keep_filled ? " kept" : ""));
            const Exported exported = write(world, name, {.keep_filled = keep_filled});
            const ReadPicture picture = read_picture(folder / name, {33, 33});
            const auto is_no_data = [&](double value) {
                return std::isnan(value) || value == picture.no_data;
            };
            EXPECT_EQ(std::ranges::count_if(picture.channels[0], is_no_data), keep_filled ? 1 : 2);
            EXPECT_TRUE(is_no_data(picture.at(20, 0)));
            const HeightRange range = present(exported.picture).range.value_or(HeightRange{0, 65'535});
            const auto height_m = [&](int x, int z) {
                return range.low_m + (range.high_m - range.low_m) / 65'535 * picture.at(x, z);
            };
            EXPECT_EQ(height_m(4, 6), ramp_m(4, 6));
            if (keep_filled) {
                EXPECT_NEAR(height_m(5, 6), present(world.height_at({5, 6})), 0.01);
            } else {
                EXPECT_TRUE(is_no_data(picture.at(5, 6)));
                EXPECT_THAT(exported.notes, Contains(HasSubstr("--keep-filled")));
            }
        }
    }
    write(world, "slope.tif", {.map = MapKind::slope});
    EXPECT_TRUE(std::isnan(read_picture(folder / "slope.tif").at(5, 6)));
    write(world, "normal.tif", {.map = MapKind::normal});
    EXPECT_GT(read_picture(folder / "normal.tif").at(5, 6, 2), 0);
}

TEST_F(Export, WritesTheGroundUnderAHoleAndAMaskWhereThereIsNoNoData) {
    struct Case {
        std::optional<Editor> editor;
        int side;
    };
    for (const auto& [editor, side] : {Case{{}, 40}, Case{Editor::unity, 33}, Case{Editor::unreal, 127}}) {
        SCOPED_TRACE(side);
        const World world = world_with_a_cut(side);
        const ExportSettings settings{.editor = editor};
        EXPECT_THAT(export_files(world, folder / "a.raw", settings),
                    ElementsAre(folder / "a.raw", folder / "a_holes.png"));
        const auto [low_m, high_m] = present(present(write(world, "a.raw", settings).picture).range);
        EXPECT_TRUE(has_mark(folder / "a_holes.png"));

        const bool is_unity = editor == Editor::unity;
        const ReadPicture raw = read_picture(folder / "a.raw", glm::ivec2(side));
        const ReadPicture mask = read_picture(folder / "a_holes.png");
        ASSERT_EQ(mask.size, glm::ivec2(is_unity ? side - 1 : side));
        std::vector<std::int32_t> codes(static_cast<std::size_t>(side) * side);
        must(world.read_samples({0, 0}, glm::ivec2(side), codes));
        ASSERT_THAT(codes, Contains(HeightGrid::void_code));
        for (int z = 0; z < side; ++z)
            for (int x = 0; x < side; ++x)
                ASSERT_NEAR(std::lerp(low_m, high_m, raw.at(x, is_unity ? side - 1 - z : z) / 65'535),
                            ramp_m(x, z), 0.01);
        for (int z = 0; z < mask.size.y; ++z) {
            for (int x = 0; x < mask.size.x; ++x) {
                const bool is_hole = is_unity ? !world.height_at({x + 0.5, z + 0.5})
                                              : codes[z * side + x] == HeightGrid::void_code;
                ASSERT_EQ(mask.at(x, z), is_hole == (editor == Editor::unreal) ? 255 : 0) << x << "," << z;
            }
        }
    }
}

TEST_F(Export, FitsUnitysMaskToAResampledRegionAndLeavesFilledGroundOutOfIt) {
    const World world = world_with_both_voids(50);
    const Exported exported =
        write(world, "a.raw",
              {.region = Region{{2, 0}, {41, 30}}, .size = glm::ivec2(129), .editor = Editor::unity});
    const ReadPicture mask = read_picture(folder / "a_holes.png");
    EXPECT_THAT(mask.channels[0], Contains(0));
    for (int z = 0; z < 128; ++z)
        for (int x = 0; x < 128; ++x)
            ASSERT_EQ(mask.at(x, z) == 0, !world.height_at(exported.corner_m + (glm::dvec2(x, z) + 0.5) *
                                                                                   exported.shape.spacing_m));
    EXPECT_THAT(exported.notes, Contains(HasSubstr("made-up heights")));
}

TEST_F(Export, ClearsTheMaskOfAnEarlierExportButMakesNoneWithoutNeed) {
    const World whole = make_world({33, 33}, ramp_m);
    write(whole, "a.raw");
    write(world_with_a_cut(33), "b.tif");
    EXPECT_THAT(folder.names(), ElementsAre(".a.raw.talus-mark", "a.raw", "b.tif"));
    write(world_with_a_cut(33), "a.raw");
    write(whole, "a.raw");
    EXPECT_THAT(read_picture(folder / "a_holes.png").channels[0], testing::Each(255));
}

}  // namespace
}  // namespace talus::test
