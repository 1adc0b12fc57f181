#pragma once

#include <cstdint>
#include <optional>

#include "core/table_cells.hpp"
#include "talus/number_rows.hpp"

namespace talus {

/// Takes a table line by line: first in search of a header, and then as rows of numbers.
class NumberTable {
public:
    enum class Kind : std::uint8_t {
        stream,  ///< Each row may be answered at once, and must be whole and unambiguous by itself.
        /// The last column may be missing, and is NaN then. A name may be one word of a heading, as in "z
        /// (m)". Without a header, more cells may follow the columns. The rows are certain only after
        /// `finish`.
        grid
    };

    /// `name` is the table's in messages. `stand_ins` name the last column where none of its own names does,
    /// and the table has no further column that could be the one.
    NumberTable(const RowFormat& format, std::string name, Kind kind = Kind::stream,
                std::vector<std::string> stand_ins = {});

    /// Hands over the numbers of a row that this byte ends.
    void read_byte(char byte, const RowCallback& take_row);
    /// Hands over a last row that has no line's end. Fails if the text was no such table.
    void finish(const RowCallback& take_row);

    /// What the header calls one of the format's columns, in lower case. Empty without a header.
    std::string heading_of(std::size_t column) const;
    /// Whether the rows have more cells than the format's columns, and no header says what those are.
    bool has_unnamed_cells() const { return !header_ && cell_count_ > column_names_.size(); }

private:
    struct Header {
        std::vector<std::size_t> places;  ///< Of each column among the cells.
        char separator = ',';
        bool is_comment = false;
        Cells headings;
    };

    /// A line above the rows that is no header. Whether it is a title or a bad row shows only later.
    struct Stray {
        std::int64_t line_number = 0;
        std::string problem;  ///< Empty if it can be a header with names of its own.
    };

    void read_line(std::string_view line, const RowCallback& take_row);
    void check_start() const;
    Cells headings_in(std::string_view line, char separator) const;
    /// Of the cells that name this one of the format's columns.
    std::vector<std::size_t> places_of(const std::vector<std::string>& names, const Cells& cells) const;
    bool try_as_header(std::string_view line);
    /// The first of a heading's words that is a column's name or a foreign one. Empty if there is none.
    std::string known_word(const std::string& heading) const;
    /// Whether a heading has one of those words.
    bool is_stand_in(const std::string& heading) const;
    /// Takes a line above the rows, or else starts them.
    void look_for_rows(std::string_view line);
    std::string problem_as_header(const Cells& cells) const;
    std::vector<double> numbers_in(std::string_view line);
    char separator_of(std::string_view line) const;
    [[noreturn]] void fail_at(std::int64_t line_number, const std::string& problem) const;

    const RowFormat& format_;
    std::string name_;
    Kind kind_;
    std::vector<std::string> stand_ins_;
    std::vector<std::string> column_names_;  // Of those that every table must have.
    std::vector<std::string> missing_;       // Those that the line most like a header lacked.
    std::optional<Header> header_;
    std::optional<Stray> stray_;
    CellNumbers numbers_;
    std::string line_;
    char last_byte_ = 0;
    char grid_separator_ = 0;     // That of the last row.
    std::size_t cell_count_ = 0;  // The most that a row may have. It is 0 above the rows.
    std::int64_t line_number_ = 0;
};

}  // namespace talus
