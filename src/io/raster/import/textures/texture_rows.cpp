// The rows of a picture, from GDAL.
#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <optional>

#include <glm/vec4.hpp>

#include "core/failure.hpp"
#include "io/raster/import/files/gdal_messages.hpp"
#include "io/raster/import/files/source_files.hpp"
#include "io/raster/import/formats/height_band.hpp"
#include "io/raster/import/textures/texture_file.hpp"

namespace talus {
namespace {

/// Turns rows of indices into rows of their colours.
TextureRows through_palette(TextureRows rows, GDALColorTableH table, TextureUse use) {
    std::vector<glm::vec4> colors;
    for (int index = 0; index < GDALGetColorEntryCount(table); ++index) {
        const GDALColorEntry& entry = *GDALGetColorEntry(table, index);
        colors.push_back(glm::vec4(entry.c1, entry.c2, entry.c3, entry.c4) / 255.0f);
    }
    const bool has_alpha = std::ranges::any_of(colors, [](glm::vec4 color) { return color.a < 1; });
    const int color_channels = has_alpha ? 4 : 3;
    rows.channels = use == TextureUse::height ? 1 : color_channels;
    rows.read = [colors, read = rows.read, channels = rows.channels](int row, std::span<float> values) {
        std::vector<float> indices(values.size() / channels);
        read(row, indices);
        for (std::size_t x = 0; x < indices.size(); ++x) {
            const bool is_listed = indices[x] >= 0 && indices[x] < static_cast<float>(colors.size());
            const glm::vec4 color = is_listed ? colors[static_cast<std::size_t>(indices[x])] : glm::vec4(0);
            for (int channel = 0; channel < channels; ++channel)
                values[x * channels + channel] = color[channel];
        }
    };
    return rows;
}

/// Nothing for bands that may as well have all 16.
std::optional<int> bits_in_use(GDALDatasetH dataset, std::span<const int> bands) {
    // A texture may be dark enough for 14 bits all over, but no photo of a landscape is.
    const int most_bits = GDALGetSpatialRef(dataset) ? 14 : 12;
    const GdalMessages quiet;
    double brightest = 0;
    // A few samples settle it for most pictures.
    for (const int is_rough : {TRUE, FALSE}) {
        for (const int band : bands) {
            std::array<double, 2> range{};
            GDALComputeRasterMinMax(GDALGetRasterBand(dataset, band), is_rough, range.data());
            brightest = std::max(brightest, range[1]);
            if (brightest >= std::exp2(most_bits)) return std::nullopt;
        }
    }
    int bits = 8;
    while (brightest >= std::exp2(bits)) bits += 2;
    return brightest > 0 ? std::optional(bits) : std::nullopt;
}

}  // namespace

std::vector<int> texture_bands(GDALDatasetH dataset, TextureUse use, const std::string& name) {
    const int count = GDALGetRasterCount(dataset);
    const auto find = [&](GDALColorInterp meaning) {
        for (int number = 1; number <= count; ++number)
            if (GDALGetRasterColorInterpretation(GDALGetRasterBand(dataset, number)) == meaning)
                return number;
        return 0;
    };
    if (use == TextureUse::height) return {1};
    if (use == TextureUse::values && count > 4)
        fail("'{}' has {} bands; pick up to four with 'gdal_translate -b'", name, count);
    std::vector<int> bands{find(GCI_RedBand), find(GCI_GreenBand), find(GCI_BlueBand)};
    if (std::ranges::count(bands, 0) > 0) bands = count < 3 ? std::vector{1} : std::vector{1, 2, 3};
    // An aerial photo's fourth band is often infrared.
    const int last = use == TextureUse::color ? find(GCI_AlphaBand) : count;
    if (last != 0 && std::ranges::count(bands, last) == 0) bands.push_back(last);
    return bands;
}

std::vector<double> top_values_of(GDALDatasetH dataset, TextureUse use, const SourceFile& file, ReadLog log) {
    const std::vector<int> bands = texture_bands(dataset, use, file.name);
    GDALRasterBandH first = GDALGetRasterBand(dataset, 1);
    std::vector<double> tops(bands.size(), sample_type_of(first).range().second);
    if (use != TextureUse::color || GDALGetDataTypeSizeBits(GDALGetRasterDataType(first)) != 16 ||
        GDALGetMetadataItem(first, "NBITS", "IMAGE_STRUCTURE") || is_white_zero(dataset) ||
        gdal_swaps_samples_of(file.gdal_path))
        return tops;

    const std::size_t color_count = bands.size() < 3 ? 1 : 3;
    if (const auto bits = bits_in_use(dataset, std::span(bands).first(color_count))) {
        std::fill_n(tops.begin(), color_count, std::exp2(*bits) - 1);
        log.notes.push_back(
            fmt::format("'{}' uses only {} of its 16 bits; taking {} for white", file.name, *bits, tops[0]));
    }
    if (bands.size() > color_count)
        if (const auto bits = bits_in_use(dataset, std::span(bands).last(1)))
            tops.back() = std::exp2(*bits) - 1;
    return tops;
}

TextureRows texture_rows(GDALDatasetH dataset, TextureUse use, const SourceFile& file, ReadLog log) {
    GDALRasterBandH first = GDALGetRasterBand(dataset, 1);
    GDALColorTableH palette = GDALGetRasterColorTable(first);
    std::vector<int> bands = palette ? std::vector{1} : texture_bands(dataset, use, file.name);
    const auto channels = static_cast<int>(bands.size());
    const glm::ivec2 size(GDALGetRasterXSize(dataset), GDALGetRasterYSize(dataset));
    const std::vector<double> tops = palette ? std::vector{1.0} : top_values_of(dataset, use, file, log);
    const bool is_inverted = palette == nullptr && is_white_zero(dataset);
    const bool is_swapped = !file.gdal_path.empty() && gdal_swaps_samples_of(file.gdal_path);
    const auto read = [=, name = file.name](int row, std::span<float> values) mutable {
        constexpr int value_bytes = sizeof(float);
        if (GDALDatasetRasterIO(dataset, GF_Read, 0, row, size.x, 1, values.data(), size.x, 1, GDT_Float32,
                                channels, bands.data(), channels * value_bytes, 0, value_bytes) != CE_None)
            fail_damaged(name);
        if (is_swapped)
            for (float& value : values) value = std::rotl(static_cast<std::uint16_t>(value), 8);
        for (std::size_t pixel = 0; pixel < values.size(); pixel += channels) {
            for (int channel = 0; channel < channels; ++channel)
                values[pixel + channel] /= static_cast<float>(tops[channel]);
            if (is_inverted) values[pixel] = 1 - values[pixel];
        }
    };
    const TextureRows rows{file.name, size, channels, GDALDataTypeIsSigned(GDALGetRasterDataType(first)) == 0,
                           read};
    return palette ? through_palette(rows, palette, use) : rows;
}

}  // namespace talus
