#include <cpl_string.h>
#include <gdal_vrt.h>

#include "core/failure.hpp"
#include "io/raster/import/files/gdal_messages.hpp"
#include "io/raster/import/formats/gdal_raster.hpp"
#include "io/raster/import/formats/open_map.hpp"
#include "io/raster/import/formats/raw_layout.hpp"

namespace talus {
namespace {

GdalDataset raw_dataset(const SourceFile& file, const RawLayout& layout, ByteOrder order) {
    value_or_fail(validate(GridShape{layout.size.x, layout.size.y}));
    const GdalMessages messages;
    GdalDataset dataset(VRTCreate(layout.size.x, layout.size.y));
    CPLStringList options;
    options.SetNameValue("subclass", "VRTRawRasterBand");
    options.SetNameValue("SourceFilename", file.gdal_path.c_str());
    options.SetNameValue("ByteOrder", order == ByteOrder::little ? "LSB" : "MSB");
    if (GDALAddBand(dataset.get(), raw_format(layout.type).type, options.List()) != CE_None)
        fail_damaged(file.name);
    return dataset;
}

}  // namespace

bool has_raw_extension(const SourceFile& file) {
    return file.extension == ".raw" || file.extension == ".r8" || file.extension == ".r16" ||
           file.extension == ".r32";
}

std::unique_ptr<Raster> open_raw(const SourceFile& file, const ImportSettings& settings) {
    if (settings.encoding) fail("'{}' is no colour picture; leave --encoding out", file.name);
    const ByteOrder order = settings.byte_order.value_or(ByteOrder::little);
    const RawLayout layout = find_raw_layout(file, settings);
    auto raster = std::make_unique<GdalRaster>(file, LocalDataset{raw_dataset(file, layout, order)});

    const bool has_order = layout.type != RawType::uint8;
    std::string assumed;
    if (!settings.raw_size) assumed += fmt::format(" --raw-size {}x{}", layout.size.x, layout.size.y);
    if (!settings.raw_type) assumed += fmt::format(" --raw-type {}", raw_format(layout.type).name);
    if (!settings.byte_order && has_order) assumed += " --byte-order little";
    if (!assumed.empty())
        raster->add_note(
            fmt::format("'{}' has no header; assuming{}{}", file.name, assumed,
                        settings.flip_rows ? "" : ", and north first (--flip-rows changes that)"));
    if (const auto warning = has_order ? check_byte_order(file, layout.type, order) : std::nullopt)
        raster->add_note(*warning);
    return raster;
}

}  // namespace talus
