#include <algorithm>

#include <png.h>

#include "core/failure.hpp"
#include "talus/file_mark.hpp"
#include "talus/picture_files.hpp"

namespace talus {
namespace {

/// `what` names the values, for a message.
void encode_png(OutputFile& file, glm::ivec2 size_px, png_uint_32 format,
                std::span<const std::uint8_t> values, const char* what) {
    png_image image{.version = PNG_IMAGE_VERSION,
                    .width = static_cast<png_uint_32>(size_px.x),
                    .height = static_cast<png_uint_32>(size_px.y),
                    .format = format,
                    .flags = PNG_IMAGE_FLAG_FAST};
    if (std::min(size_px.x, size_px.y) < 1 ||
        values.size() != std::size_t{PNG_IMAGE_SAMPLE_CHANNELS(format)} * image.width * image.height)
        fail("the picture has no {} of its size to write", what);
    std::vector<std::byte> bytes(PNG_IMAGE_PNG_SIZE_MAX(image));
    png_alloc_size_t size = bytes.size();
    if (png_image_write_to_memory(&image, bytes.data(), &size, 0, values.data(), 0, nullptr) == 0)
        fail("cannot encode a PNG: {}", image.message);
    value_or_fail(file.write(std::span(bytes).first(size)));
    value_or_fail(append_mark(file));
}

}  // namespace

Result<> write_png(OutputFile& file, const Picture& picture) {
    return guarded([&] { encode_png(file, picture.size_px, PNG_FORMAT_RGBA, picture.color, "colour"); });
}

Result<> write_labels_png(OutputFile& file, const Picture& picture) {
    return guarded([&] {
        std::vector<std::uint8_t> labels(picture.surface.size());
        std::ranges::transform(picture.surface, labels.begin(), [](const SurfacePixel& pixel) {
            return static_cast<std::uint8_t>(pixel.layer < 0 ? 256 + pixel.layer : pixel.layer);
        });
        encode_png(file, picture.size_px, PNG_FORMAT_GRAY, labels, "surface");
    });
}

}  // namespace talus
