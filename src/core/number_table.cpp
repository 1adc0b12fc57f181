#include "core/number_table.hpp"

#include <algorithm>
#include <cmath>
#include <locale>
#include <utility>

#include <fmt/format.h>

#include "core/failure.hpp"

namespace talus {
namespace {

constexpr int max_lines_above_header = 1000;

std::string in_lower_case(std::string text) {
    for (char& letter : text) letter = std::tolower(letter, std::locale::classic());
    return text;
}

/// As in "z (m)" or "lat_deg".
std::string without_unit(const std::string& heading) {
    return heading.substr(0, heading.find_first_of(" _(["));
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
    return first.starts_with('#') && !spreadsheet_error;
}

}  // namespace

NumberTable::NumberTable(const RowFormat& format, std::string name, Kind kind)
    : format_(format),
      name_(std::move(name)),
      kind_(kind),
      numbers_(kind == Kind::grid ? CellNumbers::Ambiguity::waits : CellNumbers::Ambiguity::refuses) {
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
    if (const Result<> sure = guarded([&] { numbers_.finish(); }); !sure)
        fail("{}: {}", name_, sure.error().message);
}

std::string NumberTable::heading_of(std::size_t column) const {
    return header_ && header_->places[column] < header_->cell_count
               ? header_->headings[header_->places[column]]
               : "";
}

void NumberTable::read_line(std::string_view line, const RowCallback& take_row) {
    ++line_number_;
    if (line.size() > max_row_bytes)
        fail_at(line_number_,
                fmt::format("it is over {} MB long; give each row a line", max_row_bytes >> 20));
    if (line_number_ == 1 && line.starts_with("\xef\xbb\xbf")) line.remove_prefix(3);
    if (!in_rows_) {
        const bool is_header = try_as_header(std::string(line)) ||
                               (kind_ == Kind::grid && try_as_header(std::string(line), true));
        in_rows_ = !is_header && starts_rows(line);
    }
    if (!in_rows_) return;
    const Result<> read = guarded([&] {
        if (const std::vector<double> row = numbers_in(line); !row.empty()) value_or_fail(take_row(row));
    });
    if (!read) fail_at(line_number_, read.error().message);
}

void NumberTable::check_start() const {
    if (in_rows_ || header_) return;
    if (format_.needs_header)
        fail("{} has no column named {}; start it with the header {}", name_, fmt::join(missing_, ", "),
             fmt::join(column_names_, ","));
    if (stray_)
        fail_at(stray_->line_number, stray_->problem.empty() ? fmt::format("it has no numbers; give {}",
                                                                           fmt::join(column_names_, " "))
                                                             : stray_->problem);
}

bool NumberTable::try_as_header(std::string line, bool drops_units) {
    // NumPy writes its header as a comment.
    const bool is_comment = line.starts_with('#');
    if (is_comment && header_) return false;
    line = in_lower_case(line.substr(is_comment ? 1 : 0));
    for (const char separator : cell_separators) {
        Cells cells = split_cells(line, separator);
        if (drops_units) std::ranges::transform(cells, cells.begin(), without_unit);
        Header header{{}, cells.size(), separator, is_comment, cells};
        std::vector<std::string> missing;
        std::string doubled;
        for (const std::vector<std::string>& names : format_.columns) {
            const auto is_column = [&](const std::string& cell) { return is_among(cell, names); };
            header.places.push_back(std::ranges::find_if(cells, is_column) - cells.begin());
            const bool is_needed = header.places.size() <= column_names_.size();
            if (header.places.back() == cells.size() && is_needed) missing.push_back(names[0]);
            if (std::ranges::count_if(cells, is_column) > 1) doubled = names[0];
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

bool NumberTable::starts_rows(std::string_view line) {
    if (format_.needs_header && !header_) {
        if (line_number_ >= max_lines_above_header) check_start();
        return false;
    }
    const Cells cells = split_cells(line, separator_of(line));
    if (is_blank_or_comment(cells, column_names_.size())) return false;
    // A comment in words may well mention every column.
    if (header_ && header_->is_comment && !format_.needs_header && cells.size() != header_->cell_count)
        header_.reset();
    if (header_) return true;

    if (looks_like_number(cells[0]) || line_number_ >= max_lines_above_header) {
        if (stray_ && !stray_->problem.empty()) fail_at(stray_->line_number, stray_->problem);
        return true;
    }
    if (!stray_) {
        stray_ = {line_number_, problem_as_header(cells)};
    } else if (stray_->problem.empty()) {
        // Only one line can be the header.
        const std::string problem = problem_as_header(cells);
        stray_ = {line_number_, problem.empty() ? "it is a second line with no numbers; remove it" : problem};
    }
    return false;
}

std::string NumberTable::problem_as_header(const Cells& cells) const {
    const std::string expected = fmt::to_string(fmt::join(column_names_, " "));
    for (std::size_t i = 0; i < cells.size(); ++i) {
        const std::string word = in_lower_case(without_unit(cells[i]));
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
    if (header_ && cells.size() > header_->cell_count)
        fail("it has {} cells and the header {}; name every column, and write decimals with a point",
             cells.size(), header_->cell_count);
    if (!header_ && cells.size() > count)
        fail("it has {} cells; give just {}, with a point for decimals, or name the columns in a header",
             cells.size(), fmt::join(column_names_, " "));
    cells.resize(header_ ? header_->cell_count : count);
    std::vector<double> row(format_.columns.size(), NAN);
    for (std::size_t i = 0; i < row.size(); ++i) {
        const std::size_t place = header_ ? header_->places[i] : i;
        if (place >= cells.size() || (kind_ == Kind::grid && i + 1 == count && marks_no_value(cells[place])))
            continue;
        row[i] = numbers_.read(cells[place], format_.columns[i][0], separator);
    }
    if (kind_ == Kind::grid) grid_separator_ = separator;
    return row;
}

char NumberTable::separator_of(std::string_view line) const {
    if (grid_separator_ != 0 && line.find(grid_separator_) != std::string_view::npos) return grid_separator_;
    if (!header_) return likeliest_separator(line, column_names_.size());
    const bool follows_header =
        header_->separator != ' ' && line.find(header_->separator) != std::string::npos;
    return follows_header ? header_->separator : likeliest_separator(line, header_->cell_count);
}

void NumberTable::fail_at(std::int64_t line_number, const std::string& problem) const {
    fail("{}, line {}: {}", name_, line_number, problem);
}

}  // namespace talus
