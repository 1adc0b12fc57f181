#include "io/raster/import/formats/ascii_grid.hpp"

#include <algorithm>
#include <cmath>
#include <locale>
#include <utility>

#include <cpl_port.h>

#include "core/failure.hpp"
#include "core/text.hpp"

namespace talus {
namespace {

constexpr std::size_t max_word_bytes = 1000;

/// Control characters too: DOS ends a text with one.
bool parts_words(char letter) {
    return static_cast<unsigned char>(letter) <= ' ';
}

}  // namespace

bool is_ascii_grid(std::string_view format) {
    return format == "AAIGrid" || format == "GRASSASCIIGrid";
}

AsciiGrid::AsciiGrid(const SourceFile& file, glm::ivec2 size)
    : name_(file.name), size_(size), file_(file), unread_(without_bom(file_.read())) {
    if (const Result<> header = guarded([&] { read_header(); }); !header)
        fail("'{}', in the header: {}", name_, header.error().message);
}

void AsciiGrid::read_header() {
    std::string key;
    std::uint64_t start_bytes = 0;
    while (true) {
        start_bytes = file_.offset_bytes() - unread_.size();
        if (!next_word()) break;
        if (key.empty() || word_starts_line_) {
            const bool is_key = std::isalpha(word_[0], std::locale::classic()) && !marks_no_value(word_) &&
                                !looks_like_number(word_) && word_ != void_word_;
            if (!is_key) break;
            key = word_;
        } else if (EQUAL(key.c_str(), "multiplier:")) {
            multiplier_ = numbers_.read(word_, "the multiplier", ' ');
        } else if (word_.find(',') != std::string::npos) {
            numbers_.read(word_, key, ' ');
        } else if ((STARTS_WITH_CI(key.c_str(), "nodata") || EQUAL(key.c_str(), "null:")) &&
                   !std::isfinite(parse_cell(word_).value_or(NAN))) {
            void_word_ = word_;
        }
    }
    row_offsets_bytes_ = {start_bytes};
    seek(start_bytes);
}

std::span<const double> AsciiGrid::row(int z) {
    if (z == last_row_) return row_;
    const int first = std::min(z, static_cast<int>(row_offsets_bytes_.size()) - 1);
    if (first != std::exchange(last_row_, -2) + 1) seek(row_offsets_bytes_[first]);
    for (int next = first; next <= z; ++next) read_row(next);
    last_row_ = z;
    return row_;
}

void AsciiGrid::read_row(int z) {
    const std::int64_t before = std::int64_t{z} * size_.x;
    row_.clear();
    const Result<> read = guarded([&] {
        while (std::ssize(row_) < size_.x && next_word()) {
            lines_fit_columns_ =
                lines_fit_columns_ && word_starts_line_ == ((before + std::ssize(row_)) % size_.y == 0);
            const bool is_void = marks_no_value(word_) || word_ == void_word_;
            row_.push_back(is_void ? NAN : numbers_.read(word_, "a height", ' '));
        }
    });
    if (!read) fail("'{}', row {}: {}", name_, z + 1, read.error().message);
    if (std::ssize(row_) < size_.x)
        fail(
            "'{}' has only {} values, but its header gives {} columns and {} rows; correct that, or copy the "
            "file again if it is cut short",
            name_, before + std::ssize(row_), size_.x, size_.y);
    if (z + 1 == size_.y) {
        check_end();
    } else if (z + 1 == std::ssize(row_offsets_bytes_)) {
        row_offsets_bytes_.push_back(file_.offset_bytes() - unread_.size());
    }
}

void AsciiGrid::check_end() {
    if (next_word())
        fail(
            "'{}' has more values than the {} columns and {} rows of its header; correct those, or remove "
            "what follows the last row",
            name_, size_.x, size_.y);
    // Some programs break every row into short lines.
    constexpr int longest_broken_line = 20;
    if (lines_fit_columns_ && size_.x != size_.y && (size_.x % size_.y != 0 || size_.y > longest_broken_line))
        fail("'{0}' has {1} lines of {2} values, but its header gives {1} columns and {2} rows; swap those",
             name_, size_.x, size_.y);
    if (const Result<> sure = guarded([&] { numbers_.check(); }); !sure)
        fail("'{}': {}", name_, sure.error().message);
}

bool AsciiGrid::next_word() {
    word_.clear();
    word_starts_line_ = false;
    for (; !unread_.empty() || !(unread_ = file_.read()).empty(); unread_.remove_prefix(1)) {
        const char letter = unread_.front();
        if (!parts_words(letter)) {
            word_ += letter;
            if (word_.size() > max_word_bytes) break;
        } else if (word_.empty()) {
            word_starts_line_ |= letter == '\n' || letter == '\r';
        } else {
            break;
        }
    }
    if (word_.size() > max_word_bytes)
        fail("a word has over {} letters; part the values with spaces", max_word_bytes);
    return !word_.empty();
}

void AsciiGrid::seek(std::uint64_t offset_bytes) {
    file_.seek(offset_bytes);
    unread_ = {};
}

}  // namespace talus
