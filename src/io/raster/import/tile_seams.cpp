#include "io/raster/import/tile_seams.hpp"

#include <algorithm>

#include "io/raster/import/height_coding.hpp"
#include "io/raster/import/open_map.hpp"
#include "terrain/model/row_passes.hpp"

namespace talus {
namespace {

/// Along each axis. Flat ones, as at sea, tell nothing and do not count.
constexpr int measured_seam_count = 4;
/// A seam's step is compared with those just inside the tiles. Below this share of them the edges are the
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

}  // namespace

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

}  // namespace talus
