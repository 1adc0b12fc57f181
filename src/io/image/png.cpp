#include "io/image/png.hpp"

#include <algorithm>
#include <array>
#include <csetjmp>
#include <vector>

#include <png.h>

#include "core/failure.hpp"
#include "core/input_file.hpp"
#include "talus/file_mark.hpp"
#include "talus/picture_files.hpp"

namespace talus {
namespace {

void keep_png_error(png_structp png, png_const_charp message) {
    *static_cast<std::string*>(png_get_error_ptr(png)) = message;
    png_longjmp(png, 1);
}

void ignore_png_warning(png_structp /*png*/, png_const_charp /*message*/) {}

/// libpng reports an error by jumping out of `work`, which must therefore own nothing.
template <class Work>
void call_libpng(png_structp png, const Work& work) {
    // NOLINTNEXTLINE(modernize-avoid-setjmp-longjmp)
    if (setjmp(png_jmpbuf(png)) != 0) fail("{}", *static_cast<std::string*>(png_get_error_ptr(png)));
    work();
}

/// `what` names the values, for a message.
void write_marked_png(OutputFile& file, const PngFormat& format, std::span<const std::uint8_t> values,
                      const char* what) {
    const glm::ivec2 size_px = format.size_px;
    if (std::min(size_px.x, size_px.y) < 1 ||
        std::ssize(values) != std::int64_t{format.channels} * size_px.x * size_px.y)
        fail("the picture has no {} of its size to write", what);
    encode_png(format, values, std::bind_front(&OutputFile::write, &file));
    value_or_fail(append_mark(file));
}

struct PngDecoder {
    std::span<const std::byte> unread;
    std::string error;
    png_structp png =
        png_create_read_struct(PNG_LIBPNG_VER_STRING, &error, keep_png_error, ignore_png_warning);
    png_infop info = png_create_info_struct(png);

    ~PngDecoder() { png_destroy_read_struct(&png, &info, nullptr); }

    /// Reads the header, and asks for 8 bits of grey and of alpha.
    void start_as_grey() {
        png_set_read_fn(png, &unread, [](png_structp reader, png_bytep bytes, std::size_t count) {
            auto& left = *static_cast<std::span<const std::byte>*>(png_get_io_ptr(reader));
            if (count > left.size()) png_error(reader, "it is cut short");
            std::copy_n(left.begin(), count, reinterpret_cast<std::byte*>(bytes));
            left = left.subspan(count);
        });
        // Values count as painted, whatever gamma the file names.
        const auto* const chunks = reinterpret_cast<png_const_bytep>("gAMA\0cHRM\0iCCP\0sRGB");
        png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, chunks, 4);
        png_read_info(png, info);
        // This changes no grey, but mixes colours in linear light.
        if (png_get_bit_depth(png, info) <= 8) png_set_gamma(png, 2.2, 1 / 2.2);
        png_set_rgb_to_gray(png, PNG_ERROR_ACTION_NONE, -1, -1);
        png_set_expand(png);
        png_set_scale_16(png);
        png_set_add_alpha(png, 0xFFFF, PNG_FILLER_AFTER);
        png_set_interlace_handling(png);
        png_read_update_info(png, info);
    }
};

}  // namespace

PngEncoder::Handles::~Handles() {
    png_destroy_write_struct(&png, &info);
}

PngEncoder::PngEncoder(const PngFormat& format, Sink sink)
    : sink_(std::move(sink)), rows_left_(format.size_px.y) {
    png_structp png = handles_.png =
        png_create_write_struct(PNG_LIBPNG_VER_STRING, &error_, keep_png_error, ignore_png_warning);
    png_infop info = handles_.info = png_create_info_struct(png);
    if (!info) throw std::bad_alloc();
    const auto send = [](png_structp writer, png_bytep bytes, std::size_t count) {
        auto& self = *static_cast<PngEncoder*>(png_get_io_ptr(writer));
        if (self.sent_) self.sent_ = self.sink_(std::as_bytes(std::span(bytes, count)));
    };
    constexpr std::array color_types{PNG_COLOR_TYPE_GRAY, PNG_COLOR_TYPE_GA, PNG_COLOR_TYPE_RGB,
                                     PNG_COLOR_TYPE_RGBA};
    call_libpng(png, [&] {
        png_set_write_fn(png, this, send, [](png_structp) {});
        png_set_IHDR(png, info, format.size_px.x, format.size_px.y, format.bits,
                     color_types.at(format.channels - 1), PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT,
                     PNG_FILTER_TYPE_DEFAULT);
        // Terrain has few long repeats for a harder search to find.
        png_set_compression_level(png, 2);
        if (format.is_srgb) png_set_sRGB(png, info, PNG_sRGB_INTENT_PERCEPTUAL);
        if (const auto value = format.no_data) {
            png_color_16 transparent{0, *value, *value, *value, *value};
            png_set_tRNS(png, info, nullptr, 0, &transparent);
        }
        png_write_info(png, info);
        png_set_swap(png);
    });
}

void PngEncoder::add_row(std::span<const std::byte> row) {
    call_libpng(handles_.png, [&] {
        png_write_row(handles_.png, reinterpret_cast<png_const_bytep>(row.data()));
        if (--rows_left_ == 0) png_write_end(handles_.png, nullptr);
    });
    value_or_fail(sent_);
}

void encode_png(const PngFormat& format, std::span<const std::uint8_t> values, PngEncoder::Sink sink) {
    PngEncoder encoder(format, std::move(sink));
    const std::size_t row_size = std::size_t{1} * format.channels * format.size_px.x;
    for (; !values.empty(); values = values.subspan(row_size))
        encoder.add_row(std::as_bytes(values.first(row_size)));
}

Result<> write_png(OutputFile& file, const Picture& picture) {
    return guarded([&] {
        write_marked_png(file, {.size_px = picture.size_px, .channels = 4, .is_srgb = true}, picture.color,
                         "colour");
    });
}

Result<> write_labels_png(OutputFile& file, const Picture& picture) {
    return guarded([&] {
        std::vector<std::uint8_t> labels(picture.surface.size());
        std::ranges::transform(picture.surface, labels.begin(), [](const SurfacePixel& pixel) {
            return static_cast<std::uint8_t>(pixel.layer < 0 ? 256 + pixel.layer : pixel.layer);
        });
        write_marked_png(file, {.size_px = picture.size_px}, labels, "surface");
    });
}

Result<ImportanceMap> read_importance_map(const std::filesystem::path& path) {
    return guarded([&] {
        const InputFile file(path);
        if (file.size_bytes() > 1 << 30)
            fail("the importance map '{}' is over 1 GB; scale it down", file.name());
        const std::vector<std::byte> bytes = file.read(0, file.size_bytes());
        PngDecoder decoder{bytes};
        if (!decoder.info) throw std::bad_alloc();
        const auto decode = [&](const auto& work) {
            if (!guarded([&] { call_libpng(decoder.png, work); }))
                fail("cannot read the importance map '{}': {}; save it again as a PNG", file.name(),
                     decoder.error);
        };
        decode([&] { decoder.start_as_grey(); });
        const glm::ivec2 size_px(png_get_image_width(decoder.png, decoder.info),
                                 png_get_image_height(decoder.png, decoder.info));
        if (std::max(size_px.x, size_px.y) > max_importance_side_px)
            fail("the importance map '{}' is {}x{}; scale it down to at most {} pixels a side", file.name(),
                 size_px.x, size_px.y, max_importance_side_px);

        const std::size_t row_bytes = png_get_rowbytes(decoder.png, decoder.info);
        std::vector<png_byte> pixels(row_bytes * size_px.y);
        std::vector<png_bytep> rows(size_px.y);
        for (std::size_t y = 0; y < rows.size(); ++y) rows[y] = &pixels[y * row_bytes];
        decode([&] { png_read_image(decoder.png, rows.data()); });

        constexpr int mid_grey = 128;
        ImportanceMap map{size_px, std::vector<std::uint8_t>(pixels.size() / 2)};
        for (std::size_t i = 0; i < map.values.size(); ++i) {
            const int alpha = pixels[2 * i + 1];
            map.values[i] =
                static_cast<std::uint8_t>((pixels[2 * i] * alpha + mid_grey * (255 - alpha) + 127) / 255);
        }
        return map;
    });
}

}  // namespace talus
