#include "io/raster/import/textures/texture_file.hpp"

#include <algorithm>
#include <cmath>

#include "core/failure.hpp"

namespace talus {
namespace {

/// Filters and lossy compression overshoot a little.
constexpr double overshoot = 0.02;

void check_texture_size(const TextureRows& rows) {
    if (std::max(rows.size_px.x, rows.size_px.y) > max_bitmap_side_px)
        fail("'{}' is {}x{} pixels; scale it down to at most {} a side", rows.name, rows.size_px.x,
             rows.size_px.y, max_bitmap_side_px);
}

template <class Visit>
void visit_values(const TextureRows& rows, Visit visit) {
    std::vector<float> values(static_cast<std::size_t>(rows.size_px.x) * rows.channels);
    for (int row = 0; row < rows.size_px.y; ++row) {
        rows.read(row, values);
        for (const float value : values) visit(value);
    }
}

/// `fraction_of` gives a value's fraction of the highest code.
template <class Value, class Fraction>
Bitmap<Value> quantised(const TextureRows& rows, Fraction fraction_of) {
    Bitmap<Value> bitmap{rows.size_px, rows.channels};
    bitmap.values.reserve(static_cast<std::size_t>(rows.size_px.x) * rows.size_px.y * rows.channels);
    visit_values(rows, [&](float value) {
        const double fraction = std::isnan(value) ? 0 : std::clamp<double>(fraction_of(value), 0, 1);
        bitmap.values.push_back(static_cast<Value>(std::lrint(fraction * std::numeric_limits<Value>::max())));
    });
    return bitmap;
}

Bitmap16 decode_heights(const TextureRows& rows, std::vector<std::string>& notes) {
    check_texture_size(rows);
    double low = std::numeric_limits<double>::infinity();
    double high = -low;
    if (!rows.is_bounded)
        visit_values(rows, [&](float value) {
            if (!std::isfinite(value)) return;
            low = std::min<double>(low, value);
            high = std::max<double>(high, value);
        });
    if (high <= low || (low >= -overshoot && high <= 1 + overshoot))
        return quantised<std::uint16_t>(rows, std::identity());
    notes.push_back(fmt::format(
        "'{}' has values beyond 0 and 1; taking its lowest for 0 and its highest for 1", rows.name));
    return quantised<std::uint16_t>(rows, [=](float value) { return (value - low) / (high - low); });
}

void log_files(const std::vector<std::string>& gdal_paths, ReadLog log) {
    for (const std::filesystem::path& file : disk_files_of(gdal_paths))
        if (std::ranges::find(log.files, file) == log.files.end()) log.files.push_back(file);
}

template <class Decode>
auto decode_file(const std::filesystem::path& path, TextureUse use, ReadLog log, Decode decode) {
    const SourceFile file = find_texture(path, log);
    if (file.extension == ".exr") return decode(exr_texture_rows(file, use));
    const GdalDataset dataset = open_texture(file, log);
    const GdalMessages messages;
    auto bitmap = decode(texture_rows(dataset.get(), use, file, log));
    messages.finish(file.name, log.notes);
    return bitmap;
}

}  // namespace

SourceFile find_texture(const std::filesystem::path& path, ReadLog log) {
    register_gdal_drivers();
    std::vector<std::string> ignored;
    const std::vector<SourceFile> files = find_source_files(path, ignored);
    if (files.size() > 1)
        fail("'{}' holds several pictures; name one, as in '{}'", path.string(), files.front().name);
    log_files({files.front().gdal_path}, log);
    return files.front();
}

GdalDataset open_texture(const SourceFile& file, ReadLog log) {
    const GdalMessages messages;
    LocalDataset opened = open_local_dataset(file.gdal_path);
    GdalDataset dataset = std::move(opened.dataset);
    if (!dataset && CPLGetLastErrorType() >= CE_Warning) fail_damaged(file.name);
    if (!dataset || GDALGetRasterCount(dataset.get()) == 0)
        fail("'{}' is no picture that GDAL knows, or its start is corrupt; save it as a PNG, JPEG or TIFF",
             file.name);
    messages.finish(file.name, log.notes);
    log_files(opened.files, log);
    return dataset;
}

Bitmap8 decode_bitmap(const TextureRows& rows) {
    check_texture_size(rows);
    return quantised<std::uint8_t>(rows, [&](float value) {
        // Far beyond an overshoot, so it has another scale, and would come out all white.
        if (value > 2)
            fail("'{}' holds a value of {:g}; scale it to run from 0 to 1, or save it in 8 or 16 bits",
                 rows.name, value);
        return value;
    });
}

Bitmap8 read_bitmap(const std::filesystem::path& path, TextureUse use, ReadLog log) {
    return decode_file(path, use, log, decode_bitmap);
}

Bitmap16 read_height_bitmap(const std::filesystem::path& path, ReadLog log) {
    return decode_file(path, TextureUse::height, log,
                       [&](const TextureRows& rows) { return decode_heights(rows, log.notes); });
}

Bitmap16 read_vector_bitmap(const std::filesystem::path& path, ReadLog log) {
    return decode_file(path, TextureUse::values, log, [](const TextureRows& rows) {
        check_texture_size(rows);
        return quantised<std::uint16_t>(rows, [&](float value) {
            if (value < -overshoot || value > 1 + overshoot)
                fail("'{}' holds a value of {:g}; scale it to run from 0 to 1, with 0.5 for no movement",
                     rows.name, value);
            return value;
        });
    });
}

}  // namespace talus
