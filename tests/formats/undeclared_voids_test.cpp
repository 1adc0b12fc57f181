// Zeros around a warped map, and markers in the files of a mosaic.
#include "formats/importing.hpp"

namespace talus::test {
namespace {

using UndeclaredVoid = Importing;

TEST_F(UndeclaredVoid, TheZerosAroundAWarpedMapAreThoseThatGdalWouldDeclare) {
    for (const double base_m : {0, -900, -4000}) {
        write_map(folder / "a.tif", {.size = {40, 30},
                                     .value = [=](int x, int z) { return base_m + knolls(x, z); },
                                     .transform = {{400'000, 24, 8, 3'800'000, 8, -24}}});
        warp_map(folder / "a.tif", folder / "plain.tif", "");
        warp_map(folder / "a.tif", folder / "declared.tif", "-dstnodata -32768");
        const Imported plain = must(load("plain.tif"));
        EXPECT_THAT(plain.grid.codes, Contains(HeightGrid::void_code));
        EXPECT_EQ(plain.grid.codes, must(load("declared.tif")).grid.codes);
        EXPECT_THAT(plain, has_note("undeclared"));
        EXPECT_EQ(height_m_at(must(load("plain.tif", {.no_data = NAN})).grid, 0, 0), 0);
        for (const char* name : {"plain.tif", "declared.tif"}) remove(folder / name);
    }
}

TEST_F(UndeclaredVoid, ZerosThatAreGroundStay) {
    const auto cliffs = [](int x, int z) { return z == 1199 ? 60 : 500 + x; };
    const std::vector<HeightFunction> grounds{
        [](int x, int z) { return x < 5 ? 0 : 3 * x + z; },                  // A coast.
        [&](int x, int z) { return x < 5 ? 0 : cliffs(x, z); },              // With one bay far south.
        [](int x, int z) { return x == 9 && z == 9 ? 0 : 1500 + x; },        // A shaft.
        [](int x, int) { return x < 5 ? 0 : 1500; },                         // A step.
        [](int x, int z) { return x > 9 && x < 14 && z > 9 ? 200 + x : 0; }  // A wall on a plain.
    };
    for (const HeightFunction& ground : grounds) {
        // The bay lies beyond the rows that are surveyed first.
        write_map(folder / "a.tif", {.size = {&ground == &grounds[1] ? 1100 : 20, 1200}, .value = ground});
        const Imported imported = must(load("a.tif"));
        EXPECT_EQ(std::ranges::count(imported.grid.codes, HeightGrid::void_code), 0);
        EXPECT_THAT(imported.notes, testing::Not(Contains(HasSubstr("undeclared"))));
    }
}

TEST_F(UndeclaredVoid, OfALaterFileHidesNoHeightOfAnEarlierOne) {
    write_map(folder / "a.tif", {.value = knolls});
    for (const double marker : {-9999, 32767, 0}) {
        write_map(folder / "b.tif",
                  {.value = [=](int x, int z) { return x < 3 ? marker : knolls(x, z) + 1; }});
        const Imported imported = must(import_all({folder / "a.tif", folder / "b.tif"}));
        expect_heights(imported, [](int x, int z) { return knolls(x, z) + (x < 3 ? 0 : 1); });
        EXPECT_THAT(imported, has_note("15 samples of an undeclared"));
    }
    write_map(folder / "b.tif", {.value = [](int, int) { return -9999; }});
    expect_heights(must(import_all({folder / "a.tif", folder / "b.tif"})), knolls);
    const auto trench = [](int x, int z) { return -9999.0 + x * z; };
    write_map(folder / "b.tif", {.value = trench});
    expect_heights(must(import_all({folder / "a.tif", folder / "b.tif"})), trench);
}

}  // namespace
}  // namespace talus::test
