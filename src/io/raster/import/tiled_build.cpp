#include "io/raster/import/tiled_build.hpp"

#include <charconv>
#include <map>

#include <cpl_string.h>

#include "core/failure.hpp"
#include "io/raster/import/tile_seams.hpp"

namespace talus {
namespace {

/// Takes a letter and a number, with the separator before them, off the end of `text`.
std::optional<std::pair<char, int>> take_index(std::string_view& text) {
    const std::size_t letter = text.find_last_not_of("0123456789");
    int number = 0;
    if (letter == std::string_view::npos ||
        std::from_chars(text.data() + letter + 1, text.data() + text.size(), number).ec != std::errc() ||
        number > max_side_samples)
        return std::nullopt;
    const std::pair index(text[letter], number);
    text = text.substr(0, letter);
    if (text.ends_with('_') || text.ends_with('-') || text.ends_with(' ')) text.remove_suffix(1);
    return index;
}

TileGrid grid_of(const std::vector<Piece>& pieces) {
    const std::string build = tile_name_of(pieces.front().file).value_or(TileName{}).build;
    TileGrid grid;
    for (const Piece& piece : pieces) {
        const TileName name = tile_name_of(piece.file).value_or(TileName{});
        if (name.build != build)
            fail_mismatch(pieces.front(), piece, "they are tiles of different builds",
                          "give only the tiles of the heights");
        const auto [entry, is_new] = grid.emplace(std::pair(name.index.x, name.index.y), &piece);
        if (!is_new) fail_mismatch(*entry->second, piece, "they are the same tile", "leave one out");
    }
    return grid;
}

/// Where each column or row of tiles starts. The last may be narrower, and one that is missing leaves a gap.
std::map<int, double> starts_along(int axis, const TileGrid& grid, int overlap_samples) {
    std::map<int, const Piece*> lines;
    for (const auto& [index, piece] : grid) {
        const Piece& first = *lines.emplace(axis == 0 ? index.first : index.second, piece).first->second;
        const glm::ivec2 size = piece->facts.size;
        if (size[axis] != first.facts.size[axis])
            fail_mismatch(first, *piece,
                          fmt::format("they have {}x{} and {}x{} samples", first.facts.size.x,
                                      first.facts.size.y, size.x, size.y),
                          "build them again at one resolution");
        if (size[axis] <= overlap_samples)
            fail("'{}' is no larger than an overlap of {} samples; give a smaller --tile-overlap",
                 piece->file.name, overlap_samples);
    }
    std::map<int, double> starts;
    double start = 0;
    for (auto line = lines.begin(); line != lines.end(); ++line) {
        starts[line->first] = start;
        if (const auto next = std::next(line); next != lines.end())
            start += static_cast<double>(next->first - line->first) *
                     (line->second->facts.size[axis] - overlap_samples);
    }
    return starts;
}

}  // namespace

std::optional<TileName> tile_name_of(const SourceFile& file) {
    const std::string stem = CPLString(file.stem).tolower();
    std::string_view rest = stem;
    const auto last = take_index(rest);
    const auto first = take_index(rest);
    if (!first || !last) return std::nullopt;
    if (first->first == 'x' && last->first == 'y')
        return TileName{std::string(rest), {first->second, last->second}};
    if (first->first == 'y' && last->first == 'x')
        return TileName{std::string(rest), {last->second, first->second}};
    return std::nullopt;
}

void arrange_tiled_build(std::vector<Piece>& pieces, const ImportSettings& settings,
                         const ProgressCallback& progress, std::vector<std::string>& notes) {
    if (settings.tile_overlap_samples.value_or(0) < 0)
        fail("a tile overlap cannot be negative; give 0 or more");
    const TileGrid grid = grid_of(pieces);
    for (const int axis : {0, 1})
        starts_along(axis, grid, 0);  // Edges of different lengths cannot be compared.
    const Seams seams = measure_seams(grid, settings, progress);

    const std::map<int, double> columns = starts_along(0, grid, seams.overlap_samples);
    const std::map<int, double> rows = starts_along(1, grid, seams.overlap_samples);
    for (Piece& piece : pieces) {
        const glm::ivec2 index = tile_name_of(piece.file).value_or(TileName{}).index;
        piece.first = {columns.at(index.x), rows.at(index.y)};
        if (!seams.y_follows_rows) piece.first.y = -piece.first.y - piece.facts.size.y;
    }

    std::string assumed;
    if (!settings.tile_y && rows.size() > 1)
        assumed += seams.y_follows_rows != settings.flip_rows ? " --tile-y south" : " --tile-y north";
    if (!settings.tile_overlap_samples) assumed += fmt::format(" --tile-overlap {}", seams.overlap_samples);
    if (!assumed.empty())
        notes.push_back(fmt::format("joined {} tiles, {} across and {} down; assuming{}", pieces.size(),
                                    columns.size(), rows.size(), assumed));
    if (seams.are_broken)
        notes.emplace_back(
            "the tiles' edges do not meet; if they overlap, give --tile-overlap, and if each was "
            "stretched to its own range, build them again with one range");
}

}  // namespace talus
