#include "core/failure.hpp"
#include "nav/spots.hpp"

// A monotone sweep. Recast's own knows no blocks, and merges its regions into shapes that may have holes.

namespace talus::nav {
namespace {

constexpr int no_run = -1;
constexpr int many_runs = -2;

/// Like spots in a row.
struct Run {
    int first_spot = 0;
    int above = no_run;
    int below = no_run;
    std::uint16_t region = 0;
};

void meet(int& known, int run) {
    known = known == no_run || known == run ? run : many_runs;
}

class RegionMarker {
public:
    explicit RegionMarker(SpotField& field) : field_(field), run_of_(field.spots.size(), no_run) {}

    void mark(GridRect block) {
        runs_.clear();
        for (int z = block.first.y; z < block.end.y; ++z) {
            const Column row = row_of(block, z);
            for (int spot = row.first; spot < row.end; ++spot)
                add_to_run(spot, row.first, z == block.first.y);
        }
        for (int index = 0; index < std::ssize(runs_); ++index) {
            Run& run = runs_[index];
            const bool continues = run.above >= 0 && runs_[run.above].below == index;
            run.region = continues ? runs_[run.above].region : new_region(run);
        }
        for (int z = block.first.y; z < block.end.y; ++z) {
            const Column row = row_of(block, z);
            for (int spot = row.first; spot < row.end; ++spot)
                if (run_of_[spot] != no_run) field_.spots[spot].region = runs_[run_of_[spot]].region;
        }
    }

private:
    Column row_of(GridRect block, int z) const {
        return {field_.columns(block.first.x, z).first, field_.columns(block.end.x - 1, z).end};
    }

    void add_to_run(int index, int first_in_row, bool is_in_first_row) {
        const Spot& spot = field_.spots[index];
        if (spot.area == blocked_area) return;
        if (const int other = spot.beside[west]; other >= first_in_row && field_.spots[other].is_like(spot)) {
            run_of_[index] = run_of_[other];
        } else {
            run_of_[index] = static_cast<int>(runs_.size());
            runs_.push_back({index});
        }
        const int above = is_in_first_row ? no_spot : spot.beside[north];
        if (above == no_spot || !field_.spots[above].is_like(spot)) return;
        meet(runs_[run_of_[index]].above, run_of_[above]);
        meet(runs_[run_of_[above]].below, run_of_[index]);
    }

    std::uint16_t new_region(const Run& run) {
        field_.first_spots.push_back(run.first_spot);
        if (field_.first_spots.size() == first_border_region)
            fail("a navmesh tile has too many pieces; use a smaller cell");
        return static_cast<std::uint16_t>(field_.first_spots.size());
    }

    SpotField& field_;
    std::vector<int> run_of_;
    std::vector<Run> runs_;
};

/// Each side of the tile gets a region of its own, so that outlines have a corner where the tile has.
void mark_border(SpotField& field) {
    const GridRect inside = field.inside();
    for (int side = 0; side < 4; ++side) {
        const glm::ivec2 offset = side_offsets[side];
        const GridRect strip = inside.moved(offset * inside.size()).within(inside.grown(1));
        strip.for_each([&](glm::ivec2 at) {
            field.for_each_in(at, [&](int spot) {
                field.spots[spot].region = static_cast<std::uint16_t>(first_border_region + side);
            });
        });
    }
}

}  // namespace

void mark_regions(SpotField& field) {
    RegionMarker marker(field);
    GridRect{{0, 0}, glm::ivec2(tile_cells / block_cells)}.for_each([&](glm::ivec2 block) {
        const GridRect columns = GridRect{block, block + 1}.scaled(block_cells * field.resolution.parts);
        marker.mark(columns.moved(field.inside().first));
    });
    mark_border(field);
}

}  // namespace talus::nav
