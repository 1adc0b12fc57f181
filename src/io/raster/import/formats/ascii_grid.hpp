#pragma once

// Esri's and GRASS's text grids. GDAL reads the header. It would take any word for 0, stop at a thousands
// separator and never count the values, so those are read as the cells of a table.

#include <span>
#include <string_view>
#include <vector>

#include <glm/vec2.hpp>

#include "core/table_cells.hpp"
#include "io/raster/import/files/source_files.hpp"

namespace talus {

/// By the short name of GDAL's driver.
bool is_ascii_grid(std::string_view format);

class AsciiGrid {
public:
    AsciiGrid(const SourceFile& file, glm::ivec2 size);

    /// The header marks voids with a word, such as `*`, which GDAL reports as 0.
    bool has_void_word() const { return !void_word_.empty(); }

    /// GRASS's header may have one for the values, which GDAL passes over.
    double multiplier() const { return multiplier_; }

    /// Valid until the next call. Voids that are written as words are NaN. Only with the last row is it known
    /// that the file agrees with its header.
    std::span<const double> row(int z);

private:
    void read_header();
    void read_row(int z);
    void check_end();
    /// False at the file's end.
    bool next_word();
    void seek(std::uint64_t offset_bytes);

    std::string name_;
    glm::ivec2 size_;
    TextFile file_;
    std::string_view unread_;
    std::string word_;
    bool word_starts_line_ = false;
    std::string void_word_;
    double multiplier_ = 1;
    CellNumbers numbers_;
    std::vector<std::uint64_t> row_offsets_bytes_;  // Of those that have been reached.
    std::vector<double> row_;
    int last_row_ = -1;
    bool lines_fit_columns_ = true;  // So far each has as many values as the header gives rows.
};

}  // namespace talus
