#pragma once

#include <atomic>
#include <exception>
#include <map>

#include "query/cell.hpp"
#include "talus/surface.hpp"
#include "terrain/stream/world_data.hpp"

namespace talus::query {

/// The cache cannot drop a tile that is held, so all that one `Surface` holds is counted against a limit.
struct TileAllowance {
    int most = 0;
    std::atomic<int> held = 0;
    std::function<void()> empty_idle_holders;
};

/// The height tiles that one caller used last, to be found again with no lock. It is for one thread at a
/// time.
class HeldTiles {
public:
    struct Entry {
        const HeightTile* tile = nullptr;
        int key = -1;
        bool has_holes = false;
        bool has_filled = false;

        bool is_hole(glm::ivec2 cell) const {
            return has_holes && tile->is_hole(cell & (shader::tile_cells - 1));
        }
        /// `within` runs from 0 to 1 across the cell.
        bool is_filled(glm::ivec2 cell, glm::dvec2 within) const {
            return has_filled && tile->is_filled(cell & (shader::tile_cells - 1), within);
        }
    };

    HeldTiles(const WorldData& data, TileAllowance& allowance) : data_(&data), allowance_(allowance) {}
    HeldTiles(const HeldTiles&) = delete;
    HeldTiles& operator=(const HeldTiles&) = delete;
    ~HeldTiles() { drop_all(); }

    /// Of level 0; null unless it is held.
    const Entry* held(glm::ivec2 position) const {
        const Entry& entry = entries_[slot_of({0, position})];
        return entry.key == key_of(position) ? &entry : nullptr;
    }
    /// Null if it is not in RAM and there is no patience. It lasts until another tile is asked for.
    const Entry* get(TileKey key, Patience patience) {
        const Entry& entry = entries_[slot_of(key)];
        return entry.key == key_of(key.position) ? &entry : fetch(key, patience);
    }
    /// The same for a tile of any kind, which it does not hold.
    TilePointer get_once(TileId id, Patience patience);

    /// The highest code of each patch, row by row, `stride` apart.
    struct PatchTops {
        const std::int32_t* first;
        int stride;
    };
    /// A tile's records are too large to stay in the processor's cache, so one that rays often cross gets a
    /// copy of just these. It must be of level 0.
    PatchTops patch_tops(const Entry& entry) {
        Tops& tops = tops_[&entry - entries_.data()];
        if (tops.uses == uses_worth_a_copy) return {tops.copy.data(), 1};
        if (tops.uses + 1 == uses_worth_a_copy) copy_tops(*entry.tile, tops.copy);
        ++tops.uses;
        return {&entry.tile->patches[0].high, sizeof(shader::PatchRecord) / sizeof(std::int32_t)};
    }

    /// Starts to load the tiles that were lacking.
    void post_requests() {
        if (has_news_) post_wanted();
    }
    /// Until this, a tile that could not be read fails again without a read.
    void forget_failures() {
        if (!failures_.empty()) failures_.clear();
    }
    /// Keeps the tiles that are the same in another revision. The present one must still exist.
    void move_to(const WorldData& data);
    void drop_all();

private:
    static constexpr int side = 16;
    static constexpr int slot_count = side * side + shader::max_levels;

    static constexpr int uses_worth_a_copy = 64;

    struct Tops {
        std::vector<std::int32_t> copy;
        int uses = 0;
    };

    static void copy_tops(const HeightTile& tile, std::vector<std::int32_t>& copy);
    static int key_of(glm::ivec2 position) { return position.y << 16 | position.x; }
    static int slot_of(TileKey key) {
        if (key.level > 0) return side * side + key.level;
        return (key.position.y & (side - 1)) * side + (key.position.x & (side - 1));
    }

    const Entry* fetch(TileKey key, Patience patience);
    TilePointer wait_for(TileId id);
    void drop(int slot);
    void want(TileId id);
    void post_wanted();

    std::array<Entry, slot_count> entries_;
    std::array<Tops, slot_count> tops_;
    std::array<TilePointer, slot_count> owners_;
    std::array<TileId, slot_count> ids_;
    int count_ = 0;
    const WorldData* data_;
    TileAllowance& allowance_;
    std::vector<TileId> wanted_;  // The latest first.
    bool has_news_ = false;
    std::map<std::int64_t, std::exception_ptr> failures_;  // By the tile's number.
};

}  // namespace talus::query
