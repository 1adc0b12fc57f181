#pragma once

#include <cstdio>
#include <filesystem>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "talus/result.hpp"

namespace talus {

inline constexpr std::size_t max_row_bytes = std::size_t{1} << 20;

/// The numbers that each row of a table must give.
struct RowFormat {
    /// For each column, the names that a header may give it, in lower case. Messages use the first.
    std::vector<std::vector<std::string>> columns;
    /// Otherwise a table with no header holds just these columns, in this order.
    bool needs_header = false;
    /// Names that show a table to hold something else, such as degrees in place of metres.
    std::vector<std::string> foreign_names;
    /// The way out, for a header that has one of those.
    std::string foreign_advice;
    /// So many of the last columns count only where a header names them. The rows have NaN for the others.
    std::size_t optional_count = 0;
};

/// Takes a row's finite numbers, in the format's order. Its error ends the reading, and gains file and line.
using RowCallback = std::function<Result<>(std::span<const double> numbers)>;

/// Reads a UTF-8 table as people and spreadsheets write it, whatever the locale. Each row is handed over as
/// soon as its line ends, so the stream may be a pipe.
///
/// Commas, semicolons, tabs or spaces part the cells. A header may name the columns in any order, among
/// others; lines above it, empty rows and comments, which start with # or /, are skipped. The decimal mark
/// may be a comma throughout, but 1,500 is refused unless semicolons or an earlier number show which it
/// means.
[[nodiscard]] Result<> read_number_rows(std::FILE& stream, const std::string& name, const RowFormat& format,
                                        const RowCallback& take_row);
[[nodiscard]] Result<> read_number_rows(const std::filesystem::path& path, const RowFormat& format,
                                        const RowCallback& take_row);

}  // namespace talus
