#include "io/raster/import/raw_raster.hpp"

#include <algorithm>

#include <cpl_string.h>
#include <gdal_vrt.h>

#include "core/failure.hpp"
#include "io/raster/import/gdal_messages.hpp"
#include "io/raster/import/gdal_raster.hpp"
#include "io/raster/import/raw_layout.hpp"

namespace talus {
namespace {

/// By this factor, the other byte order must be smoother to draw a warning.
constexpr double far_smoother = 3;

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

class RawRaster final : public GdalRaster {
public:
    RawRaster(const SourceFile& file, const RawLayout& layout, ByteOrder order)
        : GdalRaster(file, LocalDataset{raw_dataset(file, layout, order)}) {}

    void add_note(std::string note) { facts_.notes.push_back(std::move(note)); }
};

struct Texture {
    /// The mean difference of neighbours over that of distant samples, so that scale does not count.
    double roughness = 0;
    double wild_share = 0;  ///< Of the samples that no map has, because they are huge.
};

/// From a few rows all over the map.
Texture texture_of(Raster& raster) {
    const glm::ivec2 size = raster.facts().size;
    std::vector<double> values;
    double near = 0;
    double wild = 0;
    for (int z = 0; z < size.y; z += size.y / 32 + 1) {
        values.resize(values.size() + size.x);
        const std::span row = std::span(values).last(size.x);
        raster.read({0, z}, {size.x, 1}, row);
        for (double& value : row) {
            wild += std::abs(value) > max_height_m ? 1 : 0;
            value = std::isnan(value) ? 0 : std::clamp(value, -max_height_m, max_height_m);
        }
        for (int x = 1; x < size.x; ++x) near += std::abs(row[x] - row[x - 1]);
    }
    const std::size_t stride = values.size() / 3 + size.x / 3;
    double far = 0;
    for (std::size_t i = 0; i < values.size(); ++i)
        far += std::abs(values[i] - values[(i + stride) % values.size()]);
    return {far > 0 ? near / far : 0, wild / static_cast<double>(values.size())};
}

void check_byte_order(const SourceFile& file, const RawLayout& layout, ByteOrder order, RawRaster& raster) {
    const bool is_little = order == ByteOrder::little;
    RawRaster swapped(file, layout, is_little ? ByteOrder::big : ByteOrder::little);
    const Texture taken = texture_of(raster);
    const Texture other = texture_of(swapped);
    if (other.roughness * far_smoother >= taken.roughness || other.wild_share > taken.wild_share) return;
    const std::string warning = fmt::format(
        "'{}' is far smoother in the other byte order, so these heights are probably wrong; give "
        "--byte-order {}",
        file.name, is_little ? "big" : "little");
    // Swapped floats are too large for a world, and that refusal would hide the cause.
    if (taken.wild_share > other.wild_share) fail("{}", warning);
    raster.add_note(warning);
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
    auto raster = std::make_unique<RawRaster>(file, layout, order);

    const bool has_order = layout.type != RawType::uint8;
    std::string assumed;
    if (!settings.raw_size) assumed += fmt::format(" --raw-size {}x{}", layout.size.x, layout.size.y);
    if (!settings.raw_type) assumed += fmt::format(" --raw-type {}", raw_format(layout.type).name);
    if (!settings.byte_order && has_order) assumed += " --byte-order little";
    if (!assumed.empty())
        raster->add_note(
            fmt::format("'{}' has no header; assuming{}{}", file.name, assumed,
                        settings.flip_rows ? "" : ", and north first (--flip-rows changes that)"));
    if (has_order) check_byte_order(file, layout, order, *raster);
    return raster;
}

}  // namespace talus
