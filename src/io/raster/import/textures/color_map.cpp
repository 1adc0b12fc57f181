#include <cpl_string.h>
#include <gdal_alg.h>
#include <gdal_utils.h>
#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "core/failure.hpp"
#include "io/raster/import/files/gdal_messages.hpp"
#include "io/raster/import/files/source_files.hpp"
#include "io/raster/import/formats/height_band.hpp"
#include "io/raster/import/place/placement.hpp"
#include "io/raster/import/textures/texture_file.hpp"

namespace talus {
namespace {

/// For a picture of this size whose corner pixels are centred on the map's corner samples.
GeoTransform transform_over(const Georeference& place, glm::dvec2 cells, glm::ivec2 size_px) {
    const glm::dvec2 step = place.step * cells / glm::dvec2(size_px - 1);
    const glm::dvec2 corner = place.first_sample - step / 2.0;
    return {corner.x, step.x, 0, corner.y, 0, step.y};
}

/// Between a photo's pixels and a map's cells. If either names no coordinate system, they share one.
class PhotoOnMap {
public:
    PhotoOnMap(GDALDatasetH photo, const GeoTransform& transform, const Georeference& place, glm::dvec2 cells,
               const std::string& name)
        : photo_px_(GDALGetRasterXSize(photo), GDALGetRasterYSize(photo)), cells_(cells) {
        const auto* reference = OGRSpatialReference::FromHandle(GDALGetSpatialRef(photo));
        const std::string wkt = reference ? wkt_of(*reference) : "";
        const GeoTransform of_cells{place.first_sample.x, place.step.x, 0, place.first_sample.y, 0,
                                    place.step.y};
        transformer_.reset(GDALCreateGenImgProjTransformer3(wkt.c_str(), transform.data(),
                                                            place.crs_wkt.c_str(), of_cells.data()));
        if (!transformer_)
            fail("'{}' cannot be brought into the map's coordinate system ({}); check it with gdalinfo", name,
                 last_gdal_message());
    }

    /// The photo's pixels to a cell, along each of the map's axes, where the two meet. Nothing if they do
    /// not.
    std::optional<glm::dvec2> pixels_per_cell() const {
        // Either may be far smaller than the other, so points of both are tried.
        constexpr int steps = 32;
        for (int index = 0; index < (steps + 1) * (steps + 1); ++index) {
            const glm::dvec2 fraction =
                glm::dvec2(glm::ivec2(index % (steps + 1), index / (steps + 1))) / double{steps};
            for (const glm::dvec2 cell :
                 {fraction * cells_, convert(glm::mix(glm::dvec2(0.5), photo_px_ - 0.5, fraction), false)}) {
                const glm::dvec2 pixel = convert(cell, true);
                if (!is_within(cell, cells_) || !is_within(pixel, photo_px_)) continue;
                const glm::dvec2 density(glm::distance(pixel, convert(cell + glm::dvec2(1, 0), true)),
                                         glm::distance(pixel, convert(cell + glm::dvec2(0, 1), true)));
                if (std::isfinite(density.x + density.y)) return density;
            }
        }
        return std::nullopt;
    }

private:
    static bool is_within(glm::dvec2 point, glm::dvec2 size) {
        return point.x >= 0 && point.y >= 0 && point.x <= size.x && point.y <= size.y;
    }

    /// NaN beyond a projection's reach.
    glm::dvec2 convert(glm::dvec2 point, bool to_photo) const {
        double z = 0;
        int succeeded = 0;
        GDALGenImgProjTransform(transformer_.get(), to_photo ? 1 : 0, 1, &point.x, &point.y, &z, &succeeded);
        return succeeded != 0 ? point : glm::dvec2(std::nan(""));
    }

    glm::dvec2 photo_px_;
    glm::dvec2 cells_;
    std::unique_ptr<void, decltype(&GDALDestroyGenImgProjTransformer)> transformer_{
        nullptr, GDALDestroyGenImgProjTransformer};
};

/// A view of the photo with no palette and no bands but its colours and alpha.
GdalDataset colors_of(GDALDatasetH photo, const std::string& name) {
    CPLStringList words(CSLTokenizeString("-of VRT"));
    if (GDALGetRasterColorTable(GDALGetRasterBand(photo, 1))) {
        words.Assign(CSLTokenizeString("-of VRT -expand rgba -a_nodata none"));
    } else {
        for (const int band : texture_bands(photo, TextureUse::color, name))
            words.AddString("-b").AddString(std::to_string(band).c_str());
    }
    const std::unique_ptr<GDALTranslateOptions, decltype(&GDALTranslateOptionsFree)> options(
        GDALTranslateOptionsNew(words.List(), nullptr), GDALTranslateOptionsFree);
    GdalDataset view(GDALTranslate("", photo, options.get(), nullptr));
    if (!view) fail_damaged(name);
    return view;
}

Bitmap8 warped(GDALDatasetH photo, const SourceFile& file, const std::string& crs_wkt, GeoTransform transform,
               glm::ivec2 size_px, ReadLog log) {
    const GdalMessages messages;
    const std::string& name = file.name;
    const GdalDataset colors = colors_of(photo, name);
    GDALDatasetH source = colors.get();
    GDALRasterBandH first = GDALGetRasterBand(photo, 1);
    const bool has_palette = GDALGetRasterColorTable(first) != nullptr;
    const int band_count = GDALGetRasterCount(source) < 3 ? 2 : 4;
    const GdalDataset target(GDALCreate(GDALGetDriverByName("MEM"), "", size_px.x, size_px.y, band_count,
                                        has_palette ? GDT_Byte : GDALGetRasterDataType(first), nullptr));
    if (!target) throw std::bad_alloc();
    GDALSetGeoTransform(target.get(), transform.data());
    if (!crs_wkt.empty()) GDALSetProjection(target.get(), crs_wkt.c_str());
    GDALSetRasterColorInterpretation(GDALGetRasterBand(target.get(), band_count), GCI_AlphaBand);
    const std::vector<double> tops =
        has_palette ? std::vector{255.0} : top_values_of(photo, TextureUse::color, file, log);
    GDALSetMetadataItem(GDALGetRasterBand(target.get(), 1), "NBITS",
                        std::to_string(std::ilogb(tops.front() + 1)).c_str(), "IMAGE_STRUCTURE");
    if (!has_palette && is_white_zero(photo))
        GDALSetMetadataItem(target.get(), "MINISWHITE", "YES", "IMAGE_STRUCTURE");

    // A pixel is no-data only if all its bands are: a deep shadow has no red.
    CPLStringList words(
        CSLTokenizeString(fmt::format("-r bilinear -dstalpha -novshift -wo UNIFIED_SRC_NODATA=YES -wo "
                                      "SRC_ALPHA_MAX={} -wo DST_ALPHA_MAX={}",
                                      tops.back(), tops.front())
                              .c_str()));
    const std::unique_ptr<GDALWarpAppOptions, decltype(&GDALWarpAppOptionsFree)> options(
        GDALWarpAppOptionsNew(words.List(), nullptr), GDALWarpAppOptionsFree);
    if (!GDALWarp(nullptr, target.get(), 1, &source, options.get(), nullptr)) fail_damaged(name);
    messages.finish(file.name, log.notes);
    return decode_bitmap(texture_rows(target.get(), TextureUse::color, {.name = name}, log));
}

}  // namespace

Bitmap8 read_color_map(const std::filesystem::path& path, const MapFrame& map, ReadLog log) {
    const SourceFile file = find_texture(path, log);
    const GdalDataset photo = file.extension == ".exr" ? nullptr : open_texture(file, log);
    const std::optional<GeoTransform> transform = photo ? transform_of(photo.get()) : std::nullopt;
    if (!transform || !map.georeference) {
        log.notes.push_back(
            fmt::format("stretching the colour map '{}' over the whole map, as {} has no georeference",
                        file.name, transform ? "the terrain" : "it"));
        return read_bitmap(path, TextureUse::color, log);
    }
    if (gdal_swaps_samples_of(file.gdal_path))
        fail("'{}' is an interlaced PNG that GDAL misreads; save it without interlacing", file.name);

    const Georeference& place = *map.georeference;
    const glm::dvec2 cells(map.shape.width - 1, map.shape.height - 1);
    const auto density = PhotoOnMap(photo.get(), *transform, place, cells, file.name).pixels_per_cell();
    if (!density)
        fail("'{}' lies wholly outside the map; compare its place in gdalinfo with the map's in 'talus info'",
             file.name);
    const glm::dvec2 wanted_px = glm::round(*density * cells) + 1.0;
    const glm::ivec2 size_px = glm::clamp(wanted_px, 2.0, double{max_bitmap_side_px});
    if (std::max(wanted_px.x, wanted_px.y) > max_bitmap_side_px)
        log.notes.push_back(fmt::format(
            "the colour map '{}' would take {:.0f}x{:.0f} pixels over the whole map; keeping {}x{}",
            file.name, wanted_px.x, wanted_px.y, size_px.x, size_px.y));
    return warped(photo.get(), file, place.crs_wkt, transform_over(place, cells, size_px), size_px, log);
}

}  // namespace talus
