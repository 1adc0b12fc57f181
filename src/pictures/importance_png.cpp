#include <algorithm>
#include <memory>
#include <string_view>

#include <png.h>

#include "base/failure.hpp"
#include "base/input_file.hpp"
#include "talus/picture_files.hpp"

namespace talus {
namespace {

constexpr std::size_t png_signature_bytes = 8;
constexpr std::uint64_t max_importance_file_bytes = std::uint64_t{1} << 30;
constexpr int mid_grey = 128;

/// libpng's simplified reader always converts to sRGB, which would turn 128 into 186 in a file marked as
/// linear.
void drop_gamma_chunks(std::vector<std::byte>& file) {
    constexpr std::size_t frame_bytes = 12;  // A chunk's length, type and checksum.
    for (std::size_t at = png_signature_bytes; at + frame_bytes <= file.size();) {
        const std::size_t size = frame_bytes + png_get_uint_32(reinterpret_cast<png_const_bytep>(&file[at]));
        const std::string_view type(reinterpret_cast<const char*>(&file[at + 4]), 4);
        if (type == "IDAT" || size > file.size() - at) return;
        // Renamed, it fails its checksum, and an optional chunk that does so is skipped.
        if (type == "gAMA" || type == "cHRM" || type == "iCCP") file[at + 5] = std::byte{'x'};
        at += size;
    }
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
        const auto check = [&](int succeeded) {
            if (succeeded == 0)
                fail("cannot read the importance map '{}': {}; save it again as a PNG", file.name(),
                     image.message);
        };
        check(png_image_begin_read_from_memory(&image, bytes.data(), bytes.size()));
        if (std::max(image.width, image.height) > max_importance_side_px)
            fail("the importance map '{}' is {}x{}; scale it down to at most {} pixels a side", file.name(),
                 image.width, image.height, max_importance_side_px);
        image.format = PNG_FORMAT_GA;
        image.flags |= PNG_IMAGE_FLAG_16BIT_sRGB;  // Or else 16 bits are taken as linear.
        std::vector<std::uint8_t> pixels(PNG_IMAGE_SIZE(image));
        check(png_image_finish_read(&image, nullptr, pixels.data(), 0, nullptr));

        ImportanceMap map{{image.width, image.height}, std::vector<std::uint8_t>(pixels.size() / 2)};
        for (std::size_t i = 0; i < map.values.size(); ++i) {
            const int alpha = pixels[2 * i + 1];
            map.values[i] =
                static_cast<std::uint8_t>((pixels[2 * i] * alpha + mid_grey * (255 - alpha) + 127) / 255);
        }
        return map;
    });
}

}  // namespace talus
