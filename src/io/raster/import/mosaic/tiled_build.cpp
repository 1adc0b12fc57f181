// The tiles that World Machine, Gaea and Unreal write, which say where they belong only by their names.

#include <algorithm>
#include <map>

#include "core/failure.hpp"
#include "core/text.hpp"
#include "io/raster/import/formats/open_map.hpp"
#include "io/raster/import/heights/height_coding.hpp"
#include "io/raster/import/mosaic/mosaic.hpp"
#include "terrain/model/row_passes.hpp"

namespace talus {
namespace {

/// By the x and y of their names.
using TileGrid = std::map<std::pair<int, int>, const Piece*>;

struct Seams {
    /// The tile with the next y goes on from a tile's last row, not from its first.
    bool y_follows_rows = true;
    int overlap_samples = 0;
    bool are_broken = false;  ///< Heights jump from tile to tile even so.
};

/// Along each axis. Flat ones, as at sea, tell nothing and do not count.
constexpr int measured_seam_count = 4;
/// A seam's step is compared with those just inside the tiles. Below this fraction of them the edges are the
/// same samples, which tools do not always build exactly alike; above the other they do not belong together.
constexpr double shared_step_ratio = 0.3;
constexpr double broken_step_ratio = 4;

/// A tile's first two and last two columns, or rows. Voids are NaN.
using EdgeLines = std::array<std::vector<double>, 4>;

std::array<EdgeLines, 2> read_edges(const Piece& piece, const ImportSettings& settings) {
    const std::unique_ptr<Raster> raster = open_raster(piece.file, settings);
    const glm::ivec2 size = piece.facts.size;
    value_or_fail(validate(GridShape{size.x, size.y}));
    const VoidValues no_data = void_values(piece.facts, settings);
    const std::array<glm::ivec2, 4> lines{glm::ivec2(0), glm::ivec2(1), size - 2, size - 1};
    std::array<EdgeLines, 2> edges;
    std::vector<double> row(size.x);
    for (int z = 0; z < size.y; ++z) {
        if (z % mosaic_block_rows == 0) raster->drop_cached_blocks();
        raster->read({0, z}, {size.x, 1}, row);
        std::ranges::replace_if(row, [&](double value) { return no_data.holds(value); }, std::nan(""));
        for (std::size_t i = 0; i < lines.size(); ++i) {
            edges[0][i].push_back(row[lines[i].x]);
            if (z == lines[i].y) edges[1][i] = row;
        }
    }
    return edges;
}

double summed_steps(const std::vector<double>& from, const std::vector<double>& to) {
    double sum = 0;
    for (std::size_t i = 0; i < from.size(); ++i)
        if (const double step = std::abs(to[i] - from[i]); std::isfinite(step)) sum += step;
    return sum;
}

/// Summed over some seams.
struct SeamSteps {
    double across = 0;
    double inside = 0;

    void add(const EdgeLines& before, const EdgeLines& after) {
        across += summed_steps(before[3], after[0]);
        inside += (summed_steps(before[2], before[3]) + summed_steps(after[0], after[1])) / 2;
    }
};

/// With the next index after a tile's last line, and with it before the first.
std::array<SeamSteps, 2> measure_seams(int axis, const TileGrid& grid,
                                       const std::function<EdgeLines(const Piece&, int)>& edges_of) {
    std::array<SeamSteps, 2> steps;
    int count = 0;
    for (const auto& [index, piece] : grid) {
        const auto next = grid.find({index.first + 1 - axis, index.second + axis});
        if (next == grid.end()) continue;
        const EdgeLines own = edges_of(*piece, axis);
        const EdgeLines other = edges_of(*next->second, axis);
        const double inside_before = steps[0].inside;
        steps[0].add(own, other);
        steps[1].add(other, own);
        if (steps[0].inside > inside_before && ++count == measured_seam_count) break;
    }
    return steps;
}

Seams measure_seams(const TileGrid& grid, const ImportSettings& settings, const ProgressCallback& progress) {
    Seams seams{.overlap_samples = settings.tile_overlap_samples.value_or(0)};
    if (settings.tile_y) seams.y_follows_rows = (settings.tile_y == TileY::south) != settings.flip_rows;
    if (settings.tile_y && settings.tile_overlap_samples) return seams;

    std::map<const Piece*, std::array<EdgeLines, 2>> known;
    const auto edges_of = [&](const Piece& piece, int axis) {
        report_progress(progress, Progress::Stage::surveying,
                        static_cast<double>(known.size()) / static_cast<double>(grid.size()));
        if (!known.contains(&piece)) known[&piece] = read_edges(piece, settings);
        return known[&piece][axis];
    };
    const SeamSteps along_x = measure_seams(0, grid, edges_of)[0];
    const auto [onwards, backwards] = measure_seams(1, grid, edges_of);
    if (!settings.tile_y) seams.y_follows_rows = onwards.across <= backwards.across;
    if (settings.tile_overlap_samples) return seams;

    const SeamSteps along_y = seams.y_follows_rows ? onwards : backwards;
    const double across = along_x.across + along_y.across;
    const double inside = along_x.inside + along_y.inside;
    // Where all is flat, go by the custom that tiles with a shared edge have an odd size.
    const bool is_flat = across == 0 && inside == 0;
    const bool share_edges =
        is_flat ? grid.begin()->second->facts.size.x % 2 == 1 : across < shared_step_ratio * inside;
    seams.overlap_samples = share_edges ? 1 : 0;
    seams.are_broken = across > broken_step_ratio * inside;
    return seams;
}

/// Takes a letter and a number, with the separator before them, off the end of `text`.
std::optional<std::pair<char, int>> take_index(std::string_view& text) {
    const std::size_t letter = text.find_last_not_of("0123456789");
    if (letter == std::string_view::npos) return std::nullopt;
    const std::optional<int> number = number_from_text<int>(text.substr(letter + 1));
    if (!number || *number > max_side_samples) return std::nullopt;
    const std::pair index(text[letter], *number);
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
    const std::string stem = lower_case(file.stem);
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
            "the tiles' edges do not meet; if they overlap, give --tile-overlap, and if each was stretched "
            "to its own range, build them again with one range");
}

}  // namespace talus
