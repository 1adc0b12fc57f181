#include <algorithm>

#include <png.h>

#include "base/failure.hpp"
#include "talus/picture_files.hpp"

namespace talus {

Result<> write_png(OutputFile& file, const Picture& picture) {
    return guarded([&] {
        png_image image{.version = PNG_IMAGE_VERSION,
                        .width = static_cast<png_uint_32>(picture.size_px.x),
                        .height = static_cast<png_uint_32>(picture.size_px.y),
                        .format = PNG_FORMAT_RGBA,
                        .flags = PNG_IMAGE_FLAG_FAST};
        if (std::min(picture.size_px.x, picture.size_px.y) < 1 ||
            picture.color.size() != std::size_t{4} * image.width * image.height)
            fail("the picture has no colour of its size to write");
        std::vector<std::byte> bytes(PNG_IMAGE_PNG_SIZE_MAX(image));
        png_alloc_size_t size = bytes.size();
        if (png_image_write_to_memory(&image, bytes.data(), &size, 0, picture.color.data(), 0, nullptr) == 0)
            fail("cannot encode a PNG: {}", image.message);
        value_or_fail(file.write(std::span(bytes).first(size)));
    });
}

}  // namespace talus
