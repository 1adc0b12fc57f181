#pragma once

// From a typed line to its cells, and from a cell to its number.

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace talus {

using Cells = std::vector<std::string>;

/// A space stands for any run of spaces and tabs.
inline constexpr std::array cell_separators{';', ',', '\t', ' '};

/// Unquoted and trimmed, and without the empty ones at the end.
Cells split_cells(std::string_view line, char separator);

/// The separator that parts a line into `count` numbers or more, or else comes nearest to that.
char likeliest_separator(std::string_view line, std::size_t count);

/// With either decimal mark.
std::optional<double> parse_cell(std::string_view cell);

/// NaN and infinities count, so that they never pass for a column's name.
bool looks_like_number(std::string_view cell);

/// Whether it is empty, or what spreadsheets, R, databases or printf write for a value that is missing.
bool marks_no_value(std::string_view cell);

/// Reads the numbers of one table, which must agree on their decimal mark.
class CellNumbers {
public:
    /// 1,500 is taken for 1.5. `check` refuses that until some other number shows what its comma means.
    double read(std::string_view cell, std::string_view column, char separator);
    void check() const;

private:
    std::string first_decimal_;
    std::string first_ambiguity_;  // As a message.
};

}  // namespace talus
