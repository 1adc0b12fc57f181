#include <algorithm>
#include <array>

#include <cpl_conv.h>
#include <gdal_frmts.h>
#include <gdal_priv.h>
#include <glm/common.hpp>

#include "core/failure.hpp"
#include "io/raster/export/picture/picture_writer.hpp"

namespace talus::exports {
namespace {

/// TIFF's tiles are multiples of 16 pixels a side. A thin picture's are mostly padding, unless they are thin
/// too.
glm::ivec2 block_size_for(glm::ivec2 size) {
    return glm::min((size + 15) / 16 * 16, 256);
}

void CPL_STDCALL keep_first_failure(CPLErr severity, CPLErrorNum /*number*/, const char* message) {
    std::string& first = *static_cast<std::string*>(CPLGetErrorHandlerUserData());
    if (severity < CE_Failure || !first.empty()) return;
    first = message;
    std::ranges::replace(first, '\n', ' ');
}

/// Holds one row of blocks, which it writes past GDAL's cache.
class GeoTiffWriter final : public PictureWriter {
public:
    GeoTiffWriter(OutputFile& file, const PictureLayout& layout)
        : layout_(layout),
          type_(layout.coding.is_float() ? GDT_Float32 : GDT_UInt16),
          sample_bytes_(GDALGetDataTypeSizeBytes(type_)),
          block_(block_size_for(layout.size)),
          blocks_across_((layout.size.x + block_.x - 1) / block_.x),
          blocks_(static_cast<std::size_t>(blocks_across_) * layout.channels,
                  std::vector<std::byte>(static_cast<std::size_t>(sample_bytes_) * block_.x * block_.y)) {
        if (file.temporary_path().empty())
            fail("cannot write a GeoTIFF to '{}', which is a device or a pipe; name a file", layout.name);
        GDALRegister_GTiff();
        const std::string width = fmt::format("BLOCKXSIZE={}", block_.x);
        const std::string height = fmt::format("BLOCKYSIZE={}", block_.y);
        const std::array<const char*, 10> options{"TILED=YES",
                                                  width.c_str(),
                                                  height.c_str(),
                                                  "INTERLEAVE=BAND",
                                                  "COMPRESS=DEFLATE",
                                                  "ZLEVEL=2",
                                                  type_ == GDT_Float32 ? "PREDICTOR=3" : "PREDICTOR=2",
                                                  "BIGTIFF=IF_SAFER",
                                                  "NUM_THREADS=ALL_CPUS",
                                                  nullptr};
        dataset_.reset(GetGDALDriverManager()->GetDriverByName("GTiff")->Create(
            absolute(file.temporary_path()).c_str(), layout.size.x, layout.size.y, layout.channels, type_,
            options.data()));
        check(dataset_ != nullptr);
        describe_place();
        describe_bands();
        check(true);
    }

    void write_row(int row, std::span<const float> stored) override {
        const int channels = layout_.channels;
        const bool ends_blocks = (row + 1) % block_.y == 0 || row + 1 == layout_.size.y;
        for (int i = 0; i < std::ssize(blocks_); ++i) {
            const int channel = i / blocks_across_;
            const int x = i % blocks_across_ * block_.x;
            GDALCopyWords(&stored[x * channels + channel], GDT_Float32, channels * int{sizeof(float)},
                          &blocks_[i][row % block_.y * block_.x * sample_bytes_], type_, sample_bytes_,
                          std::min(block_.x, layout_.size.x - x));
            if (!ends_blocks) continue;
            layout_.check_stop();
            check(GDALWriteBlock(GDALGetRasterBand(dataset_.get(), channel + 1), x / block_.x, row / block_.y,
                                 blocks_[i].data()) == CE_None);
        }
    }

    void finish() override {
        dataset_.reset();
        check(true);
    }

private:
    void describe_place() {
        const auto& [wkt, first_sample, step] = layout_.place;
        // GDAL places the outer corner of the first pixel.
        const glm::dvec2 corner = first_sample - step / 2.0;
        std::array transform{corner.x, step.x, 0.0, corner.y, 0.0, step.y};
        GDALSetGeoTransform(dataset_.get(), transform.data());
        if (wkt.empty()) return;
        OGRSpatialReference system;
        if (system.importFromWkt(wkt.c_str()) != OGRERR_NONE)
            fail("GDAL cannot read the world's coordinate system; import it again, or export another format");
        system.SetAxisMappingStrategy(OAMS_TRADITIONAL_GIS_ORDER);
        // The heights are metres upwards now, whatever the source's were.
        OGRAxisOrientation direction = OAO_Up;
        if (system.IsCompound() != 0 && system.GetAxis(nullptr, 2, &direction) != nullptr &&
            (direction == OAO_Down || system.GetTargetLinearUnits("VERT_CS") != 1))
            system.StripVertical();
        dataset_->SetSpatialRef(&system);
    }

    void describe_bands() {
        const SampleCoding& coding = layout_.coding;
        for (int channel = 0; channel < layout_.channels; ++channel) {
            GDALRasterBandH band = GDALGetRasterBand(dataset_.get(), channel + 1);
            GDALSetRasterUnitType(band, layout_.unit);
            if (coding.no_data) GDALSetRasterNoDataValue(band, *coding.no_data);
            if (!coding.is_scaled()) continue;
            GDALSetRasterOffset(band, coding.offset);
            GDALSetRasterScale(band, coding.step);
        }
    }

    void check(bool succeeded) const {
        if (!succeeded || !failure_.empty())
            fail("cannot write '{}': {}; free some space or write somewhere else", layout_.name, failure_);
    }

    const PictureLayout& layout_;
    GDALDataType type_;
    int sample_bytes_;
    glm::ivec2 block_;
    int blocks_across_;
    std::vector<std::vector<std::byte>> blocks_;
    std::string failure_;
    CPLErrorHandlerPusher handler_{keep_first_failure, &failure_};
    // A file beside the temporary one would be left behind.
    CPLConfigOptionSetter no_side_file_{"GDAL_PAM_ENABLED", "NO", false};
    GDALDatasetUniquePtr dataset_;
};

}  // namespace

std::unique_ptr<PictureWriter> geotiff_writer(OutputFile& file, const PictureLayout& layout) {
    return std::make_unique<GeoTiffWriter>(file, layout);
}

}  // namespace talus::exports
