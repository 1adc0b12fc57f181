#include <algorithm>
#include <cmath>
#include <limits>
#include <memory>
#include <string_view>

#include <png.h>

#include "core/failure.hpp"
#include "core/input_file.hpp"
#include "talus/picture_files.hpp"

namespace talus {
namespace {

constexpr std::size_t png_signature_bytes = 8;
constexpr std::uint64_t max_importance_file_bytes = std::uint64_t{1} << 30;

/// libpng's simplified reader always converts to sRGB, which would turn 128 into 186 in a file marked as
/// linear.
void drop_gamma_chunks(std::vector<std::byte>& file) {
    constexpr std::size_t frame_bytes = 12;  // A chunk's length, type and checksum.
    for (std::size_t at = png_signature_bytes; at + frame_bytes <= file.size();) {
        const std::size_t size = frame_bytes + png_get_uint_32(reinterpret_cast<png_const_bytep>(&file[at]));
        const std::string_view type(reinterpret_cast<const char*>(&file[at + 4]), 4);
        if (type == "IDAT" || size > file.size() - at) return;
        // Renamed, it fails its checksum, and an optional chunk that does so is skipped.
        if (type == "gAMA" || type == "cHRM" || type == "iCCP" || type == "sRGB")
            file[at + 5] = std::byte{'x'};
        at += size;
    }
}

[[noreturn]] void fail_reading(const png_image& image, const InputFile& file) {
    fail("cannot read the importance map '{}': {}; save it again as a PNG", file.name(), image.message);
}

/// At the file's own depth, where libpng converts nothing. From 16 bits to 8, some of its releases mix up the
/// rows of an interlaced file.
template <class Sample>
std::vector<std::uint8_t> read_greys(png_image& image, const InputFile& file) {
    constexpr bool is_deep = sizeof(Sample) == 2;
    constexpr float white = std::numeric_limits<Sample>::max();
    constexpr float mid_grey = 128;
    image.format = is_deep ? PNG_FORMAT_LINEAR_Y_ALPHA : PNG_FORMAT_GA;
    std::vector<std::uint8_t> greys(std::size_t{image.width} * image.height);
    std::vector<Sample> pixels(2 * greys.size());
    if (png_image_finish_read(&image, nullptr, pixels.data(), 0, nullptr) == 0) fail_reading(image, file);
    for (std::size_t i = 0; i < greys.size(); ++i) {
        const float alpha = pixels[2 * i + 1] / white;
        // libpng has multiplied 16-bit samples by their alpha already.
        const float paint = 255 * (pixels[2 * i] / white) * (is_deep ? 1 : alpha);
        greys[i] = static_cast<std::uint8_t>(std::lround(paint + mid_grey * (1 - alpha)));
    }
    return greys;
}

}  // namespace

Result<ImportanceMap> read_importance_map(const std::filesystem::path& path) {
    return guarded([&] {
        const InputFile file(path);
        if (file.size_bytes() > max_importance_file_bytes)
            fail("the importance map '{}' is over 1 GB; scale it down", file.name());
        std::vector<std::byte> bytes = file.read(0, file.size_bytes());
        drop_gamma_chunks(bytes);

        png_image image{.version = PNG_IMAGE_VERSION};
        const std::unique_ptr<png_image, decltype(&png_image_free)> reading(&image, png_image_free);
        if (png_image_begin_read_from_memory(&image, bytes.data(), bytes.size()) == 0)
            fail_reading(image, file);
        if (std::max(image.width, image.height) > max_importance_side_px)
            fail("the importance map '{}' is {}x{}; scale it down to at most {} pixels a side", file.name(),
                 image.width, image.height, max_importance_side_px);
        const bool is_deep = (image.format & PNG_FORMAT_FLAG_LINEAR) != 0;
        return ImportanceMap{
            {image.width, image.height},
            is_deep ? read_greys<std::uint16_t>(image, file) : read_greys<std::uint8_t>(image, file)};
    });
}

}  // namespace talus
