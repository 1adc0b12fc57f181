#include "io/raster/import/formats/raw_layout.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include "core/failure.hpp"
#include "io/raster/import/files/gdal_messages.hpp"

namespace talus {
namespace {

/// Terrain's roughness is well below this, and that of noise is over 2.
constexpr double max_terrain_roughness = 0.6;
constexpr double clearly_smoother = 1.5;
constexpr double far_smoother = 3;
/// Stripes from east to west look smoother at any narrower width. Terrain bends both ways.
constexpr double max_bend_ratio = 4;
/// Fewer samples that differ from their neighbours tell nothing.
constexpr int min_bent_samples = 16;
/// The longest side of a layout that is tried, over its shortest.
constexpr int max_raw_aspect = 16;
constexpr std::size_t max_excerpt_count = 32;
/// Integers that are read as floats are mostly smaller than this, or larger than any height.
constexpr double least_float_height = 1e-12;
constexpr double max_odd_float_fraction = 0.1;

std::vector<RawType> possible_types(const SourceFile& file, const ImportSettings& settings) {
    if (settings.raw_type) return {*settings.raw_type};
    if (file.extension == ".r8") return {RawType::uint8};
    if (file.extension == ".r16") return {RawType::uint16};
    if (file.extension == ".r32") return {RawType::float32};
    return {RawType::uint16, RawType::uint8, RawType::float32};
}

/// Those that fit the file's length. There are two where it is both a square of bytes and one of floats.
std::vector<RawLayout> fitting_layouts(const SourceFile& file, const ImportSettings& settings) {
    const std::vector<RawType> types = possible_types(file, settings);
    const std::uint64_t size_bytes = vsi_size_bytes(file.gdal_path);
    std::vector<RawLayout> layouts;
    for (const RawType type : types) {
        const int bytes = raw_format(type).bytes;
        const auto side = static_cast<int>(std::lround(std::sqrt(static_cast<double>(size_bytes) / bytes)));
        const glm::ivec2 size = settings.raw_size.value_or(glm::ivec2(side));
        if (std::cmp_equal(std::int64_t{size.x} * size.y * bytes, size_bytes))
            layouts.push_back({type, size});
    }
    if (!layouts.empty()) return layouts;
    const RawFormat usual = raw_format(types.front());
    if (const auto size = settings.raw_size)
        fail(
            "'{}' has {} bytes, but {}x{} samples of {} take {}; correct --raw-size or --raw-type, or copy "
            "the file again if it is cut short",
            file.name, size_bytes, size->x, size->y, usual.name,
            std::int64_t{size->x} * size->y * usual.bytes);
    fail(
        "'{}' has {} bytes, which is no square of {} samples; give --raw-size WxH, or copy the file again if "
        "it is cut short",
        file.name, size_bytes, usual.name);
}

/// Runs of bytes from all over a file. Each has three thirds: the middle one is judged, and the outer ones
/// hold the rows above and below it.
struct RawExcerpts {
    std::size_t file_bytes = 0;
    std::size_t third_bytes = 0;
    std::string bytes;
};

RawExcerpts read_excerpts(const SourceFile& file) {
    RawExcerpts excerpts;
    excerpts.file_bytes = vsi_size_bytes(file.gdal_path);
    // In words of four bytes, so that every type's samples stay whole.
    const std::size_t words = excerpts.file_bytes / 4;
    const std::size_t third =
        std::min(static_cast<std::size_t>(std::sqrt(words * max_raw_aspect)), words / 4);
    if (third == 0) return excerpts;
    excerpts.third_bytes = 4 * third;
    const std::size_t count = std::min(max_excerpt_count, words / third - 2);
    const std::size_t run_bytes = 3 * excerpts.third_bytes;
    excerpts.bytes.resize(count * run_bytes);
    const VsiFile input(VSIFOpenL(file.gdal_path.c_str(), "rb"));
    for (std::size_t i = 0; i < count; ++i)
        if (!input || VSIFSeekL(input.get(), 4 * (i * (words - 3 * third) / (count - 1)), SEEK_SET) != 0 ||
            VSIFReadL(&excerpts.bytes[i * run_bytes], 1, run_bytes, input.get()) != run_bytes)
            fail_damaged(file.name);
    return excerpts;
}

/// Empty for floats that are no heights. Floats that mark voids become 0.
std::vector<double> excerpt_values(std::string bytes, RawType type, bool is_swapped) {
    const RawFormat format = raw_format(type);
    std::vector<double> values(bytes.size() / format.bytes);
    const auto count = static_cast<int>(values.size());
    if (is_swapped && format.bytes > 1) GDALSwapWords(bytes.data(), format.bytes, count, format.bytes);
    GDALCopyWords(bytes.data(), format.type, format.bytes, values.data(), GDT_Float64, sizeof(double), count);
    if (type != RawType::float32) return values;
    double odd = 0;
    double sound = 0;
    for (double& value : values) {
        const double size = std::abs(value);
        if (size >= least_float_height && size <= max_height_m) {
            ++sound;
        } else {
            if (size > 0 && size < 0.999 * std::numeric_limits<float>::max()) ++odd;
            value = 0;
        }
    }
    if (odd > max_odd_float_fraction * (odd + sound)) values.clear();
    return values;
}

/// The mean second difference of samples that lie `step` apart, over their mean deviation, so that neither
/// their scale nor a tilt counts.
class Bends {
public:
    Bends(const RawExcerpts& excerpts, RawType type, ByteOrder order)
        : third_(excerpts.third_bytes / raw_format(type).bytes),
          values_(excerpt_values(excerpts.bytes, type, order == ByteOrder::big)) {
        if (sum_of([&](std::size_t i) { return bend_at(i, 1) > 0 ? 1 : 0; }) < min_bent_samples) return;
        const double mean =
            sum_of([&](std::size_t i) { return values_[i]; }) * 3 / static_cast<double>(values_.size());
        deviation_ = sum_of([&](std::size_t i) { return std::abs(values_[i] - mean); });
    }

    bool are_heights() const { return !values_.empty(); }
    /// False for samples that are too flat to tell anything.
    bool are_known() const { return deviation_ > 0; }
    std::size_t max_step() const { return third_; }
    double at(std::size_t step) const {
        return sum_of([&](std::size_t i) { return bend_at(i, step); }) / deviation_;
    }

private:
    template <class Term>
    double sum_of(const Term& term) const {
        double sum = 0;
        for (std::size_t start = third_; start < values_.size(); start += 3 * third_)
            for (std::size_t i = start; i < start + third_; ++i) sum += term(i);
        return sum;
    }

    double bend_at(std::size_t i, std::size_t step) const {
        return std::abs(values_[i - step] - 2 * values_[i] + values_[i + step]);
    }

    std::size_t third_;
    std::vector<double> values_;
    double deviation_ = 0;
};

/// How a file looks under one layout.
struct RawReading {
    RawLayout layout;
    double row_bend = std::numeric_limits<double>::infinity();
    double column_bend = std::numeric_limits<double>::infinity();

    double roughness() const { return std::max(row_bend, column_bend); }
    bool is_plausible() const { return roughness() < max_terrain_roughness; }

    bool beats(const RawReading& other) const {
        if (!is_plausible()) return false;
        if (layout.type != other.layout.type) return roughness() * clearly_smoother < other.roughness();
        return column_bend * clearly_smoother < other.column_bend && column_bend < max_bend_ratio * row_bend;
    }
};

/// The smoothest first. Each type is read in the byte order that suits it, which is checked later.
std::vector<RawReading> survey_layouts(const SourceFile& file, const std::vector<RawType>& types) {
    const RawExcerpts excerpts = read_excerpts(file);
    std::vector<RawReading> all;
    for (const RawType type : types) {
        if (excerpts.bytes.empty() || excerpts.file_bytes % raw_format(type).bytes != 0) continue;
        const Bends little(excerpts, type, ByteOrder::little);
        const Bends big(excerpts, type, ByteOrder::big);
        const Bends& bends =
            big.are_known() && (!little.are_known() || big.at(1) < little.at(1)) ? big : little;
        if (!bends.are_known()) continue;
        // Every oblong and square that the file's length allows.
        const std::size_t count = excerpts.file_bytes / raw_format(type).bytes;
        for (std::size_t width = 2; width <= bends.max_step(); ++width) {
            const std::size_t height = count / width;
            if (width * height == count &&
                std::max(width, height) <= max_raw_aspect * std::min(width, height))
                all.push_back({{type, {width, height}}, bends.at(1), bends.at(width)});
        }
    }
    std::ranges::sort(all, {},
                      [](const RawReading& reading) { return reading.row_bend + reading.column_bend; });
    return all;
}

/// For a length that fits both a square of bytes and one of floats.
bool is_clearly_best(const RawReading& square, const std::vector<RawReading>& readings) {
    return square.is_plausible() && std::ranges::all_of(readings, [&](const RawReading& other) {
               // Smooth bytes are as smooth when they are read in twos or fours, but wider samples are not as
               // bytes.
               if (other.layout.type == square.layout.type || square.layout.type == RawType::uint8)
                   return !other.beats(square);
               return square.beats(other);
           });
}

}  // namespace

RawFormat raw_format(RawType type) {
    constexpr auto formats = std::to_array<RawFormat>({{"uint8", GDT_Byte, 1},
                                                       {"uint16", GDT_UInt16, 2},
                                                       {"int16", GDT_Int16, 2},
                                                       {"float32", GDT_Float32, 4}});
    return formats.at(static_cast<std::size_t>(type));
}

RawLayout find_raw_layout(const SourceFile& file, const ImportSettings& settings) {
    const std::vector<RawLayout> fitting = fitting_layouts(file, settings);
    if (settings.raw_size) return fitting.front();
    value_or_fail(validate(GridShape{fitting.back().size.x, fitting.back().size.y}));

    const std::vector<RawReading> readings = survey_layouts(file, possible_types(file, settings));
    for (const RawLayout& layout : fitting) {
        const auto square = std::ranges::find_if(readings, [&](const RawReading& reading) {
            return reading.layout.type == layout.type && reading.layout.size == layout.size;
        });
        if (fitting.size() > 1) {
            if (square != readings.end() && is_clearly_best(*square, readings)) return layout;
        } else if (square == readings.end() || std::ranges::none_of(readings, [&](const RawReading& other) {
                       return other.beats(*square);
                   })) {
            // The only square may well be flat or rough, as a tile at sea or a test pattern is.
            return layout;
        }
    }
    const auto best = std::ranges::find_if(readings, &RawReading::is_plausible);
    if (best == readings.end())
        fail(
            "'{}' has no header, and its samples do not show their layout; give --raw-size WxH and "
            "--raw-type",
            file.name);
    fail(
        "'{}' has no header, and is not clearly a square; give its layout, which may be --raw-size {}x{} "
        "--raw-type {}",
        file.name, best->layout.size.x, best->layout.size.y, raw_format(best->layout.type).name);
}

std::optional<std::string> check_byte_order(const SourceFile& file, RawType type, ByteOrder order) {
    const bool is_little = order == ByteOrder::little;
    const RawExcerpts excerpts = read_excerpts(file);
    const Bends taken(excerpts, type, order);
    const Bends other(excerpts, type, is_little ? ByteOrder::big : ByteOrder::little);
    if (!other.are_known()) return std::nullopt;
    const std::string warning = fmt::format(
        "'{}' is far smoother in the other byte order, so these heights are probably wrong; give "
        "--byte-order {}",
        file.name, is_little ? "big" : "little");
    // Swapped floats are too large for a world, and that refusal would hide the cause.
    if (!taken.are_heights() && other.at(1) < max_terrain_roughness) fail("{}", warning);
    return taken.are_known() && other.at(1) * far_smoother < taken.at(1) ? std::optional(warning)
                                                                         : std::nullopt;
}

}  // namespace talus
