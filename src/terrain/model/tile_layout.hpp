#pragma once

#include <algorithm>
#include <array>

#include "shared/tile.hlsli"

namespace talus {

struct TileKey {
    int level = 0;  ///< 0 has every sample; each level above has every second of the one below.
    glm::ivec2 position{0, 0};

    /// Quadrants count along x first.
    TileKey child(int quadrant) const {
        return {level - 1, position * 2 + glm::ivec2(quadrant & 1, quadrant >> 1)};
    }
};

/// How a map of some size is cut into levels, tiles and patches. The top level is a single patch.
class TileLayout {
public:
    explicit TileLayout(glm::ivec2 samples) : last_sample_(samples - 1) {
        do {
            const glm::ivec2 count = tiles(level_count_);
            first_index_[level_count_ + 1] = first_index_[level_count_] + count.x * count.y;
            if (count != glm::ivec2(1, 1)) ++base_level_;
        } while (patches(level_count_++) != glm::ivec2(1, 1));
    }

    int level_count() const { return level_count_; }
    int tile_count() const { return first_index_[level_count_]; }
    TileKey root() const { return {level_count_ - 1, {0, 0}}; }
    /// The levels of a single tile make the **base**: the whole world, coarsely. Its tiles are the last.
    int base_level() const { return base_level_; }
    int base_tile_count() const { return level_count_ - base_level_; }
    int first_base_tile() const { return first_index_[base_level_]; }
    glm::ivec2 last_sample() const { return last_sample_; }

    glm::ivec2 cells(int level) const { return (last_sample_ + (1 << level) - 1) >> level; }
    glm::ivec2 samples(int level) const { return cells(level) + 1; }
    glm::ivec2 patches(int level) const { return divide_up(cells(level), shader::patch_cells); }
    glm::ivec2 tiles(int level) const { return divide_up(cells(level), shader::tile_cells); }

    /// Where a level's sample stands, in level 0's samples. The last cell of a level may be narrower.
    int place(int axis, int level, int sample) const { return std::min(sample << level, last_sample_[axis]); }

    bool contains(TileKey key) const {
        const glm::ivec2 count = tiles(key.level);
        return key.position.x < count.x && key.position.y < count.y;
    }

    /// Tiles are numbered from level 0 up, row by row.
    int index(TileKey key) const {
        return first_index_[key.level] + key.position.y * tiles(key.level).x + key.position.x;
    }

    TileKey key(int index) const {
        int level = 0;
        while (index >= first_index_[level + 1]) ++level;
        const int columns = tiles(level).x;
        const int within = index - first_index_[level];
        return {level, {within % columns, within / columns}};
    }

private:
    static glm::ivec2 divide_up(glm::ivec2 value, int divisor) { return (value + divisor - 1) / divisor; }

    glm::ivec2 last_sample_;
    int level_count_ = 0;
    int base_level_ = 0;
    std::array<int, shader::max_levels + 1> first_index_{};
};

}  // namespace talus
