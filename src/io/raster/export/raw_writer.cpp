#include <bit>

#include "core/failure.hpp"
#include "io/raster/export/picture_writer.hpp"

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

    void finish() override { value_or_fail(file_.finish()); }

private:
    OutputFile& file_;
    const PictureLayout& layout_;
    std::uint64_t row_bytes_;
};

}  // namespace

std::unique_ptr<PictureWriter> raw_writer(OutputFile& file, const PictureLayout& layout) {
    return std::make_unique<RawWriter>(file, layout);
}

}  // namespace talus::exports
