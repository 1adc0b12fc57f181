#pragma once

#include <optional>

#include "query/grid_space.hpp"
#include "query/held_tiles.hpp"

namespace talus::query {

/// One revision of the surface as a quadtree of squares, whose leaves are bilinear cells. It is for one
/// thread at a time.
///
/// Where a tile is lacking, the whole query starts again on a coarser surface. Mixing two levels would leave
/// steps between them, for rays to slip through.
class Ground {
public:
    Ground(World world, TileAllowance& allowance);

    void move_to(World world);
    void drop_tiles();
    void set_patience(Patience patience) { patience_ = patience; }
    void post_requests() { tiles_.post_requests(); }

    const World& world() const { return world_; }
    const GridSpace& space() const { return space_; }
    bool displaces() const { return displaces_; }

    /// Runs a query, on coarser and coarser data until nothing is lacking. It throws only for lack of memory.
    template <class Query>
    auto answer(const Query& query) -> decltype(query()) {
        decltype(query()) result;
        try {
            for (result = query(); lacks_tile_; result.is_exact = false) {
                coarsen();
                result = query();
            }
        } catch (const std::exception& failure) {
            restore_detail();
            if (is_lack_of_memory(failure)) throw;
            result = {};
            result.outcome = Outcome::failed;
        }
        restore_detail();
        return result;
    }

    /// Runs a quick path, which may read a tile that the answer does not depend on. False if it gives up, or
    /// a tile is lacking or unreadable. `answer` then has the last word.
    template <class QuickPath>
    bool attempt(const QuickPath& path) {
        bool is_done = false;
        try {
            is_done = path();
        } catch (const std::exception&) {
            is_done = false;
        }
        return !std::exchange(lacks_tile_, false) && is_done;
    }

    /// If so, what the functions below gave means nothing, and the query should give up.
    bool lacks_tile() const { return lacks_tile_; }
    bool is_exact() const { return level_ == 0 && uses_displacement_ == displaces_; }

    Square root() const { return {layout().base_level() + tile_log2, {0, 0}}; }
    int leaf_log2() const {
        return uses_displacement_ ? world_.data().appearance().displacement_level() : level_;
    }
    /// It holds the surface over a square. Nothing off the map, or in a hole.
    std::optional<Box> box(Square square);
    /// The leaf at `at`, which is on the map. Nothing in a hole.
    std::optional<Cell> leaf(glm::ivec2 at);
    /// The height that is stored at a place on the map, in a hole too. It is not displaced.
    double stored_code(glm::dvec2 place);
    /// As `GroundHeight` has it.
    bool is_filled(glm::dvec2 place);
    /// As `GroundPoint` has it. Nothing if a tile is lacking.
    std::optional<int> layer(glm::dvec2 place);

    /// For the quick paths, which read level 0 themselves.
    const HeldTiles& tiles() const { return tiles_; }
    HeldTiles& tiles() { return tiles_; }
    const HeldTiles::Entry* finest_tile(glm::ivec2 position) { return tiles_.get({0, position}, patience_); }

private:
    struct KnownRise {
        glm::ivec2 point{-1, -1};
        float rise_m = 0;
    };

    const TileLayout& layout() const { return world_.data().layout(); }
    static bool is_lack_of_memory(const std::exception& failure);
    void coarsen();
    void restore_detail() {
        level_ = 0;
        uses_displacement_ = displaces_;
        is_outline_ = lacks_tile_ = false;
    }

    const HeldTiles::Entry* tile_of(glm::ivec2 cell);
    std::optional<Cell> stored_cell(glm::ivec2 at, bool covers_holes = false);
    std::optional<glm::dvec2> code_range(Square square);
    double outline_code(glm::ivec2 corner) const;
    double rise(glm::ivec2 point);
    GroundProbe& probe();

    World world_;
    GridSpace space_;
    bool displaces_;
    Patience patience_ = Patience::wait;

    int level_ = 0;
    bool uses_displacement_;
    bool is_outline_ = false;  // The last resort: a cell for each tile, from the file's directory.
    bool lacks_tile_ = false;

    HeldTiles tiles_;
    std::optional<GroundProbe> probe_;
    // A displacement tile would cost 66,000 of these for the sake of a few.
    std::vector<KnownRise> known_rises_;
};

}  // namespace talus::query
