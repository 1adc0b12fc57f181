#include "io/raster/import/formats/gdal_raster.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include <cpl_string.h>

#include "core/failure.hpp"
#include "core/text.hpp"
#include "io/raster/import/files/gdal_messages.hpp"
#include "io/raster/import/files/vrt.hpp"
#include "io/raster/import/formats/height_band.hpp"
#include "io/raster/import/formats/open_map.hpp"
#include "io/raster/import/mosaic/mosaic.hpp"
#include "io/raster/import/place/placement.hpp"

namespace talus {

std::string path_past_bom(const SourceFile& file) {
    const bool has_bom =
        vsi_first_bytes(file.gdal_path, utf8_bom.size()) == utf8_bom && file.extension != ".vrt";
    return has_bom ? fmt::format("/vsisubfile/{},{}", utf8_bom.size(), file.gdal_path) : file.gdal_path;
}

LocalDataset open_gdal_file(const SourceFile& file) {
    const GdalMessages messages;
    LocalDataset opened = open_local_dataset(path_past_bom(file));
    if (opened.dataset) {
        messages.finish(file.name, opened.warnings);
        return opened;
    }
    if (CPLGetLastErrorType() >= CE_Warning) fail_damaged(file.name);
    if (file.extension == ".hgt")
        fail(
            "'{}' is cut short, or is not named after its corner as N36W113.hgt is; restore its name, or "
            "give --raw-type int16 --byte-order big",
            file.name);
    if (file.extension == ".las" || file.extension == ".laz")
        fail("'{}' is a cloud of points; make a GeoTIFF of its ground first, with PDAL's writers.gdal",
             file.name);
    fail(
        "'{}' is in no format that GDAL knows, or its start is corrupt; if it has no header, give "
        "--raw-type, and if it is a Talus world, rename it to end in .talus",
        file.name);
}

GdalRaster::GdalRaster(SourceFile file, LocalDataset opened, const ImportSettings& settings)
    : file_(std::move(file)),
      settings_(settings),
      dataset_(std::move(opened.dataset)),
      unchecked_members_(std::move(opened.text_members)) {
    const GdalMessages messages;
    facts_.name = file_.name;
    facts_.gdal_paths = {file_.gdal_path};
    facts_.side_paths = std::move(opened.files);
    facts_.coverage = std::move(opened.coverage);
    facts_.warnings = std::move(opened.warnings);
    if (GDALGetRasterCount(dataset_.get()) == 0) {
        const char* first =
            CSLFetchNameValue(GDALGetMetadata(dataset_.get(), "SUBDATASETS"), "SUBDATASET_1_NAME");
        if (!first) fail("'{}' holds no grid; export the heights again", name());
        fail(
            "'{}' holds several grids, which gdalinfo lists; take out one, as in: gdal_translate {} "
            "heights.tif",
            name(), shell_quoted(first));
    }
    facts_.size = {GDALGetRasterXSize(dataset_.get()), GDALGetRasterYSize(dataset_.get())};
    heights_ = height_band_of(dataset_.get());
    describe_samples();
    describe_place();
    if (opened.holds_depths) {
        facts_.scale = {0 - facts_.scale.offset, -facts_.scale.step};
        facts_.notes.push_back(fmt::format("'{}' holds depths; taking them as heights below zero", name()));
    }
    if (settings.encoding && !facts_.transform) place_web_tile(file_, facts_);
    if (heights_ == band(1) || settings.encoding)
        colours_ = Colours::of(dataset_.get(), settings.encoding, facts_);
    find_mask();
    find_inversion();
    if (is_ascii_grid(format_of(dataset_.get()))) {
        if (text_.emplace(file_, facts_.size).has_void_word()) facts_.no_data.reset();
        facts_.scale.step *= text_->multiplier();
    }

    GDALGetBlockSize(heights_, &facts_.block.x, &facts_.block.y);
    facts_.is_forward_only = has_format("PNG") || has_format("JPEG");
    if (has_format("VRT")) {
        facts_.block = {facts_.size.x, mosaic_block_rows};
        read_gaps_as_nan(dataset_.get(), heights_);
    }
    messages.finish(name(), facts_.warnings);
}

void GdalRaster::describe_samples() {
    if (GDALDataTypeIsComplex(GDALGetRasterDataType(heights_)) != 0)
        fail("'{}' holds complex numbers; save the heights as integers or floats", name());
    // Before 3.7, GDAL has no type for these and reads them as unsigned.
    const char* pixel_type = GDALGetMetadataItem(heights_, "PIXELTYPE", "IMAGE_STRUCTURE");
    has_signed_bytes_ = pixel_type != nullptr && EQUAL(pixel_type, "SIGNEDBYTE");
    has_swapped_bytes_ = has_format("PNG") && gdal_swaps_samples_of(file_.gdal_path);
    facts_.type = sample_type_of(heights_);
    facts_.type.is_signed |= has_signed_bytes_;

    facts_.scale = {GDALGetRasterOffset(heights_, nullptr), GDALGetRasterScale(heights_, nullptr)};
    facts_.unit = height_unit_of(dataset_.get());
    facts_.has_band_unit = !std::string_view(GDALGetRasterUnitType(heights_)).empty();
    int declared = 0;
    if (const double value = GDALGetRasterNoDataValue(heights_, &declared); declared != 0)
        facts_.no_data = value;
    facts_.spans_its_type = has_format("Terragen");
}

void GdalRaster::describe_place() {
    GeoTransform transform{};
    if (GDALGetGeoTransform(dataset_.get(), transform.data()) != CE_None) return;
    if ((has_format("Terragen") || has_format("Leveller")) && transform[5] > 0) {
        // These drivers give the northern row first, and yet a transform that says the opposite.
        transform[3] += transform[5] * facts_.size.y;
        transform[5] = -transform[5];
    }
    // What several drivers say of a file with no place.
    if (transform == GeoTransform{0, 1, 0, 0, 0, 1}) return;
    facts_.transform = transform;
    read_coordinate_system();
}

void GdalRaster::read_coordinate_system() {
    const GdalMessages messages;
    if (const auto* reference = OGRSpatialReference::FromHandle(GDALGetSpatialRef(dataset_.get())))
        take_coordinate_system(*reference, facts_);
    // GDAL looks for a gzip file's under the wrong name, and stumbles over a byte order mark in either file.
    if (facts_.crs_wkt.empty() &&
        (file_.gdal_path.starts_with("/vsigzip/") || is_ascii_grid(format_of(dataset_.get())) ||
         path_past_bom(file_) != file_.gdal_path))
        read_side_files(file_, facts_);
    messages.finish(name(), facts_.warnings);
}

void GdalRaster::find_mask() {
    const int band_count = GDALGetRasterCount(dataset_.get());
    const bool has_alpha =
        band_count > 1 && GDALGetRasterColorInterpretation(band(band_count)) == GCI_AlphaBand;
    if (!colours_ && heights_ == band(1) && band_count > (has_alpha ? 2 : 1))
        facts_.notes.push_back(fmt::format(
            "'{}' has {} bands; taking the first as its heights ('gdal_translate -b' picks another)", name(),
            band_count));

    // A painted picture's alpha does not say that its grey is wrong, so that is no mask.
    if (!settings_.encoding && (has_format("PNG") || !facts_.transform) && has_alpha) return;
    if (has_alpha) {
        mask_ = band(band_count);
    } else if ((GDALGetMaskFlags(heights_) & ~GMF_PER_DATASET) == 0) {
        // A mask that is stored, for the band or for the dataset.
        mask_ = GDALGetMaskBand(heights_);
    }
}

/// GDAL gives an 8-bit TIFF whose white is zero a palette, and leaves a deeper one as it is. In a map whose
/// values are metres, that tag only says how to display them.
void GdalRaster::find_inversion() {
    is_white_zero_ =
        !colours_ && is_white_zero(dataset_.get()) && (settings_.height_range || !facts_.transform);
    if (is_white_zero_ && facts_.no_data) facts_.no_data = facts_.type.range().second - *facts_.no_data;
}

bool GdalRaster::has_format(const char* driver) const {
    return format_of(dataset_.get()) == driver;
}

/// Each takes a pass over its file, so it waits until the rows are read, which can be followed and stopped.
void GdalRaster::check_members_in_rows(int first_row, int end_row) {
    const GdalMessages quiet;
    const auto is_met = [&](const TextMember& text) {
        return text.rect.first.y < end_row && text.rect.end.y > first_row;
    };
    for (const TextMember& text : unchecked_members_)
        if (is_met(text)) check_text_member(name(), text.gdal_path);
    std::erase_if(unchecked_members_, is_met);
}

void GdalRaster::read(glm::ivec2 first, glm::ivec2 size, std::span<double> values) {
    if (!unchecked_members_.empty()) check_members_in_rows(first.y, first.y + size.y);
    const GdalMessages messages;
    const auto read_band = [&](GDALRasterBandH source, std::span<double> target) {
        if (GDALRasterIO(source, GF_Read, first.x, first.y, size.x, size.y, target.data(), size.x, size.y,
                         GDT_Float64, 0, 0) != CE_None)
            fail_damaged(name());
        if (has_swapped_bytes_)
            for (double& value : target) value = std::rotl(static_cast<std::uint16_t>(value), 8);
    };
    if (colours_) {
        scratch_.resize(values.size() * colours_->band_count());
        for (int index = 0; index < colours_->band_count(); ++index)
            read_band(band(index + 1), std::span(scratch_).subspan(index * values.size(), values.size()));
        colours_->decode(scratch_, values);
    } else if (text_) {
        for (std::size_t z = 0; std::cmp_less(z, size.y); ++z)
            std::copy_n(&text_->row(first.y + static_cast<int>(z))[first.x], size.x, &values[z * size.x]);
    } else {
        read_band(heights_, values);
    }
    if (is_white_zero_)
        for (const double white = facts_.type.range().second; double& value : values) value = white - value;
    if (has_signed_bytes_)
        for (double& value : values) value -= value >= 128 ? 256 : 0;
    if (mask_) {
        scratch_.resize(values.size());
        read_band(mask_, scratch_);
        for (std::size_t i = 0; i < values.size(); ++i)
            if (scratch_[i] == 0) values[i] = std::nan("");
    }
    if (!facts_.coverage.empty()) clear_gaps(facts_.coverage, {first, first + size}, values);
    messages.finish(name(), facts_.warnings);
}

void GdalRaster::drop_cached_blocks() {
    const GdalMessages quiet;
    // Band by band: flushing the dataset would make GDAL decode an interlaced PNG again.
    for (int number = 1; number <= GDALGetRasterCount(dataset_.get()); ++number)
        GDALFlushRasterCache(band(number));
    if (mask_) GDALFlushRasterCache(mask_);
}

std::unique_ptr<Raster> GdalRaster::copy_for_thread() const {
    // Several threads can decode a GeoTIFF's tiles or thin strips. One that is a single strip only seems to
    // have thin ones, and like one in an archive is decoded from its start.
    if (!has_format("GTiff") || file_.gdal_path.starts_with("/vsi")) return nullptr;
    const bool has_strips = GDALGetMetadataItem(heights_, "BLOCK_OFFSET_0_1", "TIFF") != nullptr;
    const bool is_divisible = facts_.block.x < facts_.size.x || (has_strips && facts_.block.y <= 8);
    return is_divisible ? std::make_unique<GdalRaster>(file_, open_gdal_file(file_), settings_) : nullptr;
}

}  // namespace talus
