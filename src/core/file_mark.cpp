#include "talus/file_mark.hpp"

#include <string>
#include <string_view>

#include <fmt/format.h>
#include <boost/crc.hpp>

#include "core/checksum.hpp"
#include "core/failure.hpp"
#include "core/input_file.hpp"

namespace talus {
namespace {

constexpr std::string_view mark_words = "Written by Talus, after bytes whose XXH3 is ";

std::string text_at(const InputFile& file, std::uint64_t offset_bytes, std::size_t size_bytes) {
    std::string text(size_bytes, '\0');
    file.read(offset_bytes, std::as_writable_bytes(std::span(text)));
    return text;
}

bool is_png(const InputFile& file) {
    return file.size_bytes() > 20 && text_at(file, 0, 8) == "\x89PNG\r\n\x1a\n";
}

std::string png_chunk(const std::string& type, const std::string& data) {
    const auto big_endian = [](std::size_t value) {
        return std::string{static_cast<char>(value >> 24), static_cast<char>(value >> 16),
                           static_cast<char>(value >> 8), static_cast<char>(value)};
    };
    const std::string body = type + data;
    boost::crc_32_type crc;
    crc.process_bytes(body.data(), body.size());
    return big_endian(data.size()) + body + big_endian(crc.checksum());
}

/// Its size does not depend on the checksum.
std::string marked_end(bool for_png, std::uint64_t sum) {
    const std::string mark = fmt::format("{}{:016x}", mark_words, sum);
    return for_png ? png_chunk("tEXt", std::string("Software") + '\0' + mark) + png_chunk("IEND", "")
                   : "\n# " + mark + "\n";
}

/// Beside the file itself, to which a link may lead.
std::filesystem::path mark_beside(const std::filesystem::path& path) {
    const std::filesystem::path file = canonical(path);
    return file.parent_path() /
           std::filesystem::path(".").concat(file.filename().native()).concat(".talus-mark");
}

/// `holder` ends with the mark of `file`. If they are one, that is the mark of the bytes before it.
bool holds_mark_of(const InputFile& holder, const InputFile& file) {
    const bool for_png = is_png(holder);
    const std::size_t size_bytes = marked_end(for_png, 0).size();
    if (holder.size_bytes() < size_bytes) return false;
    const std::uint64_t start_bytes = holder.size_bytes() - size_bytes;
    const std::string end = text_at(holder, start_bytes, size_bytes);
    return end.find(mark_words) != std::string::npos &&
           end == marked_end(for_png, checksum(file, &holder == &file ? start_bytes : file.size_bytes()));
}

}  // namespace

Result<> append_mark(OutputFile& file) {
    return guarded([&] {
        if (file.temporary_path().empty()) return;
        value_or_fail(file.seek(0));  // This flushes it, so that it can be read back.
        const InputFile written(file.temporary_path());
        const bool for_png = is_png(written);
        const std::uint64_t end_bytes = written.size_bytes() - (for_png ? png_chunk("IEND", "").size() : 0);
        const std::string end = marked_end(for_png, checksum(written, end_bytes));
        value_or_fail(file.seek(end_bytes));
        value_or_fail(file.write(std::as_bytes(std::span(end))));
    });
}

Result<> write_mark_beside(const std::filesystem::path& path) {
    return guarded([&] {
        const InputFile written(path);
        const std::string line = marked_end(false, checksum(written, written.size_bytes()));
        const std::filesystem::path beside = mark_beside(path);
        // A link of that name would be written through.
        if (is_symlink(beside)) std::filesystem::remove(beside);
        OutputFile file = value_or_fail(OutputFile::create(beside));
        value_or_fail(file.write(std::as_bytes(std::span(line))));
        value_or_fail(file.commit());
    });
}

bool has_mark(const std::filesystem::path& path) {
    const auto is_marked = [&] {
        const InputFile file(path);
        return holds_mark_of(file, file) || holds_mark_of(InputFile(mark_beside(path)), file);
    };
    return guarded(is_marked).value_or(false);
}

}  // namespace talus
