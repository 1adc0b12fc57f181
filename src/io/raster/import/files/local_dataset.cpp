#include "io/raster/import/files/local_dataset.hpp"

#include <algorithm>
#include <filesystem>
#include <limits>
#include <map>
#include <mutex>
#include <tuple>
#include <utility>

#include <cpl_string.h>

#include "core/failure.hpp"
#include "io/raster/import/files/gdal_messages.hpp"
#include "io/raster/import/files/hdf5_contents.hpp"
#include "io/raster/import/files/source_files.hpp"
#include "io/raster/import/files/vrt.hpp"
#include "io/raster/import/formats/ascii_grid.hpp"
#include "io/raster/import/formats/height_band.hpp"
#include "io/raster/import/heights/height_coding.hpp"

namespace talus {
namespace {

constexpr int max_nesting = 32;
constexpr std::size_t max_vrt_pieces = std::size_t{1} << 20;

/// Services, and catalogues or recipes whose sources cannot be checked as a VRT's are.
bool leads_elsewhere(std::string_view format) {
    constexpr auto formats = std::to_array<std::string_view>(
        {"DAAS",   "DERIVED",   "DIMAP",    "ECRGTOC",         "EEDAI",         "GDALG",  "GeoRaster", "GTI",
         "HDF4",   "HDF4Image", "HTTP",     "KMLSUPEROVERLAY", "MAP",           "MEM",    "MRF",       "NGW",
         "OGCAPI", "PDF",       "PLMOSAIC", "PLSCENES",        "PostGISRaster", "PRF",    "RPFTOC",    "RS2",
         "SAFE",   "SENTINEL2", "STACIT",   "STACTA",          "TIL",           "TileDB", "TSX",       "WCS",
         "WMS",    "WMTS"});
    return std::ranges::find(formats, format) != formats.end();
}

/// A file that no driver is sure of may yet be opened by one.
bool may_be_hdf5(std::string_view format) {
    constexpr auto formats = std::to_array<std::string_view>(
        {"", "BAG", "HDF5", "HDF5Image", "KEA", "netCDF", "S102", "S104", "S111"});
    return std::ranges::find(formats, format) != formats.end();
}

/// False for a URL, a connection string, inline XML, and every virtual file system but those of archives.
bool is_local(std::string_view path) {
    for (std::size_t before = 0; std::exchange(before, path.size()) != path.size();)
        for (const std::string_view prefix : {"/vsizip/", "/vsitar/", "/vsigzip/", "{"})
            if (path.starts_with(prefix)) path.remove_prefix(prefix.size());
    const bool has_scheme = path.find(':') < path.find('/');
    return !has_scheme && !path.starts_with("/vsi") && !path.starts_with("vsi") && !path.starts_with('<') &&
           path.find("<VRTDataset") == std::string_view::npos;
}

bool is_vrt(const std::string& path) {
    const std::array<const char*, 2> only{"VRT"};
    return GDALIdentifyDriverEx(path.c_str(), GDAL_OF_RASTER, only.data(), nullptr) != nullptr;
}

[[noreturn]] void fail_outside_folder(const std::string& owner, const std::string& file) {
    fail(
        "'{}' takes the raw bytes of '{}', which lies outside its own folder and could be any private file; "
        "if you trust it, put both in one folder",
        owner, file);
}

GdalDataset open_as_netcdf(const std::string& path) {
    // These would break out of the quotes, and so name a file that has not been checked.
    const bool can_be_quoted = path.find('"') == std::string::npos && !path.ends_with('\\');
    const std::array<const char*, 2> only{"netCDF"};
    GdalDataset dataset(can_be_quoted ? GDALOpenEx(netcdf_name_of(path).c_str(), GDAL_OF_RASTER, only.data(),
                                                   nullptr, nullptr)
                                      : nullptr);
    if (!dataset)
        fail(
            "'{}' is a netCDF-4 file that GDAL cannot open as one; unpack it if it is packed, and end its "
            "name in .nc",
            path);
    return dataset;
}

/// What a VRT needs to know of a member.
struct MemberFacts {
    glm::ivec2 size{std::numeric_limits<int>::max()};  ///< Stays so for a file of several grids.
    std::vector<SampleRect> coverage;
    std::vector<TextMember> texts;  ///< Itself, or those among its own members.
    std::optional<bool> holds_depths;
};

/// Opens a file after all that it names.
class LocalOpener {
public:
    LocalOpener() {
        for (int index = 0; index < GDALGetDriverCount(); ++index)
            if (const char* name = GDALGetDriverShortName(GDALGetDriver(index)); !leads_elsewhere(name))
                drivers_.AddString(name);
    }

    LocalDataset open_outermost(const std::string& path) {
        MemberFacts facts;
        GdalDataset dataset = open(path, 0, facts);
        // gdalbuildvrt drops the unit, and a VRT that was written by hand may convert it.
        if (dataset && !other_unit_.empty() && height_unit_of(dataset.get()).empty())
            fail(
                "'{0}' gives no unit for its heights, but '{1}' is in {2}; add <UnitType>{2}</UnitType> to "
                "its band, or give the files themselves",
                path, source_in_other_unit_, other_unit_);
        return {std::move(dataset), std::move(files_), std::move(facts.coverage), std::move(facts.texts),
                facts.holds_depths.value_or(false)};
    }

private:
    using Role = VrtSource::Role;

    GdalDataset open(const std::string& path, int depth, MemberFacts& facts) {
        if (depth > max_nesting)
            fail("'{}' lies under more than {} VRTs; make one VRT of the files themselves", path,
                 max_nesting);
        const std::string format = format_of(path);
        if (leads_elsewhere(format))
            fail(
                "'{}' is a {} file, which can lead to other files or servers; save its heights with "
                "gdal_translate",
                path, format);
        const Hdf5Contents hdf5 = may_be_hdf5(format) ? inspect_hdf5(path) : Hdf5Contents();
        // GDAL goes by the extension, and as plain HDF5 a netCDF grid loses its place and lies upside down.
        const bool is_misnamed_netcdf = depth == 0 && hdf5.is_netcdf && format.starts_with("HDF5");
        files_.push_back(path);
        const std::vector<VrtSource> sources = format == "VRT" ? vrt_sources(path) : std::vector<VrtSource>();
        for (const VrtSource& source : sources) check_source(path, source, depth);
        for (const char* extension : {".ovr", ".OVR", ".msk", ".MSK"})
            if (vsi_file_exists(path + extension))
                check_source(path, {path + extension, Role::optional}, depth);

        // As integers, which GDAL picks for a text with no decimal point, a "nan" would be read as 0.
        const std::array<const char*, 2> options{is_ascii_grid(format) ? "@DATATYPE=Float64" : nullptr};
        CPLErrorReset();
        GdalDataset dataset = is_misnamed_netcdf
                                  ? open_as_netcdf(path)
                                  : GdalDataset(GDALOpenEx(path.c_str(), GDAL_OF_RASTER | GDAL_OF_READONLY,
                                                           drivers_.List(), options.data(), nullptr));
        if (!dataset) return dataset;
        check_side_files(path, dataset.get(), depth);
        if (GDALGetRasterCount(dataset.get()) == 0) return dataset;
        facts.size = {GDALGetRasterXSize(dataset.get()), GDALGetRasterYSize(dataset.get())};
        facts.holds_depths = holds_depths(dataset.get());
        if (depth > 0 && (is_ascii_grid(format) || format == "XYZ"))
            facts.texts = {{path, {{0, 0}, facts.size}}};
        for (const VrtSource& source : sources)
            if (source.role == Role::piece) add_piece(path, source, facts);
        return dataset;
    }

    /// Those that only the open dataset can name. None of their samples has been read yet.
    void check_side_files(const std::string& path, GDALDatasetH dataset, int depth) {
        if (const char* overview = GDALGetMetadataItem(dataset, "OVERVIEW_FILE", "OVERVIEWS")) {
            constexpr std::string_view beside = ":::BASE:::";
            std::string name = overview;
            if (name.starts_with(beside))
                name.replace(0, beside.size(), CPLGetPath(path.c_str()) + std::string("/"));
            check_source(path, {name, Role::optional}, depth);
        }
        // A label, such as an .ers, names the file whose bytes are the samples, as a VRT's raw band does.
        const bool may_be_label = format_of(dataset) != "VRT";
        const CPLStringList listed(GDALGetFileList(dataset));
        for (int index = 0; index < listed.size(); ++index) {
            const std::string file = listed[index];
            if (file == path) continue;
            if (may_be_label && may_be_raw_bytes(file) && !is_named_in_folder_of(path, file))
                fail_outside_folder(path, file);
            if (!members_.contains(key_of(file)) && is_vrt(file))
                check_source(path, {file, Role::optional}, depth);
            files_.push_back(file);
        }
    }

    /// Overviews may lie elsewhere, as may GDAL's own notes. An Arc/Info grid lists its folder.
    bool may_be_raw_bytes(const std::string& file) const {
        const auto member = members_.find(key_of(file));
        std::error_code ignored;
        return (member == members_.end() || member->second.size == MemberFacts().size) &&
               !file.ends_with(".aux.xml") && !std::filesystem::is_directory(file, ignored);
    }

    void check_source(const std::string& owner, const VrtSource& source, int depth) {
        const std::string& path = source.gdal_path;
        if (!is_local(path))
            fail("'{}' needs '{}', which is no local file; download it, and name the copy", owner, path);
        const bool is_new = source.role == Role::raw_bytes || !members_.contains(key_of(path));
        if (!is_new) return;
        if (!vsi_file_exists(path)) {
            if (source.role == Role::optional) return;
            fail("'{}' needs '{}', which is missing; put it back, or make the VRT again without it", owner,
                 path);
        }
        if (source.role == Role::raw_bytes) {
            if (!is_in_folder_of(owner, path)) fail_outside_folder(owner, path);
            files_.push_back(path);
            return;
        }
        // If it cannot be opened, reading it will say so.
        const std::string unit = height_unit_of(open(path, depth + 1, members_[key_of(path)]).get());
        if (source.role == Role::optional) return;
        if (gdal_swaps_samples_of(path))
            fail("'{}' needs '{}', an interlaced PNG that GDAL misreads; save that without interlacing",
                 owner, path);
        if (metres_per_unit(unit).value_or(1) != 1)
            std::tie(source_in_other_unit_, other_unit_) = std::tie(path, unit);
    }

    void add_piece(const std::string& vrt, const VrtSource& source, MemberFacts& facts) {
        // A copy, since a VRT may name itself.
        MemberFacts piece = members_[key_of(source.gdal_path)];
        if (!source.is_first_band) piece = {.size = piece.size};
        if (source.transformer_xml.empty()) {
            if (piece.coverage.empty()) piece.coverage = {{{0, 0}, piece.size}};
            for (const SampleRect& part : piece.coverage)
                if (const auto rect = pasted(source, part, facts.size)) facts.coverage.push_back(*rect);
            for (const TextMember& text : piece.texts)
                if (const auto rect = pasted(source, text.rect, facts.size))
                    facts.texts.push_back({text.gdal_path, *rect});
        } else {
            if (!piece.coverage.empty())
                facts.coverage = warped_coverage(source.transformer_xml, piece.coverage, facts.size);
            for (const TextMember& text : piece.texts)
                facts.texts.push_back({text.gdal_path, {{0, 0}, facts.size}});
        }
        if (std::max(facts.coverage.size(), facts.texts.size()) > max_vrt_pieces)
            fail("'{}' joins more than {} pieces; merge some first", vrt, max_vrt_pieces);
        // gdalbuildvrt keeps the coordinate system, but not what a band says to the contrary.
        if (piece.holds_depths && !source.is_rescaled) facts.holds_depths = piece.holds_depths;
    }

    /// The same for all ways to one name. A link has side files of its own, so it is not followed.
    static std::string key_of(const std::filesystem::path& path) {
        std::error_code error;
        const std::filesystem::path folder = canonical(path.parent_path(), error);
        return (error ? path : folder / path.filename()).string();
    }

    CPLStringList drivers_;
    std::map<std::string, MemberFacts> members_;
    std::vector<std::string> files_;
    std::string source_in_other_unit_;
    std::string other_unit_;
};

}  // namespace

void CloseDataset::operator()(GDALDatasetH dataset) const {
    const GdalMessages quiet;
    GDALClose(dataset);
}

void register_gdal_drivers() {
    static std::once_flag registered;
    std::call_once(registered, GDALAllRegister);
}

std::string format_of(const std::string& gdal_path) {
    GDALDriverH driver = GDALIdentifyDriverEx(gdal_path.c_str(), GDAL_OF_RASTER, nullptr, nullptr);
    return driver ? GDALGetDriverShortName(driver) : "";
}

std::string format_of(GDALDatasetH dataset) {
    return GDALGetDriverShortName(GDALGetDatasetDriver(dataset));
}

std::string netcdf_name_of(const std::string& gdal_path) {
    return fmt::format("NETCDF:\"{}\"", gdal_path);
}

LocalDataset open_local_dataset(const std::string& gdal_path) {
    return LocalOpener().open_outermost(gdal_path);
}

}  // namespace talus
