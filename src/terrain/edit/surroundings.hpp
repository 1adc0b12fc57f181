#pragma once

#include "terrain/edit/draft.hpp"

namespace talus {

/// The heights of every level around some samples of level 0: all that a change to those is carried into, or
/// measured against. Reading each level once is most of what keeps an edit quick.
class Surroundings {
public:
    Surroundings(const Draft& draft, GridRect samples);

    Band<std::int32_t>& operator[](int level) { return levels_[level]; }
    const Band<std::int32_t>& operator[](int level) const { return levels_[level]; }

    /// Above level 0: the cells that are to be measured again. Where a change fills much of its patches,
    /// these are all of theirs.
    GridRect cells(int level) const { return measured_[level].cells; }
    /// Otherwise: the reference heights under those cells, from before the change.
    const Band<std::int32_t>* earlier_reference(int level) const {
        return measured_[level].is_sparse ? &measured_[level].earlier_reference : nullptr;
    }

private:
    struct Measured {
        GridRect cells;
        bool is_sparse = false;
        Band<std::int32_t> earlier_reference;
    };

    std::vector<Band<std::int32_t>> levels_;
    std::vector<Measured> measured_;
};

/// Those that lie over any cell of level 0 with one of its samples for a corner.
GridRect cells_touched(const TileLayout& layout, int level, GridRect samples);
/// The patches whose errors depend on some of level 0's samples.
GridRect patches_touched(const TileLayout& layout, int level, GridRect samples);
/// The samples of a level's reference that lie under its cells.
GridRect reference_samples(int level, GridRect cells);

}  // namespace talus
