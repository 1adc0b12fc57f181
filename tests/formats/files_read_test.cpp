// The lists of files that were read, by which the tool knows what no output may replace.
#include <set>

#include "formats/importing.hpp"
#include "talus/load_materials.hpp"

namespace talus::test {
namespace {

class FilesRead : public Importing {
protected:
    using Names = std::set<std::string>;

    Names names_of(const std::vector<std::filesystem::path>& files) const {
        Names names;
        for (const std::filesystem::path& file : files) names.insert(relative(file, folder.path()).string());
        return names;
    }

    Names read_by(const std::vector<std::string>& names) const {
        std::vector<std::filesystem::path> paths;
        paths.reserve(names.size());
        for (const std::string& name : names) paths.push_back(folder / name);
        return names_of(must(open_heightmap(paths))->files());
    }
};

TEST_F(FilesRead, IncludeSideFiles) {
    write_map(folder / "a.tif", {.options = {"PROFILE=BASELINE"}});
    write_file(folder / "b.tfw", "30\n0\n0\n-30\n400015\n3799985\n");
    write_map(folder / "b.tif", grey_picture(GDT_Int16, knolls));
    write_map(folder / "b.tif.msk", {.type = GDT_Byte, .adjust_band = [](GDALRasterBandH band) {
                                         GDALSetMetadataItem(GDALGetBandDataset(band),
                                                             "INTERNAL_MASK_FLAGS_1", "2", nullptr);
                                     }});
    write_map(folder / "c.bil", {}, "EHdr");
    write_map(folder / "d.asc", {}, "AAIGrid");
    write_packed("/vsigzip/" + (folder / "d.asc.gz").string(), read_file(folder / "d.asc"));
    write_map(folder / "e.zarr", {}, "Zarr");
    EXPECT_EQ(read_by({"a.tif"}), (Names{"a.tif", "a.tif.aux.xml"}));
    EXPECT_EQ(read_by({"b.tif"}), (Names{"b.tif", "b.tfw", "b.tif.msk"}));
    EXPECT_THAT(read_by({"c.bil"}), testing::IsSupersetOf({"c.bil", "c.hdr", "c.prj"}));
    EXPECT_EQ(read_by({"d.asc.gz"}), (Names{"d.asc.gz", "d.prj"}));
    EXPECT_THAT(read_by({"e.zarr"}), Contains("e.zarr/e/0.0"));
}

TEST_F(FilesRead, IncludeEveryTileAndMemberAndTheArchivesBehindThem) {
    write_map(folder / "a.asc", {}, "AAIGrid");
    write_map(folder / "b.tif", {.transform = {{400'210, 30, 0, 3'800'000, 0, -30}}});
    const std::string packed = "/vsizip/" + (folder / "b.zip/in/b.tif").string();
    write_packed(packed, read_file(folder / "b.tif"));
    build_vrt(folder / "outer.vrt", {build_vrt(folder / "inner.vrt", {folder / "a.asc"})});
    build_vrt(folder / "packed.vrt", {packed});
    EXPECT_EQ(read_by({"outer.vrt"}), (Names{"outer.vrt", "inner.vrt", "a.asc", "a.prj"}));
    EXPECT_EQ(read_by({"packed.vrt"}), (Names{"packed.vrt", "b.zip"}));
    EXPECT_EQ(read_by({"b.zip/in/b.tif"}), (Names{"b.zip"}));
    EXPECT_EQ(read_by({"b.zip", "a.asc"}), (Names{"b.zip", "a.asc", "a.prj"}));
    for (const char* name : {"t_x0_y0.r16", "t_x1_y0.r16"})
        write_file(folder / name, raw_bytes<std::uint16_t>({16, 16}, knolls));
    EXPECT_EQ(read_by({"t_x0_y0.r16", "t_x1_y0.r16"}), (Names{"t_x0_y0.r16", "t_x1_y0.r16"}));
}

TEST_F(FilesRead, IncludeThoseOfTexturesAndColourMaps) {
    write_map(folder / "photo.png", {.type = GDT_Byte});
    write_map(folder / "rock.tif", {.type = GDT_Byte});
    build_vrt(folder / "rock.vrt", {folder / "rock.tif"});
    write_packed("/vsizip/" + (folder / "bumps.zip/a.tif").string(), read_file(folder / "rock.tif"));
    SceneMaterials materials{.color_map = folder / "photo.png"};
    SceneLayer& layer = materials.layers.emplace_back();
    layer.albedo = folder / "rock.vrt";
    layer.height = folder / "bumps.zip";
    const MapFrame map{{7, 5, {30, 30}}, Georeference{"", {400'015, 3'799'985}, {30, -30}}};
    EXPECT_EQ(names_of(must(load_materials(materials, map)).files),
              (Names{"photo.png", "photo.png.aux.xml", "rock.vrt", "rock.tif", "bumps.zip"}));
}

}  // namespace
}  // namespace talus::test
