#include <csetjmp>

#include <png.h>

#include "core/failure.hpp"
#include "io/raster/export/picture_writer.hpp"

namespace talus::exports {
namespace {

/// Through libpng itself, which takes rows as they come. GDAL's driver only copies a whole dataset.
class PngWriter final : public PictureWriter {
public:
    PngWriter(OutputFile& file, const PictureLayout& layout) : file_(file), layout_(layout) {
        const auto keep_error = [](png_structp png, png_const_charp message) {
            *static_cast<std::string*>(png_get_error_ptr(png)) = message;
            png_longjmp(png, 1);
        };
        handles_.png = png_create_write_struct(PNG_LIBPNG_VER_STRING, &error_, keep_error,
                                               [](png_structp, png_const_charp) {});
        handles_.info = png_create_info_struct(handles_.png);
        if (!handles_.info) throw std::bad_alloc();
        call([this] { write_header(); });
    }

    void write_row(int /*row*/, std::span<const float> stored) override {
        if (is_deep()) {
            const std::vector<std::uint16_t> codes(stored.begin(), stored.end());
            call([&] { png_write_row(handles_.png, reinterpret_cast<png_const_bytep>(codes.data())); });
        } else {
            const std::vector<png_byte> codes(stored.begin(), stored.end());
            call([&] { png_write_row(handles_.png, codes.data()); });
        }
    }

    void finish() override {
        call([this] { png_write_end(handles_.png, nullptr); });
    }

private:
    struct Handles {
        png_structp png = nullptr;
        png_infop info = nullptr;

        ~Handles() { png_destroy_write_struct(&png, &info); }
    };

    bool is_deep() const { return layout_.coding.top_code > 255; }

    void write_header() {
        const auto write = [](png_structp png, png_bytep bytes, std::size_t count) {
            auto& writer = *static_cast<PngWriter*>(png_get_io_ptr(png));
            writer.written_ = writer.file_.write(std::as_bytes(std::span(bytes, count)));
        };
        const auto& [png, info] = handles_;
        png_set_write_fn(png, this, write, [](png_structp) {});
        const int color_type = layout_.channels == 4 ? PNG_COLOR_TYPE_RGBA : PNG_COLOR_TYPE_RGB;
        png_set_IHDR(png, info, layout_.size.x, layout_.size.y, is_deep() ? 16 : 8,
                     layout_.channels == 1 ? PNG_COLOR_TYPE_GRAY : color_type, PNG_INTERLACE_NONE,
                     PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
        // Terrain has few long repeats for a harder search to find.
        png_set_compression_level(png, 2);
        if (layout_.coding.no_data) {
            const auto code = static_cast<png_uint_16>(*layout_.coding.no_data);
            png_color_16 transparent{0, code, code, code, code};
            png_set_tRNS(png, info, nullptr, 0, &transparent);
        }
        png_write_info(png, info);
        png_set_swap(png);
    }

    /// libpng reports an error by jumping out of `work`, which must therefore own nothing.
    template <class Work>
    void call(const Work& work) {
        // NOLINTNEXTLINE(modernize-avoid-setjmp-longjmp)
        if (setjmp(png_jmpbuf(handles_.png)) != 0) fail("cannot write '{}': {}", layout_.name, error_);
        work();
        value_or_fail(written_);
    }

    OutputFile& file_;
    const PictureLayout& layout_;
    std::string error_;
    Result<> written_;  // Once a write has failed, so do all later ones.
    Handles handles_;
};

}  // namespace

std::unique_ptr<PictureWriter> png_writer(OutputFile& file, const PictureLayout& layout) {
    return std::make_unique<PngWriter>(file, layout);
}

}  // namespace talus::exports
