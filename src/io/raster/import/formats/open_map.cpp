#include "io/raster/import/formats/open_map.hpp"

#include <algorithm>

#include "core/failure.hpp"
#include "io/raster/import/formats/gdal_raster.hpp"
#include "io/raster/import/mosaic/mosaic.hpp"
#include "terrain/model/row_passes.hpp"

namespace talus {
namespace {

bool is_headerless(const SourceFile& file, const ImportSettings& settings) {
    if (settings.raw_size || settings.raw_type) return true;
    if (!has_raw_extension(file)) return false;
    // ENVI and Esri keep the header in a file of its own.
    const std::string header = CPLResetExtension(file.gdal_path.c_str(), "hdr");
    return settings.byte_order || !vsi_file_exists(header) || format_of(file.gdal_path).empty();
}

/// GDAL knows only some of the ways in which people write a table.
bool is_table(const SourceFile& file) {
    const bool is_named_so = file.extension == ".xyz" || file.extension == ".csv" || file.extension == ".tsv";
    const std::string format = format_of(is_named_so ? file.gdal_path : path_past_bom(file));
    return format == "XYZ" || (format.empty() && (is_named_so || file.extension == ".txt"));
}

}  // namespace

std::unique_ptr<Raster> open_raster(const SourceFile& file, const ImportSettings& settings) {
    if (is_headerless(file, settings)) return open_raw(file, settings);
    if (settings.byte_order)
        fail("'{}' is no RAW file; leave --byte-order out, or give --raw-type too", file.name);
    if (file.extension == ".exr" || is_table(file)) {
        if (settings.encoding) fail("'{}' is no 8-bit colour picture; leave --encoding out", file.name);
        return file.extension == ".exr" ? open_exr(file) : open_point_grid(file, settings.no_data);
    }
    LocalDataset opened = open_gdal_file(file);
    if (format_of(opened.dataset.get()) == "netCDF") return open_netcdf(file, std::move(opened), settings);
    return std::make_unique<GdalRaster>(file, std::move(opened), settings);
}

std::unique_ptr<Raster> open_map(const std::vector<std::filesystem::path>& paths,
                                 const ImportSettings& settings, const ProgressCallback& progress,
                                 std::vector<std::string>& notes) {
    register_gdal_drivers();
    std::vector<SourceFile> files;
    for (const std::filesystem::path& path : paths) {
        std::ranges::move(find_source_files(path, notes), std::back_inserter(files));
        if (files.size() > max_mosaic_files)
            fail("a mosaic may have up to {} files; merge some first, or give a VRT of them",
                 max_mosaic_files);
    }
    if (files.size() == 1) {
        if (tile_name_of(files.front()))
            notes.push_back(fmt::format(
                "'{}' is named like one tile of a build; give all of them to 'talus bake' to join them",
                files.front().name));
        return open_raster(files.front(), settings);
    }

    std::vector<Piece> pieces;
    for (const SourceFile& file : files) {
        report_progress(progress, Progress::Stage::surveying,
                        static_cast<double>(pieces.size()) / static_cast<double>(files.size()));
        pieces.push_back({file, open_raster(file, settings)->facts()});
    }
    const bool is_tiled_build = std::ranges::all_of(
        pieces, [](const Piece& piece) { return !piece.facts.transform && tile_name_of(piece.file); });
    if (is_tiled_build) {
        arrange_tiled_build(pieces, settings, progress, notes);
    } else {
        arrange_by_place(pieces);
    }
    return join_pieces(std::move(pieces), settings, progress);
}

}  // namespace talus
