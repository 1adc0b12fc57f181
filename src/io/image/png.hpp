#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>

#include <glm/vec2.hpp>

#include "talus/result.hpp"

struct png_struct_def;
struct png_info_def;

namespace talus {

struct PngFormat {
    glm::ivec2 size_px{0, 0};
    int channels = 1;  ///< Grey, grey and alpha, RGB or RGBA.
    int bits = 8;      ///< Or 16.
    bool is_srgb = false;
    /// A pixel with this value in all its channels is transparent.
    std::optional<std::uint16_t> no_data;
};

/// Encodes a picture row by row from the top, and holds no more than a row of it.
class PngEncoder {
public:
    using Sink = std::function<Result<>(std::span<const std::byte>)>;

    PngEncoder(const PngFormat& format, Sink sink);
    PngEncoder(const PngEncoder&) = delete;
    PngEncoder& operator=(const PngEncoder&) = delete;

    /// Of bytes or 16-bit words, as the format has it. The last row ends the file.
    void add_row(std::span<const std::byte> row);

private:
    struct Handles {
        png_struct_def* png = nullptr;
        png_info_def* info = nullptr;

        ~Handles();
    };

    Sink sink_;
    Result<> sent_;  // The first failure of the sink.
    int rows_left_;
    std::string error_;
    Handles handles_;
};

/// A whole picture of 8 bits.
void encode_png(const PngFormat& format, std::span<const std::uint8_t> values, PngEncoder::Sink sink);

}  // namespace talus
