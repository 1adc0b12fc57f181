#include "terrain/bake/void_fill.hpp"

#include "terrain/model/tile.hpp"

namespace talus {
namespace {

/// How often the overview is halved: at most 5 times, so that each band starts on one of its rows. Each
/// halving quarters the overview and doubles the rows that are read ahead. This makes the two about equal.
int overview_depth(int height) {
    int depth = 1;
    while (height > 32 << (3 * depth)) ++depth;
    return depth;
}

void fill_grid(Grid<std::int32_t>& grid) {
    const Rows rows{grid.size(), [&](int first_row, std::span<std::int32_t> codes) {
                        std::copy_n(&grid(0, first_row), codes.size(), codes.begin());
                    }};
    // In place: no row is read again once its voids are filled.
    VoidFiller filler(rows, {});
    FlaggedRows band;
    for (int z = 0; z < grid.height(); z += rows.band_rows()) {
        filler.read(z, band);
        std::ranges::copy(band.codes, &grid(0, z));
    }
}

}  // namespace

VoidFiller::VoidFiller(Rows rows, ProgressCallback progress, Voids voids, std::vector<SampleRect> coverage)
    : rows_(std::move(rows)),
      progress_(std::move(progress)),
      void_flags_(voids == Voids::hole ? hole_flag | filled_flag : filled_flag) {
    if (voids == Voids::automatic) open_voids_.emplace(rows_.size, std::move(coverage));
}

void VoidFiller::read(int first_row, FlaggedRows& band) {
    band.codes.resize(rows_.band_samples(first_row));
    std::span<std::int32_t> codes = band.codes;
    if (levels_.empty()) {
        rows_.read(first_row, codes);
        if (std::ranges::count(codes, HeightGrid::void_code) == 0) return;
        const int depth = overview_depth(rows_.size.y);
        survey(depth);
        // One band back, so that every level begins with a row that has no void.
        start(std::max(first_row - rows_.band_rows(), 0), depth);
    }
    band.flags.assign(codes.size(), 0);
    std::span<std::uint8_t> flags = band.flags;
    FillLevel& finest = levels_.front();
    for (int z = first_row; !codes.empty(); ++z, codes = codes.subspan(rows_.size.x)) {
        finest.drop_before(z);
        while (z >= finest.finished_rows()) take_band();
        std::ranges::copy(finest.codes(z), codes.begin());
        for (const SampleRun run : finest.voids(z))
            std::fill(flags.begin() + run.begin, flags.begin() + run.end, void_flags_);
        flags = flags.subspan(rows_.size.x);
    }
    if (open_voids_) open_voids_->flag(first_row, band.flags);
}

void VoidFiller::survey(int depth) {
    std::vector<Halver> halvers;
    halvers.reserve(depth);
    for (int level = 0; level < depth; ++level) halvers.emplace_back(0, level_size(level).y);
    overview_ = Grid<std::int32_t>(level_size(depth));
    auto next = overview_.values().begin();
    for_each_band(rows_, progress_, [&](std::span<const std::int32_t> codes) {
        if (open_voids_) open_voids_->survey(codes);
        for (; !codes.empty(); codes = codes.subspan(rows_.size.x)) {
            std::optional<CodeRow> row = halvers[0].add(codes.first(rows_.size.x));
            for (int level = 1; row && level < depth; ++level) row = halvers[level].add(*row);
            if (row) next = std::ranges::copy(*row, next).out;
        }
    });
    if (std::ranges::max(overview_.values()) == HeightGrid::void_code)
        fail("every sample is a void; check the map and its no-data value");
    fill_grid(overview_);
}

void VoidFiller::start(int first_row, int depth) {
    for (int level = 0; level <= depth; ++level) levels_.emplace_back(level_size(level), first_row >> level);
    for (int level = 0; level < depth; ++level)
        halvers_.emplace_back(first_row >> level, level_size(level).y);
}

void VoidFiller::take_band() {
    rows_.read_band(levels_.front().end_row(), band_);
    FillLevel& top = levels_.back();
    for (std::span<const std::int32_t> codes = band_; !codes.empty(); codes = codes.subspan(rows_.size.x)) {
        levels_.front().add(codes.first(rows_.size.x));
        std::optional<CodeRow> row = halvers_[0].add(codes.first(rows_.size.x));
        for (std::size_t level = 1; row && level < halvers_.size(); ++level) {
            levels_[level].add(*row);
            row = halvers_[level].add(*row);
        }
        if (row) top.add_finished({&overview_(0, top.end_row()), row->size()});
    }
    for (std::size_t level = halvers_.size(); level-- > 0;) levels_[level].advance(levels_[level + 1]);
}

}  // namespace talus
