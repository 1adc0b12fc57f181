#pragma once

#include "core/grid.hpp"
#include "terrain/bake/fill_level.hpp"
#include "terrain/bake/open_voids.hpp"
#include "terrain/model/row_passes.hpp"

namespace talus {

/// Stretches a smooth sheet over the voids of rows that pass through it. A filled height is an average of
/// known ones, so it makes no pit or tower.
///
/// The first void starts a survey, which makes a small copy of the whole map and fills that. The levels
/// between the copy and the map are then filled on the way, a little ahead of the rows that are asked for.
class VoidFiller {
public:
    /// The codes must be within `max_code` of zero.
    VoidFiller(Rows rows, ProgressCallback progress, Voids voids = Voids::fill,
               std::vector<SampleRect> coverage = {});

    /// Each of the rows' bands in turn. Its flags tell which samples were voids, and which of those make
    /// holes.
    void read(int first_row, FlaggedRows& band);

private:
    glm::ivec2 level_size(int level) const { return (rows_.size + (1 << level) - 1) >> level; }
    void survey(int depth);
    void start(int first_row, int depth);
    void take_band();

    Rows rows_;
    ProgressCallback progress_;
    std::uint8_t void_flags_;
    std::optional<OpenVoids> open_voids_;
    Grid<std::int32_t> overview_;
    std::vector<FillLevel> levels_;  // The last takes its rows from the overview.
    std::vector<Halver> halvers_;    // From each level to the next.
    CodeRow band_;
};

}  // namespace talus
