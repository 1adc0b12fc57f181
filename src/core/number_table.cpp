#include "core/number_table.hpp"

#include <algorithm>
#include <cmath>
#include <locale>
#include <utility>

#include <fmt/format.h>

#include "core/failure.hpp"
#include "core/text.hpp"

namespace talus {
namespace {

constexpr int max_lines_above_header = 1000;

/// Surveying programs start a comment with a slash.
constexpr std::string_view comment_marks = "#/";

/// A space parts no heading from its unit, as in "x (m) y (m)".
Cells split_headings(std::string_view line, char separator) {
    Cells headings;
    for (const std::string& cell : split_cells(lower_case(line), separator)) {
        if (separator == ' ' && !headings.empty() && cell.find_first_of("([") == 0)
            headings.back() += " " + cell;
        else
            headings.push_back(cell);
    }
    return headings;
}

/// "WaterDepthM" becomes "Water_Depth_M". The unit ftUS stays one word.
std::string parted_at_case_changes(std::string_view line) {
    const auto is_upper = [&](std::size_t at) { return std::isupper(line[at], std::locale::classic()); };
    const auto is_lower = [&](std::size_t at) {
        return at < line.size() && std::islower(line[at], std::locale::classic());
    };
    std::string parted;
    for (std::size_t i = 0; i < line.size(); ++i) {
        const bool starts_word =
            i > 0 && is_upper(i) && (is_lower(i - 1) || (is_upper(i - 1) && is_lower(i + 1)));
        if (starts_word && !line.substr(i - 1).starts_with("tUS")) parted += '_';
        parted += line[i];
    }
    return parted;
}

bool is_among(const std::string& name, const std::vector<std::string>& names) {
    return std::ranges::find(names, name) != names.end();
}

/// A row that starts with a spreadsheet's #DIV/0!, #N/A or #### is no comment: to skip it would lose it.
bool is_blank_or_comment(const Cells& cells, std::size_t column_count) {
    if (cells.empty()) return true;
    const std::string& first = cells[0];
    const bool spreadsheet_error =
        cells.size() >= column_count && first.size() > 2 && first[1] != '0' &&
        first.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ#/0!?") == std::string::npos &&
        (looks_like_number(cells.back()) || cells.back().starts_with('#'));
    return first.find_first_of(comment_marks) == 0 && !spreadsheet_error;
}

}  // namespace

NumberTable::NumberTable(const RowFormat& format, std::string name, Kind kind,
                         std::vector<std::string> stand_ins)
    : format_(format), name_(std::move(name)), kind_(kind), stand_ins_(std::move(stand_ins)) {
    for (const std::vector<std::string>& names : format.columns) column_names_.push_back(names.at(0));
    column_names_.resize(column_names_.size() - format.optional_count);
    missing_ = column_names_;
}

void NumberTable::read_byte(char byte, const RowCallback& take_row) {
    if (byte == 0) fail("{} is not UTF-8 text; save it as 'CSV UTF-8'", name_);
    // A line ends at its CR: to wait and see whether an LF follows would stall a pipe.
    if (std::exchange(last_byte_, byte) == '\r' && byte == '\n') return;
    const bool ends_line = byte == '\n' || byte == '\r';
    if (!ends_line) line_ += byte;
    if (!ends_line && line_.size() <= max_row_bytes) return;
    read_line(line_, take_row);
    line_.clear();
}

void NumberTable::finish(const RowCallback& take_row) {
    read_line(line_, take_row);
    check_start();
    if (const Result<> sure = guarded([&] { numbers_.check(); }); !sure)
        fail("{}: {}", name_, sure.error().message);
}

std::string NumberTable::heading_of(std::size_t column) const {
    return header_ && header_->places[column] < header_->headings.size()
               ? header_->headings[header_->places[column]]
               : "";
}

void NumberTable::read_line(std::string_view line, const RowCallback& take_row) {
    ++line_number_;
    if (line.size() > max_row_bytes)
        fail_at(line_number_,
                fmt::format("it is over {} MB long; give each row a line", max_row_bytes >> 20));
    if (line_number_ == 1) line = without_bom(line);
    if (cell_count_ == 0 && !try_as_header(line)) look_for_rows(line);
    if (cell_count_ == 0) return;
    const Result<> read = guarded([&] {
        if (const std::vector<double> row = numbers_in(line); !row.empty()) value_or_fail(take_row(row));
    });
    if (!read) fail_at(line_number_, read.error().message);
}

void NumberTable::check_start() const {
    if (cell_count_ > 0 || header_) return;
    if (format_.needs_header)
        fail("{} has no column named {}; start it with the header {}", name_, fmt::join(missing_, ", "),
             fmt::join(column_names_, ","));
    if (stray_)
        fail_at(stray_->line_number, stray_->problem.empty() ? fmt::format("it has no numbers; give {}",
                                                                           fmt::join(column_names_, " "))
                                                             : stray_->problem);
}

std::string NumberTable::known_word(const std::string& heading) const {
    for (std::string_view rest = heading; !rest.empty();) {
        std::string word = lower_case(take_until(rest, " _([)]"));
        const auto has_word = [&](const std::vector<std::string>& names) { return is_among(word, names); };
        if (has_word(format_.foreign_names) || std::ranges::any_of(format_.columns, has_word)) return word;
        // A stream's columns may be the x of several things.
        if (kind_ == Kind::stream) break;
    }
    return "";
}

bool NumberTable::is_stand_in(const std::string& heading) const {
    for (std::string_view rest = heading; !rest.empty();)
        if (is_among(std::string(take_until(rest, " _([)]")), stand_ins_)) return true;
    return false;
}

Cells NumberTable::headings_in(std::string_view line, char separator) const {
    Cells headings = split_headings(line, separator);
    // Among further columns, a TreeHeight could pass for the ground's.
    if (kind_ != Kind::grid || headings.size() != format_.columns.size()) return headings;
    return split_headings(parted_at_case_changes(line), separator);
}

std::vector<std::size_t> NumberTable::places_of(const std::vector<std::string>& names,
                                                const Cells& cells) const {
    const bool is_by_word = kind_ == Kind::grid && std::ranges::find_first_of(cells, names) == cells.end();
    const auto has_name = [&](const std::string& cell) {
        return is_among(is_by_word ? known_word(cell) : cell, names);
    };
    const bool is_stood_in = &names == &format_.columns.back() && cells.size() == format_.columns.size() &&
                             std::ranges::none_of(cells, has_name);
    std::vector<std::size_t> places;
    for (std::size_t place = 0; place < cells.size(); ++place)
        if (is_stood_in ? is_stand_in(cells[place]) : has_name(cells[place])) places.push_back(place);
    return places;
}

bool NumberTable::try_as_header(std::string_view line) {
    // NumPy writes its header as a comment.
    const bool is_comment = line.find_first_of(comment_marks) == 0;
    if (is_comment && header_) return false;
    if (is_comment) line = trimmed(line, comment_marks);
    for (const char separator : cell_separators) {
        const Cells cells = headings_in(line, separator);
        Header header{{}, separator, is_comment, cells};
        std::vector<std::string> missing;
        std::string doubled;
        for (const std::vector<std::string>& names : format_.columns) {
            const std::vector<std::size_t> places = places_of(names, cells);
            header.places.push_back(places.empty() ? cells.size() : places.front());
            const bool is_needed = header.places.size() <= column_names_.size();
            if (places.empty() && is_needed) missing.push_back(names[0]);
            if (places.size() > 1) doubled = names[0];
        }
        if (missing.size() < missing_.size()) missing_ = missing;
        if (!missing.empty()) continue;
        if (!doubled.empty())
            fail_at(line_number_, fmt::format("two columns are named {}; remove one", doubled));
        header_ = std::move(header);
        return true;
    }
    return false;
}

void NumberTable::look_for_rows(std::string_view line) {
    const std::size_t count = column_names_.size();
    if (format_.needs_header && !header_) {
        if (line_number_ >= max_lines_above_header) check_start();
        return;
    }
    const Cells cells = split_cells(line, separator_of(line));
    if (is_blank_or_comment(cells, count)) return;
    // A comment in words may well mention every column.
    if (header_ && header_->is_comment && !format_.needs_header && cells.size() != header_->headings.size())
        header_.reset();
    if (header_) {
        cell_count_ = header_->headings.size();
    } else if (looks_like_number(cells[0]) || line_number_ >= max_lines_above_header) {
        if (stray_ && !stray_->problem.empty()) fail_at(stray_->line_number, stray_->problem);
        cell_count_ = kind_ == Kind::grid ? std::max(count, cells.size()) : count;
    } else if (!stray_) {
        stray_ = {line_number_, problem_as_header(cells)};
    } else if (stray_->problem.empty()) {
        // Only one line can be the header.
        const std::string problem = problem_as_header(cells);
        stray_ = {line_number_, problem.empty() ? "it is a second line with no numbers; remove it" : problem};
    }
}

std::string NumberTable::problem_as_header(const Cells& cells) const {
    const std::string expected = fmt::to_string(fmt::join(column_names_, " "));
    for (std::size_t i = 0; i < cells.size(); ++i) {
        const std::string word = known_word(cells[i]);
        if (is_among(word, format_.foreign_names))
            return fmt::format("it names a column '{}'; {}", word, format_.foreign_advice);
        for (std::size_t column = 0; column < column_names_.size(); ++column)
            if (column != i && is_among(word, format_.columns[column]))
                return fmt::format("its columns are not in the usual order; name them just {}", expected);
    }
    // To take a row of misspelt numbers, or of n/a, for a header would shift every answer by a line.
    const auto is_name = [&](const std::string& cell) {
        const bool has_digits = cell.find_first_of("0123456789#") != std::string::npos;
        return !cell.empty() && (!has_digits || std::isalpha(cell[0], std::locale::classic())) &&
               !looks_like_number(cell) && std::ranges::count(cells, cell) == 1;
    };
    if (cells.size() == column_names_.size() && std::ranges::all_of(cells, is_name)) return "";
    if (kind_ == Kind::grid && missing_.size() < column_names_.size())
        return fmt::format("it names no column {}; name the columns {}", fmt::join(missing_, " or "),
                           expected);
    return fmt::format("'{}' is neither a number nor part of a header; give {}, or start a comment with #",
                       cells[0].substr(0, 40), expected);
}

std::vector<double> NumberTable::numbers_in(std::string_view line) {
    const char separator = separator_of(line);
    Cells cells = split_cells(line, separator);
    const std::size_t count = column_names_.size();
    if (is_blank_or_comment(cells, count)) return {};
    if (std::ranges::count(line, '"') % 2 != 0)
        fail("a quote is left open; close it, and keep each cell on one line");
    if (header_ && cells.size() > cell_count_)
        fail("it has {} cells and the header {}; name every column, and write decimals with a point",
             cells.size(), cell_count_);
    // Rows of different lengths may have separators within their numbers.
    if (cells.size() > cell_count_ || (has_unnamed_cells() && cells.size() < cell_count_))
        fail("it has {} cells; give just {}, with a point for decimals, or name the columns in a header",
             cells.size(), fmt::join(column_names_, " "));
    cells.resize(cell_count_);
    std::vector<double> row(format_.columns.size(), NAN);
    for (std::size_t i = 0; i < row.size(); ++i) {
        const std::size_t place = header_ ? header_->places[i] : i;
        if (place >= cells.size() || (kind_ == Kind::grid && i + 1 == count && marks_no_value(cells[place])))
            continue;
        row[i] = numbers_.read(cells[place], format_.columns[i][0], separator);
        if (kind_ == Kind::stream) numbers_.check();
    }
    if (kind_ == Kind::grid) grid_separator_ = separator;
    return row;
}

char NumberTable::separator_of(std::string_view line) const {
    if (grid_separator_ != 0 && line.find(grid_separator_) != std::string_view::npos) return grid_separator_;
    if (!header_) return likeliest_separator(line, column_names_.size());
    const bool follows_header =
        header_->separator != ' ' && line.find(header_->separator) != std::string::npos;
    return follows_header ? header_->separator : likeliest_separator(line, header_->headings.size());
}

void NumberTable::fail_at(std::int64_t line_number, const std::string& problem) const {
    fail("{}, line {}: {}", name_, line_number, problem);
}

}  // namespace talus
