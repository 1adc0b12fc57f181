// Grids as text: tables of points, and Esri's and GRASS's grids.
#include <random>

#include <cpl_error.h>
#include <fmt/format.h>
#include <glm/geometric.hpp>

#include "formats/importing.hpp"

namespace talus::test {
namespace {

double stairs(int x, int z) {
    return 1001.5 + x + 4 * z;
}

double stairs_with_void(int x, int z) {
    return x == 1 && z == 1 ? NAN : stairs(x, z);
}

/// `row` has the fields x, y, z and id. The void is written as `missing`, unless that is null.
std::string table_of(const std::string& header, const std::string& row, const char* missing = nullptr) {
    std::string text = header;
    for (int id = 0; id < 12; ++id) {
        const std::string z = missing && id == 5 ? missing : fmt::to_string(1001.5 + id);
        text += fmt::format(fmt::runtime(row), fmt::arg("x", 500'000 + 2 * (id % 4)),
                            fmt::arg("y", 4'000'010 - 2 * (id / 4)), fmt::arg("z", z), fmt::arg("id", id));
    }
    return text;
}

std::string esri_grid(const std::string& values, glm::ivec2 size = {4, 3}, const std::string& more = "") {
    return fmt::format("ncols {}\nnrows {}\nxllcorner 500000\nyllcorner 4000000\ncellsize 2\n{}{}", size.x,
                       size.y, more, values);
}

std::string stairs_text(const std::string& sixth = "1006.5") {
    return "1001.5 1002.5 1003.5 1004.5\n1005.5 " + sixth + " 1007.5 1008.5\n1009.5 1010.5 1011.5 1012.5\n";
}

std::string with_commas(std::string text) {
    std::ranges::replace(text, '.', ',');
    return text;
}

class TextGrid : public Importing {
protected:
    Result<Imported> read(const std::string& name, const std::string& text,
                          const ImportSettings& settings = {}) const {
        write_file(folder / name, text);
        return load(name, settings);
    }
};

TEST_F(TextGrid, OfPointsIsReadByItsHeader) {
    for (const std::string& text :
         {table_of("", "{x} {y} {z}\n"), table_of("x,y,id,elevation\n", "{x},{y},{id},{z}\n"),
          table_of("\"x\",\"y\",\"z\"\r\n", "\"{x}\",\"{y}\",\"{z}\"\r\n"),
          table_of(",x,y,z\n", "{id},{x},{y},{z}\n"), table_of("y,x,z\n", "{y},{x},{z}\n"),
          table_of("x,y,band_1\n", "{x},{y},{z}\n"),
          table_of("Survey\n\nNorthing (m)\tEasting (m)\tid\tz_m\n", "{y}\t{x}\t{id}\t{z}\n"),
          table_of("", "{x} {y} {z} 255 {id} 0\n"), table_of("/ Survey\n/ X Y Z\n", "{x} {y} {z}\n"),
          table_of("//Y,X,Z,R\n", "{y},{x},{z},{id}\n"),
          table_of("POINT_Y,POINT_X,POINT_Z\n", "{y},{x},{z}\n"),
          table_of("East (m) North (m) Height (m)\n", "{x} {y} {z}\n"),
          with_commas(table_of("X;Y;Z\n", "{x};{y};{z}\n"))})
        for (const char* name : {"a.csv", "a.txt"}) {
            SCOPED_TRACE(text);
            const Imported imported = must(read(name, text));
            expect_heights(imported, stairs);
            EXPECT_EQ(imported.grid.georeference, (Georeference{"", {500'000, 4'000'010}, {2, -2}}));
        }
}

TEST_F(TextGrid, OfDepthsLiesBelowZero) {
    const auto sea_floor = [](int x, int z) { return -stairs(x, z); };
    for (const std::string& text :
         {table_of("x,y,depth\n", "{x},{y},{z}\n"), table_of("x,y,depth\n", "{x},{y},-{z}\n"),
          table_of("Water_Depth (m),X,Y\n", "{z},{x},{y}\n"),
          table_of("z_depth,id,X,Y\n", "{z},{id},{x},{y}\n"), table_of("x,y,WaterDepth\n", "{x},{y},{z}\n"),
          table_of("x,y,DepthM\n", "{x},{y},{z}\n"), table_of("x,y,MSLDepth\n", "{x},{y},{z}\n"),
          table_of("x y z_depth\n", "{x} {y} {z}\n"), table_of("x,y,depth,z\n", "{x},{y},{id},-{z}\n")}) {
        SCOPED_TRACE(text);
        expect_heights(must(read("a.csv", text)), sea_floor);
    }
    const auto with_sixth = [](const std::string& heading, const char* value) {
        return table_of("x,y," + heading + "\n", "{x},{y},{z}\n", value);
    };
    const auto with_void = [](int x, int z) { return -stairs_with_void(x, z); };
    expect_heights(must(read("a.csv", with_sixth("depth", "-9999"))), with_void);
    expect_heights(must(read("a.csv", with_sixth("depth", "-1"), {.no_data = -1})), with_void);
    EXPECT_THAT(error_of(read("a.csv", with_sixth("depth", "-2"))), HasSubstr("depths of both signs"));
    expect_heights(must(read("a.csv", with_sixth("depth_down", "-2"))),
                   [&](int x, int z) { return x == 1 && z == 1 ? 2 : sea_floor(x, z); });
}

TEST_F(TextGrid, IsRefusedWhereAnotherColumnMayHoldTheHeights) {
    for (const char* header : {"x,y,dem,snow_depth\n", "x,y,bed_level,depth\n", "x,y,Dem,TreeHeight\n"})
        EXPECT_THAT(error_of(read("a.csv", table_of(header, "{x},{y},{z},{id}\n"))),
                    HasSubstr("names no column z"))
            << header;
}

TEST_F(TextGrid, TakesAUnitAfterAChangeOfCase) {
    expect_heights(
        must(read("a.csv", table_of("x,y,DepthFt\n", "{x},{y},{z}\n"))),
        [](int x, int z) { return -0.3048 * stairs(x, z); }, 0.001);
    expect_heights(
        must(read("a.csv", table_of("x,y,z (ftUS)\n", "{x},{y},{z}\n"))),
        [](int x, int z) { return stairs(x, z) * 1200 / 3937; }, 0.001);
}

TEST_F(TextGrid, OfWholeDepthsIsSmoothedAsItsHeightsWouldBe) {
    const auto smoothed = [&](const char* heading, int sign) {
        std::string text = fmt::format("x,y,{}\n", heading);
        for (int i = 0; i < 60 * 4; ++i)
            text += fmt::format("{},{},{}\n", i % 60, i / 60, sign * (20 + i % 60 / 10));
        return must(read("a.csv", text, {.smooth = true}));
    };
    const Imported depths = smoothed("depth", 1);
    EXPECT_THAT(depths, has_note("smoothed the steps of 1 m"));
    EXPECT_EQ(depths.grid.codes, smoothed("z", -1).grid.codes);
    // The step from 22 to 23 m lies between these two.
    EXPECT_NEAR(height_m_at(depths.grid, 29, 1), -22.45, 0.1);
    EXPECT_NEAR(height_m_at(depths.grid, 30, 1), -22.55, 0.1);
}

TEST_F(TextGrid, OfPointsMayComeInAnyOrderAndLeaveSomeOut) {
    std::vector<std::string> rows;
    for (int i = 0; i < 40 * 30; ++i)
        if (const glm::ivec2 at(i % 40, i / 40); at.x != 7)
            rows.push_back(fmt::format("{:.3f},{:.3f},{}\n", 10 + at.x / 30.0, 60 + (14.5 - at.y) / 30,
                                       knolls(at.x, at.y)));
    std::ranges::shuffle(rows, std::mt19937(1));
    const Imported imported = must(read("a.xyz", fmt::format("lon,lat,z\n{}", fmt::join(rows, ""))));
    expect_heights(imported, [](int x, int z) { return x == 7 ? NAN : knolls(x, z); });
    EXPECT_LT(glm::distance(imported.grid.shape.spacing_m, glm::dvec2(55'800, 111'412) / 30.0), 5);
}

TEST_F(TextGrid, OfPointsKeepsTheSystemBesideIt) {
    write_file(folder / "a.xyz.aux.xml", "<PAMDataset><SRS>EPSG:26911+6360</SRS></PAMDataset>");
    write_map(folder / "b.asc", {.epsg = 26911, .vertical_epsg = 6360}, "AAIGrid");
    for (const char* name : {"a.xyz", "b.xyz"}) {
        expect_heights(
            must(read(name, table_of("", "{x} {y} {z}\n"))),
            [](int x, int z) { return stairs(x, z) * 1200 / 3937; }, 0.001);
        EXPECT_EQ(must(open_heightmap({folder / name}))->files().size(), 2);
    }
}

TEST_F(TextGrid, HasTheUnitsThatItsHeaderGives) {
    for (const char* header : {"x,y,Elevation (ft)\n", "x,y,elev_feet\n", "x [ft],y [ft],z\n"})
        expect_heights(
            must(read("a.csv", table_of(header, "{x},{y},{z}\n"))),
            [](int x, int z) { return stairs(x, z) * 0.3048; }, 0.001);
    const Imported wide = must(read("a.csv", table_of("x_km,y_km,z\n", "{x},{y},{z}\n")));
    EXPECT_EQ(wide.grid.shape.spacing_m, glm::dvec2(2000));
    expect_heights(wide, stairs);
    expect_heights(
        must(read("a.txt", "north: 6\nsouth: 0\neast: 8\nwest: 0\nrows: 3\ncols: 4\nmultiplier: 0.5\n" +
                               stairs_text())),
        [](int x, int z) { return stairs(x, z) / 2; });
}

TEST_F(TextGrid, HasAVoidWhereACellHasNoValue) {
    for (const std::string word : {"NA", "#N/A", "NULL", "*", "nan", ""}) {
        SCOPED_TRACE(word);
        expect_heights(must(read("a.csv", table_of("x,y,z\n", "{x},{y},{z}\n", word.c_str()))),
                       stairs_with_void);
        expect_heights(must(read("a.csv", table_of("z,x,y\n", "{z},{x},{y}\n", word.c_str()))),
                       stairs_with_void);
        if (word.empty()) continue;
        expect_heights(must(read("a.asc", esri_grid(stairs_text(word)))), stairs_with_void);
    }
    const auto zeros_with_void = [](int x, int z) { return x + z == 0 ? NAN : 0.0; };
    expect_heights(must(read("a.asc", esri_grid("* 0\n0 0\n", {2, 2}, "NODATA_value *\n"))), zeros_with_void);
    expect_heights(
        must(read("a.txt", "north: 4\nsouth: 0\neast: 4\nwest: 0\nrows: 2\ncols: 2\nnull: *\n* 0\n0 0\n")),
        zeros_with_void);
}

TEST_F(TextGrid, TakesACommaForDecimalsOnlyIfSomeNumberShowsThat) {
    const auto expected = [](int x, int z) { return x + z == 0 ? 1.125 : 2.5; };
    expect_heights(must(read("a.asc", esri_grid("1,125 2,500\n2,500 2,5\n", {2, 2}))), expected);
    expect_heights(
        must(read("a.asc", esri_grid("1,125 2,500\n2,500 2,500\n", {2, 2}, "NODATA_value -9999,0\n"))),
        expected);
    expect_heights(must(read("a.xyz", "0\t2\t1,125\n2\t2\t2,500\n0\t0\t2,500\n2\t0\t2,5\n")), expected);
    for (const char* values :
         {"1,001.5 2\n3 4\n", "1.001,5 2\n3 4\n", "1,001 999\n998 1,002\n", "1,001 999.5\n3 4\n"})
        EXPECT_THAT(error_of(read("a.asc", esri_grid(values, {2, 2}))), HasSubstr("thousands separator"))
            << values;
}

TEST_F(TextGrid, ThatIsAmbiguousIsRefusedWithTheCause) {
    const std::string points = table_of("", "{x} {y} {z}\n");
    for (const auto& [text, cause] :
         {std::pair(esri_grid(stairs_text(), {3, 3}), "more values than the 3 columns"),
          {esri_grid(stairs_text(), {5, 3}), "only 12 values"},
          {esri_grid(stairs_text(), {3, 4}), "swap those"},
          {esri_grid(stairs_text("1OO6")), "row 2: a height is '1OO6'"},
          {table_of("", "{id} {x} {y} {z}\n"), "name the columns"},
          {table_of("", "{x} {y} {id} {z}\n"), "name the columns"},
          {"0,0,1,001.5\n2,0,999.5\n0,2,999.5\n2,2,999.5\n", "line 2: it has 3 cells"},
          {table_of("POINT_Y,POINT_X,grid_code\n", "{y},{x},{z}\n"), "not in the usual order"},
          {table_of("x,y,id\n", "{x},{y},{id}\n"), "a column 'id'"},
          {table_of("x,y,a,b\n", "{x},{y},{id},{z}\n"), "no column z"},
          {table_of("", "{x} {y} {z}\n", "high"), "line 6: z is 'high'"},
          {points + "500000 4000010 7\n", "line 13: an earlier row"},
          {points + "500000.7 4000007.3 7\n", "gdal_grid"}})
        EXPECT_THAT(error_of(read("a.txt", text)), HasSubstr(cause)) << text;
}

TEST_F(TextGrid, IsReadInAnyOrderOfRows) {
    write_map(folder / "a.asc", {.size = {300, 90}, .value = knolls}, "AAIGrid");
    const auto source = must(open_heightmap({folder / "a.asc"}));
    std::vector<std::int32_t> row(300);
    for (const int z : {70, 3, 3, 89, 0, 71}) {
        must(source->read_rows(z, row));
        EXPECT_EQ(row.back() * source->info().step_m, knolls(299, z));
    }
}

TEST_F(TextGrid, InAVrtIsRefusedWhereGdalWouldMisreadIt) {
    const CPLErrorHandlerPusher quiet(CPLQuietErrorHandler);
    const auto through_vrt = [&](const std::string& name, const std::string& text) {
        write_file(folder / name, text);
        build_vrt(folder / "outer.vrt", {build_vrt(folder / "inner.vrt", {folder / name})});
        return load("outer.vrt");
    };
    expect_heights(must(through_vrt("a.asc", esri_grid(stairs_text("nan")))), stairs_with_void);
    expect_heights(must(through_vrt("a.xyz", table_of("", "{x} {y} {z}\n"))), stairs);
    EXPECT_THAT(error_of(through_vrt("a.asc", esri_grid(stairs_text(), {3, 3}))), HasSubstr("more values"));
    EXPECT_THAT(error_of(through_vrt("a.asc", esri_grid(stairs_text("*")))), HasSubstr("GDAL misreads"));
    EXPECT_THAT(error_of(through_vrt("a.csv", table_of("x,y,id,elevation\n", "{x},{y},{id},{z}\n"))),
                HasSubstr("GDAL misreads"));
}

// It reaches the table reader and both kinds of grid. Run under sanitizers, it finds more than failed checks.
TEST_F(TextGrid, ThatIsMutatedGivesAMapOrNamesTheFile) {
    const std::vector<std::string> specimens{
        table_of("Title\n\"x\",y,id,z (m)\n", "{x},\"{y}\",{id},{z}\r\n", "NA"),
        with_commas(table_of("# x y z\n", "{x} {y} {z}\n")),
        esri_grid(stairs_text("*"), {4, 3}, "NODATA_value -9999\n")};
    const std::vector<std::string> splices{",",
                                           ";",
                                           "\t",
                                           " ",
                                           "\"",
                                           "\n",
                                           "\r",
                                           "#",
                                           "-",
                                           "+",
                                           ".",
                                           "9",
                                           "e308",
                                           "e-320",
                                           "nan",
                                           "inf",
                                           "x",
                                           "z",
                                           "\xEF\xBB\xBF",
                                           std::string(1, '\0'),
                                           "99999999999"};
    std::mt19937 random(15);
    int read_count = 0;
    for (int round = 0; round < 600; ++round) {
        std::string text = specimens[round % specimens.size()];
        for (auto edits = 1 + random() % 3; edits > 0; --edits) {
            const std::size_t at = random() % text.size();
            const std::size_t length = random() % 4;
            text.replace(at, length, random() % 4 == 0 ? "" : splices[random() % splices.size()]);
        }
        const Result<Imported> imported = read(round % 3 == 2 ? "fuzzed.asc" : "fuzzed.csv", text);
        if (imported) {
            ++read_count;
            ASSERT_EQ(imported->grid.codes.size(), imported->grid.shape.sample_count()) << text;
        } else {
            // The limits of a world's shape are stated without it.
            ASSERT_THAT(imported.error().message, testing::ContainsRegex("fuzzed|samples|spacing")) << text;
        }
    }
    EXPECT_GT(read_count, 40);
}

}  // namespace
}  // namespace talus::test
