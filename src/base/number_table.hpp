#pragma once

#include <optional>

#include "base/table_cells.hpp"
#include "talus/number_rows.hpp"

namespace talus {

/// Takes a table line by line: first in search of a header, and then as rows of numbers.
class NumberTable {
public:
    /// `name` is the table's in messages.
    NumberTable(const RowFormat& format, std::string name);

    /// Hands over the line's numbers, if it is a row.
    void read_line(std::string_view line, const RowCallback& take_row);
    /// Fails if the lines so far were no such table.
    void finish() const;

private:
    struct Header {
        std::vector<std::size_t> places;  ///< Of each column among the cells.
        std::size_t cell_count = 0;
        char separator = ',';
        bool is_comment = false;
    };

    /// A line above the rows that is no header. Whether it is a title or a bad row shows only later.
    struct Stray {
        std::int64_t line_number = 0;
        std::string problem;  ///< Empty if it can be a header with names of its own.
    };

    bool try_as_header(std::string line);
    bool starts_rows(std::string_view line);
    std::string problem_as_header(const Cells& cells) const;
    std::vector<double> numbers_in(std::string_view line);
    char separator_of(std::string_view line) const;
    [[noreturn]] void fail_at(std::int64_t line_number, const std::string& problem) const;

    const RowFormat& format_;
    std::string name_;
    std::vector<std::string> column_names_;  // Of those that every table must have.
    std::vector<std::string> missing_;       // Those that the line most like a header lacked.
    std::optional<Header> header_;
    std::optional<Stray> stray_;
    CellNumbers numbers_;
    std::int64_t line_number_ = 0;
    bool in_rows_ = false;
};

}  // namespace talus
