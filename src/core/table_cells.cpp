#include "core/table_cells.hpp"

#include <algorithm>
#include <cmath>

#include <boost/tokenizer.hpp>

#include "core/failure.hpp"
#include "core/text.hpp"

namespace talus {
namespace {

/// As in 1,500 and -12,000, but not 0,500 or 1234,567.
bool comma_may_mark_thousands(std::string_view number) {
    number.remove_prefix(number.find_first_not_of("+-"));
    const std::size_t comma = number.find(',');
    return comma >= 1 && comma <= 3 && number.size() == comma + 4 && !number.starts_with('0');
}

/// As in 1,001.5 and 1.001,5 and 1'001.
bool has_thousands_separator(std::string_view cell) {
    const std::size_t mark = cell.find_first_of(".,'");
    const std::size_t next = std::min(cell.find_first_of(".,'", mark + 1), cell.size());
    return cell.find_first_not_of("+-0123456789.,'") == std::string_view::npos && mark < next &&
           next - mark == 4;
}

}  // namespace

Cells split_cells(std::string_view line, char separator) {
    const std::string_view separators = separator == ' ' ? " \t" : std::string_view(&separator, 1);
    Cells cells;
    const auto add = [&](std::string_view cell) {
        cell = trimmed(cell);
        if (separator != ' ' || !cell.empty()) cells.emplace_back(cell);
    };
    if (line.find('"') != std::string_view::npos) {
        using Rules = boost::escaped_list_separator<char>;
        const Rules rules("", std::string(separators), "\"");
        for (const std::string& cell : boost::tokenizer<Rules, std::string_view::const_iterator>(line, rules))
            add(cell);
    } else {
        // Several times as fast, which tells in a grid of millions of lines.
        while (!line.empty()) add(take_until(line, separators));
    }
    while (!cells.empty() && cells.back().empty()) cells.pop_back();
    return cells;
}

char likeliest_separator(std::string_view line, std::size_t count) {
    char likeliest = 0;
    for (const char separator : cell_separators) {
        if (line.find(separator) == std::string_view::npos) continue;
        const Cells cells = split_cells(line, separator);
        if (cells.size() >= count && std::ranges::all_of(cells, looks_like_number)) return separator;
        if (likeliest == 0) likeliest = separator;
    }
    return likeliest == 0 ? ' ' : likeliest;
}

std::optional<double> parse_cell(std::string_view cell) {
    if (cell.find(',') == std::string_view::npos) return number_from_text<double>(cell);
    std::string with_point(cell);
    std::ranges::replace(with_point, ',', '.');
    return number_from_text<double>(with_point);
}

bool looks_like_number(std::string_view cell) {
    return parse_cell(cell).has_value();
}

bool marks_no_value(std::string_view cell) {
    if (!cell.empty() && cell.back() >= '0' && cell.back() <= '9') return false;
    constexpr auto words =
        std::to_array<std::string_view>({"", "*", "-", "na", "n/a", "#n/a", "null", "none", "nodata", "nan",
                                         "-nan", "-nan(ind)", "1.#qnan", "-1.#ind"});
    return std::ranges::count(words, lower_case(cell)) > 0;
}

double CellNumbers::read(std::string_view cell, std::string_view column, char separator) {
    if (cell.empty()) fail("{} has no value; give a number", column);
    const std::string_view shown = cell.substr(0, 40);
    const std::optional<double> value = parse_cell(cell);
    if (!value && has_thousands_separator(cell))
        fail("{} is '{}', with a thousands separator; save the numbers without one", column, shown);
    if (!value || !std::isfinite(*value))
        fail("{} is '{}'; give a plain number, such as -1234.5", column, shown);

    const std::size_t mark = std::min(cell.find('.'), cell.find(','));
    if (mark == std::string_view::npos) return *value;
    if (first_decimal_.empty()) {
        // Spreadsheets turn to semicolons just where the comma is the decimal mark.
        if (separator != ';' && comma_may_mark_thousands(cell)) {
            if (first_ambiguity_.empty())
                first_ambiguity_ = fmt::format(
                    "{} is '{}', whose comma may mark decimals or thousands; use a point for decimals, and "
                    "no thousands separator",
                    column, shown);
            return *value;
        }
        first_decimal_ = cell;
    }
    // Beside 0,5 a spreadsheet's 1.500 means fifteen hundred.
    if (first_decimal_.find(cell[mark]) == std::string::npos)
        fail("{} is '{}', but an earlier number is '{}'; use one decimal mark, and no thousands separator",
             column, shown, first_decimal_.substr(0, 40));
    return *value;
}

void CellNumbers::check() const {
    if (!first_ambiguity_.empty() && first_decimal_.find(',') == std::string::npos)
        fail("{}", first_ambiguity_);
}

}  // namespace talus
