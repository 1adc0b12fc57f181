// The formats whose rows follow each other: RAW and PNG.

#include <bit>

#include "core/failure.hpp"
#include "io/image/png.hpp"
#include "io/raster/export/picture/picture_writer.hpp"

namespace talus::exports {
namespace {

static_assert(std::endian::native == std::endian::little,
              "RAW and glTF files are written as they are in memory");

class RawWriter final : public PictureWriter {
public:
    RawWriter(OutputFile& file, const PictureLayout& layout)
        : file_(file),
          layout_(layout),
          row_bytes_(std::uint64_t{layout.coding.is_float() ? 4U : 2U} * layout.size.x) {
        std::error_code unknown;  // The space is then the greatest number.
        const std::uint64_t free_bytes = std::filesystem::space(file.temporary_path(), unknown).available;
        if (const std::uint64_t size_bytes = row_bytes_ * layout.size.y; size_bytes > free_bytes)
            fail("'{}' would take {} MB, and its disk has {} MB free; give a --region or a smaller --size",
                 layout.name, size_bytes >> 20, free_bytes >> 20);
    }

    void write_row(int row, std::span<const float> stored) override {
        if (layout_.south_first) value_or_fail(file_.seek(row_bytes_ * (layout_.size.y - 1 - row)));
        if (layout_.coding.is_float()) {
            value_or_fail(file_.write(std::as_bytes(stored)));
        } else {
            const std::vector<std::uint16_t> codes(stored.begin(), stored.end());
            value_or_fail(file_.write(std::as_bytes(std::span(codes))));
        }
    }

private:
    OutputFile& file_;
    const PictureLayout& layout_;
    std::uint64_t row_bytes_;
};

PngFormat png_format_of(const PictureLayout& layout) {
    PngFormat format{layout.size, layout.channels, layout.coding.top_code > 255 ? 16 : 8};
    if (layout.coding.no_data) format.no_data = static_cast<std::uint16_t>(*layout.coding.no_data);
    return format;
}

class PngWriter final : public PictureWriter {
public:
    PngWriter(OutputFile& file, const PngFormat& format)
        : bits_(format.bits), encoder_(format, std::bind_front(&OutputFile::write, &file)) {}

    void write_row(int /*row*/, std::span<const float> stored) override {
        const auto add_row = [&](const auto& row) { encoder_.add_row(std::as_bytes(std::span(row))); };
        if (bits_ == 16)
            add_row(std::vector<std::uint16_t>(stored.begin(), stored.end()));
        else
            add_row(std::vector<std::uint8_t>(stored.begin(), stored.end()));
    }

private:
    int bits_;
    PngEncoder encoder_;
};

}  // namespace

std::unique_ptr<PictureWriter> png_writer(OutputFile& file, const PictureLayout& layout) {
    return std::make_unique<PngWriter>(file, png_format_of(layout));
}

std::unique_ptr<PictureWriter> raw_writer(OutputFile& file, const PictureLayout& layout) {
    return std::make_unique<RawWriter>(file, layout);
}

}  // namespace talus::exports
