#include <algorithm>
#include <bit>
#include <cstring>
#include <locale>
#include <sstream>
#include <utility>

#include "core/failure.hpp"
#include "core/input_file.hpp"
#include "talus/camera.hpp"
#include "talus/picture_files.hpp"

namespace talus {

static_assert(std::endian::native == std::endian::little, "a negative scale declares little-endian floats");

Result<> write_pfm(OutputFile& file, const Picture& picture) {
    return guarded([&] {
        const std::size_t width = picture.size_px.x;
        if (std::min(picture.size_px.x, picture.size_px.y) < 1 ||
            picture.distance_m.size() != width * picture.size_px.y)
            fail("the picture has no distances of its size to write");
        const std::string header = fmt::format("Pf\n{} {}\n-1.0\n", width, picture.size_px.y);
        value_or_fail(file.write(std::as_bytes(std::span(header))));
        for (int y = picture.size_px.y - 1; y >= 0; --y)
            value_or_fail(file.write(std::as_bytes(std::span(picture.distance_m).subspan(y * width, width))));
    });
}

Result<Picture> read_pfm(const std::filesystem::path& path) {
    return guarded([&] {
        const InputFile file(path);
        const auto start = file.read(0, std::min<std::uint64_t>(file.size_bytes(), 128));
        std::istringstream header(std::string(reinterpret_cast<const char*>(start.data()), start.size()));
        header.imbue(std::locale::classic());
        std::string kind;
        glm::ivec2 size(0);
        double scale = 0;
        header >> kind >> size.x >> size.y >> scale;
        // Exactly one byte ends the header. A carriage return would put every value out of step.
        const int separator = header.get();
        if ((separator != '\n' && separator != ' ') || kind != "Pf" || scale == 0 ||
            std::min(size.x, size.y) < 1 || std::max(size.x, size.y) > max_picture_side_px)
            fail(
                "'{}' is not a one-channel PFM of at most {} pixels a side; write one with 'talus render "
                "--depth'",
                file.name(), max_picture_side_px);

        const std::size_t row_bytes = sizeof(float) * size.x;
        std::vector<std::byte> bytes = file.read(header.tellg(), row_bytes * size.y);
        if (scale > 0)
            for (auto value = bytes.begin(); value != bytes.end(); value += sizeof(float))
                std::reverse(value, value + sizeof(float));
        Picture picture{.size_px = size, .distance_m = std::vector<float>(bytes.size() / sizeof(float))};
        for (std::size_t y = 0; std::cmp_less(y, size.y); ++y)
            std::memcpy(&picture.distance_m[y * size.x], &bytes[(size.y - 1 - y) * row_bytes], row_bytes);
        return picture;
    });
}

}  // namespace talus
