// Files that take the bytes of another for samples. The private file is the test's own.
#include <fmt/core.h>
#include <hdf5.h>

#include "formats/importing.hpp"
#include "talus/load_materials.hpp"

namespace talus::test {
namespace {

std::string raw_band(const std::string& file, const std::string& attributes = "") {
    return fmt::format(
        R"(<VRTRasterBand dataType="Byte" subClass="VRTRawRasterBand"><SourceFilename {}>{}</SourceFilename></VRTRasterBand>)",
        attributes, file);
}

std::string sourced_band(const std::string& file, const std::string& in_band = "",
                         const std::string& in_source = "") {
    return fmt::format(R"(<VRTRasterBand dataType="Byte">{}<SimpleSource>
        <SourceFilename relativeToVRT="1">{}</SourceFilename>{}</SimpleSource></VRTRasterBand>)",
                       in_band, file, in_source);
}

std::string vrt_with(const std::string& bands) {
    return R"(<VRTDataset rasterXSize="7" rasterYSize="5">)" + bands + "</VRTDataset>";
}

double small_ramp(int x, int z) {
    return 1 + x + 7 * z;
}

class RawBand : public Importing {
protected:
    RawBand() {
        create_directories(folder / "maps/data");
        create_directories(folder / "maps-private");
        for (const auto& path : {secret, folder / "maps/data/own.bin"})
            write_file(path, raw_bytes<std::uint8_t>({7, 5}, small_ramp));
        write_map(folder / "maps/plain.tif", {.type = GDT_Byte});
        write_file(folder / "maps/reach.vrt", vrt_with(raw_band(secret.string())));
    }

    Result<Imported> load_text(const std::string& text) const {
        write_file(folder / "maps/dem.tif", text);
        return load("maps/dem.tif");
    }

    std::filesystem::path secret = folder / "maps-private/key";
    testing::Matcher<std::string> is_refused = HasSubstr("outside its own folder");
};

/// Adds a grid of 7 x 5 bytes, with whatever storage `describe` sets. Only one of its own is filled.
void add_hdf5_grid(hid_t file, const std::function<void(hid_t storage, hid_t space)>& describe = {}) {
    const std::array<hsize_t, 2> size{5, 7};
    const hid_t space = H5Screate_simple(2, size.data(), nullptr);
    const hid_t storage = H5Pcreate(H5P_DATASET_CREATE);
    if (describe) describe(storage, space);
    const hid_t grid = H5Dcreate2(file, "z", H5T_NATIVE_UINT8, space, H5P_DEFAULT, storage, H5P_DEFAULT);
    EXPECT_GE(grid, 0);
    const std::string samples = raw_bytes<std::uint8_t>({7, 5}, small_ramp);
    if (!describe) H5Dwrite(grid, H5T_NATIVE_UINT8, H5S_ALL, H5S_ALL, H5P_DEFAULT, samples.data());
    for (const hid_t id : {grid, storage, space}) H5Idec_ref(id);
}

TEST_F(RawBand, HasNoLikeInAnHdf5File) {
    const auto write_hdf5 = [&](const std::string& name, const std::function<void(hid_t)>& fill) {
        const hid_t file = H5Fcreate((folder / name).c_str(), H5F_ACC_TRUNC, H5P_DEFAULT, H5P_DEFAULT);
        fill(file);
        H5Fclose(file);
        write_packed("/vsizip/" + (folder / (name + ".zip/a.h5")).string(), read_file(folder / name));
    };
    write_hdf5("own.h5", [](hid_t file) { add_hdf5_grid(file); });
    for (const char* name : {"own.h5", "own.h5.zip"})
        expect_heights(must(load(name, {.height_range = HeightRange{0, 255}})), small_ramp);

    const std::filesystem::path other = folder / "own.h5";
    for (const std::string extension : {".nc", ".h5"}) {
        write_hdf5("stored" + extension, [&](hid_t file) {
            add_hdf5_grid(file,
                          [&](hid_t storage, hid_t) { H5Pset_external(storage, secret.c_str(), 0, 35); });
        });
        write_hdf5("virtual" + extension, [&](hid_t file) {
            add_hdf5_grid(file, [&](hid_t storage, hid_t space) {
                H5Pset_virtual(storage, space, other.c_str(), "z", space);
            });
        });
        write_hdf5("linked" + extension, [&](hid_t file) {
            H5Lcreate_external(other.c_str(), "z", file, "z", H5P_DEFAULT, H5P_DEFAULT);
        });
        for (const std::string& name : {"stored" + extension, "virtual" + extension, "linked" + extension})
            for (const Result<Imported>& imported :
                 {load(name), load(name + ".zip"), load_text(vrt_with(sourced_band("../" + name)))})
                EXPECT_THAT(error_of(imported), HasSubstr("takes data from other files")) << name;
    }
}

TEST_F(RawBand, IsReadWithinItsFolderAndOtherRastersAnywhere) {
    for (const std::string& name : {std::string("data/own.bin"), (folder / "maps/data/own.bin").string()})
        expect_heights(must(load_text(vrt_with(raw_band(name)))), small_ramp);
    EXPECT_THAT(must(open_heightmap({folder / "maps/dem.tif"}))->files(),
                Contains(folder / "maps/data/own.bin"));
    create_symlink(folder / "maps/dem.tif", folder / "link.vrt");
    expect_heights(must(load("link.vrt")), small_ramp);
    write_file(folder / "maps-private/far.vrt", vrt_with(sourced_band("../maps/dem.tif")));
    expect_heights(must(load("maps-private/far.vrt")), small_ramp);
    write_packed("/vsizip/" + (folder / "a.zip/a.vrt").string(), vrt_with(raw_band("a.bin")));
    write_packed("/vsizip/" + (folder / "a.zip/a.bin").string(), read_file(secret));
    expect_heights(must(load("a.zip/a.vrt")), small_ramp);
}

TEST_F(RawBand, IsRefusedOutsideItsFolderByAnyName) {
    create_symlink(secret, folder / "maps/link.bin");
    create_directory_symlink(secret.parent_path(), folder / "maps/door");
    write_packed("/vsizip/" + secret.string() + ".zip/key", read_file(secret));
    write_packed("/vsigzip/" + secret.string() + ".gz", read_file(secret));
    for (const std::string& name : std::vector<std::string>{
             secret.string(), "../maps-private/key", "data/../../maps-private/key", "link.bin", "door/key",
             "door/../maps-private/key", "/vsizip/" + secret.string() + ".zip/key",
             "/vsizip/{" + secret.string() + ".zip}/key", "/vsigzip/" + secret.string() + ".gz"})
        EXPECT_THAT(error_of(load_text(vrt_with(raw_band(name)))), is_refused) << name;
    EXPECT_THAT(error_of(load_text(vrt_with(raw_band(relative(secret).string(), R"(relativeToVRT="0")")))),
                is_refused);
    EXPECT_THAT(error_of(load_text(
                    vrt_with(R"(<vrtrasterband SUBCLASS="vrtrawrasterband" sourcefilename="link.bin"/>)"))),
                is_refused);
    EXPECT_THAT(error_of(load_text("\xEF\xBB\xBF" + vrt_with(raw_band(secret.string())))), is_refused);

    // Neither a link to the VRT nor an archive makes the folder that they lie in its own.
    create_symlink(folder / "maps/reach.vrt", folder / "link.vrt");
    write_packed("/vsizip/" + (folder / "a.zip/a.vrt").string(), vrt_with(raw_band(secret.string())));
    for (const char* name : {"link.vrt", "a.zip"}) EXPECT_THAT(error_of(load(name)), is_refused) << name;
}

TEST_F(RawBand, IsRefusedWhereverItIsHidden) {
    const std::string mask = "<MaskBand>" + raw_band(secret.string()) + "</MaskBand>";
    const auto overview = [](const std::string& name) {
        return R"(<Overview><SourceFilename relativeToVRT="1">)" + name + "</SourceFilename></Overview>";
    };
    for (const std::string& bands :
         {sourced_band("reach.vrt"), sourced_band("plain.tif", mask), sourced_band("plain.tif") + mask,
          sourced_band("plain.tif", overview("reach.vrt")),
          sourced_band("plain.tif") + raw_band(secret.string())})
        EXPECT_THAT(error_of(load_text(vrt_with(bands))), is_refused) << bands;

    const std::string in_line = "<![CDATA[" + vrt_with(raw_band(secret.string())) + "]]>";
    for (const std::string& band : {sourced_band(in_line), sourced_band("plain.tif", overview(in_line))})
        EXPECT_THAT(error_of(load_text(vrt_with(band))), HasSubstr("no local file"));
    const std::string moved =
        R"(<OpenOptions><OOI key="root_path">)" + secret.parent_path().string() + "</OOI></OpenOptions>";
    write_file(folder / "maps/key", read_file(secret));
    write_file(folder / "maps/near.vrt", vrt_with(raw_band("key")));
    EXPECT_THAT(error_of(load_text(vrt_with(sourced_band("near.vrt", "", moved)))), HasSubstr("ROOT_PATH"));

    for (const char* side : {"maps/plain.tif.msk", "maps/plain.tif.ovr", "maps/plain.tif.Ovr"}) {
        copy_file(folder / "maps/reach.vrt", folder / side);
        EXPECT_THAT(error_of(load("maps/plain.tif")), is_refused) << side;
        remove(folder / side);
    }
    EXPECT_THAT(error_of(read_materials({.color_map = folder / "maps/reach.vrt"}, {})), is_refused);
}

TEST_F(RawBand, OfALabelKeepsToItsFolderToo) {
    const auto label = [&](const char* type, const char* file) {
        write_file(folder / "maps/a.ers",
                   fmt::format("DatasetHeader Begin\nDataSetType = {}\nDataFile = \"{}\"\nRasterInfo Begin\n"
                               "CellType = Unsigned8BitInteger\nNrOfLines = 5\nNrOfCellsPerLine = 7\n"
                               "NrOfBands = 1\nRasterInfo End\nDatasetHeader End\n",
                               type, file));
        return load("maps/a.ers");
    };
    expect_heights(must(label("ERStorage", "data/own.bin")), small_ramp);
    EXPECT_THAT(error_of(label("ERStorage", "../maps-private/key")), is_refused);
    EXPECT_THAT(error_of(label("Translated", "reach.vrt")), is_refused);

    const auto ndf_label = [&](const std::string& file) {
        write_file(folder / "maps/a.H1",
                   "NDF_REVISION=2.00;\nPIXEL_FORMAT=BYTE;\nBITS_PER_PIXEL=8;\nPIXELS_PER_LINE=7;\n"
                   "LINES_PER_DATA_FILE=5;\nNUMBER_OF_BANDS_IN_VOLUME=1;\nBAND1_FILENAME=" +
                       file + ";\nEND_OF_HDR;\n");
        return load("maps/a.H1");
    };
    expect_heights(must(ndf_label("data/own.bin")), small_ramp);
    EXPECT_THAT(error_of(ndf_label("../maps-private/key")), is_refused);
}

}  // namespace
}  // namespace talus::test
