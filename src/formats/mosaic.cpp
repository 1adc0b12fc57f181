#include "formats/mosaic.hpp"

#include <array>
#include <cmath>

#include <cpl_string.h>
#include <gdal_utils.h>
#include <ogr_spatialref.h>
#include <glm/common.hpp>

#include "base/failure.hpp"
#include "formats/gdal_messages.hpp"
#include "formats/height_coding.hpp"

namespace talus {
namespace {

/// In samples. GDAL takes an edge that is within twice this of a whole sample to be on it.
constexpr double lattice_tolerance = 5e-4;

/// What must agree between the files of a mosaic. There may be too many to keep them open.
struct Piece {
    std::string name;
    glm::dvec2 size;
    glm::dvec2 corner;
    glm::dvec2 step;
    OGRSpatialReference reference;
    GDALDataType type;
    std::pair<double, double> values;
    int band_count;
    double scale;
    double offset;
    std::string unit;
    std::string bits;
};

Piece describe_piece(const std::filesystem::path& path) {
    const Raster raster(path);
    const GdalMessages messages;
    const std::string& name = raster.name();
    if (raster.has_format("VRT"))
        fail("'{}' is a mosaic itself; give it alone, or give the files that it names", name);
    if (raster.needs_mending())
        fail(
            "'{}' has signed bytes or is an interlaced PNG, which GDAL misreads in a mosaic; save it as a "
            "GeoTIFF of 16 bits, or without interlacing",
            name);
    std::array<double, 6> transform{};
    if (GDALGetGeoTransform(raster.dataset(), transform.data()) != CE_None)
        fail(
            "'{}' does not say where it lies, so it has no place in a mosaic; give it one with "
            "'gdal_translate -a_ullr'",
            name);
    if (transform[2] != 0 || transform[4] != 0 || transform[1] <= 0 || transform[5] >= 0)
        fail(
            "'{}' is rotated or flipped, and a mosaic needs north-up files; turn it with 'gdalwarp IN "
            "OUT.tif'",
            name);

    const auto* reference = OGRSpatialReference::FromHandle(GDALGetSpatialRef(raster.dataset()));
    const char* bits = GDALGetMetadataItem(raster.band(), "NBITS", "IMAGE_STRUCTURE");
    Piece piece{.name = name,
                .size = {raster.width(), raster.height()},
                .corner = {transform[0], transform[3]},
                .step = {transform[1], transform[5]},
                .reference = reference ? *reference : OGRSpatialReference(),
                .type = GDALGetRasterDataType(raster.band()),
                .values = value_range(raster),
                .band_count = GDALGetRasterCount(raster.dataset()),
                .scale = GDALGetRasterScale(raster.band(), nullptr),
                .offset = GDALGetRasterOffset(raster.band(), nullptr),
                .unit = GDALGetRasterUnitType(raster.band()),
                .bits = bits ? bits : ""};
    messages.check_intact(name);
    return piece;
}

/// False for NaN.
bool is_negligible(glm::dvec2 samples) {
    return std::abs(samples.x) <= lattice_tolerance && std::abs(samples.y) <= lattice_tolerance;
}

/// The column and row of the first piece's lattice at which another starts.
glm::dvec2 place_beside(const Piece& first, const Piece& piece) {
    const auto refuse = [&](const std::string& difference, const char* way_out) {
        fail("'{}' and '{}' do not fit together: {}; {}", first.name, piece.name, difference, way_out);
    };
    const bool neither_has_one = first.reference.IsEmpty() && piece.reference.IsEmpty();
    if (!neither_has_one && first.reference.IsSame(&piece.reference) == 0)
        refuse("their coordinate systems differ", "project one with 'gdalwarp -t_srs'");
    if (piece.type != first.type)
        refuse(fmt::format("their sample types are {} and {}", GDALGetDataTypeName(first.type),
                           GDALGetDataTypeName(piece.type)),
               "convert one with 'gdal_translate -ot'");
    if (piece.values != first.values || piece.band_count != first.band_count)
        refuse("their bit depths or alpha bands differ", "save them alike");
    if (piece.scale != first.scale || piece.offset != first.offset || piece.unit != first.unit)
        refuse("their heights have different scales, offsets or units",
               "convert them with 'gdal_translate -unscale -ot Float32', to one unit");
    if (!is_negligible((piece.step / first.step - 1.0) * piece.size))
        refuse(fmt::format("their resolutions are {:.10g} x {:.10g} and {:.10g} x {:.10g}", first.step.x,
                           -first.step.y, piece.step.x, -piece.step.y),
               "resample one with 'gdalwarp -tr'");

    const glm::dvec2 place = (piece.corner - first.corner) / first.step;
    const glm::dvec2 stray = place - glm::round(place);
    if (!is_negligible(stray))
        refuse(fmt::format("their samples are out of line by {:.3g}, {:.3g} of a cell", stray.x, stray.y),
               "resample both with 'gdalwarp -tap -tr'");
    return glm::round(place);
}

GdalDataset build_vrt(const std::vector<std::filesystem::path>& paths, const Piece& first,
                      std::optional<double> no_data) {
    CPLStringList arguments;
    const auto add = [&](const auto&... words) {
        (arguments.AddString(fmt::format("{}", words).c_str()), ...);
    };
    add("-strict", "-tr", first.step.x, -first.step.y);
    // So that where files overlap, a void in the later one shows the earlier one's height.
    if (no_data) add("-srcnodata", *no_data);
    const std::unique_ptr<GDALBuildVRTOptions, decltype(&GDALBuildVRTOptionsFree)> options(
        GDALBuildVRTOptionsNew(arguments.List(), nullptr), GDALBuildVRTOptionsFree);

    CPLStringList names;
    for (const std::filesystem::path& path : paths) names.AddString(absolute(path).string().c_str());
    GdalDataset vrt(options ? GDALBuildVRT("", names.size(), nullptr, names.List(), options.get(), nullptr)
                            : nullptr);
    if (!vrt) fail("the files make no mosaic ({}); convert them alike with gdalwarp", last_gdal_message());

    GDALRasterBandH band = GDALGetRasterBand(vrt.get(), 1);
    // Each file's own value is a gap by now. The first file's could be a height in another.
    GDALDeleteRasterNoDataValue(band);
    GDALSetRasterScale(band, first.scale);
    GDALSetRasterOffset(band, first.offset);
    GDALSetRasterUnitType(band, first.unit.c_str());
    if (!first.bits.empty()) GDALSetMetadataItem(band, "NBITS", first.bits.c_str(), "IMAGE_STRUCTURE");
    return vrt;
}

}  // namespace

Raster open_mosaic(const std::vector<std::filesystem::path>& paths, std::optional<double> no_data) {
    const Piece first = describe_piece(paths.front());
    glm::dvec2 low(0);
    glm::dvec2 high = first.size;
    for (const std::filesystem::path& path : std::span(paths).subspan(1)) {
        const Piece piece = describe_piece(path);
        const glm::dvec2 place = place_beside(first, piece);
        low = glm::min(low, place);
        high = glm::max(high, place + piece.size);
        if (const glm::dvec2 size = high - low; std::max(size.x, size.y) > max_side_samples)
            fail(
                "with '{}' the mosaic spans {:.0f}x{:.0f} samples, beyond the limits of {} a side; leave out "
                "files that lie far from the rest",
                piece.name, size.x, size.y, max_side_samples);
    }
    return {fmt::format("{} and {} more", first.name, paths.size() - 1), build_vrt(paths, first, no_data)};
}

}  // namespace talus
