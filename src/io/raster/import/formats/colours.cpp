#include "io/raster/import/formats/colours.hpp"

#include <algorithm>

#include "core/failure.hpp"

namespace talus {
namespace {

/// Of the full range. Dithering and lossy compression tint a grey this much.
constexpr double grey_tolerance = 2.0 / 255;

}  // namespace

std::optional<Colours> Colours::of(GDALDatasetH dataset, std::optional<ColourEncoding> encoding,
                                   RasterFacts& facts) {
    GDALRasterBandH band = GDALGetRasterBand(dataset, 1);
    const bool has_bytes = GDALGetRasterDataType(band) == GDT_Byte;
    // On wider samples, a palette only says how to display the heights.
    GDALColorTableH table = has_bytes ? GDALGetRasterColorTable(band) : nullptr;
    const bool has_three_bands = GDALGetRasterCount(dataset) >= 3 &&
                                 (encoding || GDALGetRasterColorInterpretation(band) == GCI_RedBand);
    if (encoding && !table && !(has_three_bands && has_bytes))
        fail("'{}' is no 8-bit colour picture; leave --encoding out", facts.name);
    if (!table && !has_three_bands) return std::nullopt;

    Colours colours;
    if (table) {
        colours.palette_.resize(256);
        for (int index = 0; index < std::min(GDALGetColorEntryCount(table), 256); ++index) {
            const GDALColorEntry entry = *GDALGetColorEntry(table, index);
            if (facts.no_data != index && (!encoding || entry.c4 != 0)) colours.palette_[index] = entry;
        }
        facts.type = {.bits = 8};
        facts.no_data.reset();
    }
    if (encoding) {
        facts.type = {.bits = 24};
        facts.scale = encoding == ColourEncoding::terrain_rgb ? HeightScale{-10'000, 0.1}
                                                              : HeightScale{-32'768, 1.0 / 256};
        facts.unit = "m";
        facts.no_data = 0;  // Black, which is no height on land in either encoding.
    }
    facts.has_colours = true;
    colours.name_ = facts.name;
    colours.is_encoded_ = encoding.has_value();
    colours.grey_tolerance_ = grey_tolerance * facts.type.range().second;
    return colours;
}

void Colours::decode(std::span<const double> bands, std::span<double> values) const {
    const std::size_t count = values.size();
    for (std::size_t i = 0; i < count; ++i) {
        if (palette_.empty()) {
            values[i] = value_of(bands[i], bands[count + i], bands[2 * count + i]);
        } else {
            const auto entry =
                std::isnan(bands[i]) ? std::nullopt : palette_.at(static_cast<std::size_t>(bands[i]));
            values[i] = entry ? value_of(entry->c1, entry->c2, entry->c3) : std::nan("");
        }
    }
}

double Colours::value_of(double red, double green, double blue) const {
    if (is_encoded_) return red * 65'536 + green * 256 + blue;
    if (std::abs(red - green) > grey_tolerance_ || std::abs(blue - green) > grey_tolerance_)
        fail(
            "'{}' is a colour picture; if its colours encode heights, give --encoding terrain-rgb or "
            "terrarium, or else save the heights as one grey channel",
            name_);
    return green;
}

}  // namespace talus
