#include "existing_file.hpp"

#include <algorithm>
#include <array>
#include <fstream>
#include <memory>
#include <string_view>
#include <vector>

#include <png.h>

#include "talus/camera.hpp"

namespace talus::outputs {

Format format_of(const std::filesystem::path& file) {
    using namespace std::string_view_literals;
    constexpr std::array<std::pair<std::string_view, Format>, 8> signatures{{{"\x89TALUS"sv, Format::world},
                                                                             {"II*\0"sv, Format::tiff},
                                                                             {"MM\0*"sv, Format::tiff},
                                                                             {"II+\0"sv, Format::tiff},
                                                                             {"MM\0+"sv, Format::tiff},
                                                                             {"v/1\1"sv, Format::exr},
                                                                             {"\x89PNG"sv, Format::png},
                                                                             {"Pf\n"sv, Format::pfm}}};
    std::array<char, 4096> bytes{};
    std::ifstream(file, std::ios::binary).read(bytes.data(), bytes.size());
    const std::string_view start(bytes.data(), bytes.size());
    for (const auto& [signature, format] : signatures)
        if (start.starts_with(signature)) return format;
    return start.starts_with('{') && start.find("\"hidden_triangles\"") != std::string_view::npos
               ? Format::statistics
               : Format::other;
}

bool may_hold_heights(const std::filesystem::path& png) {
    png_image image{.version = PNG_IMAGE_VERSION};
    const std::unique_ptr<png_image, decltype(&png_image_free)> reading(&image, png_image_free);
    if (png_image_begin_read_from_file(&image, png.string().c_str()) == 0 ||
        (image.format & (PNG_FORMAT_FLAG_COLOR | PNG_FORMAT_FLAG_LINEAR)) != PNG_FORMAT_FLAG_COLOR ||
        std::max(image.width, image.height) > max_picture_side_px)
        return true;
    image.format = PNG_FORMAT_RGBA;
    std::vector<std::array<std::uint8_t, 4>> pixels(std::size_t{image.width} * image.height);
    return png_image_finish_read(&image, nullptr, pixels.data(), 0, nullptr) == 0 ||
           std::ranges::all_of(pixels, [](auto rgba) { return rgba[0] == rgba[1] && rgba[1] == rgba[2]; });
}

}  // namespace talus::outputs
