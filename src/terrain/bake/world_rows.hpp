#pragma once

#include <algorithm>
#include <span>
#include <utility>
#include <vector>

#include "core/failure.hpp"
#include "talus/world.hpp"
#include "terrain/model/tile.hpp"

namespace talus {

/// A world's samples, row by row. It holds one row of level 0's tiles.
class WorldRows {
public:
    struct Row {
        std::span<const std::int32_t> codes;
        std::span<const SampleFlags> flags;
    };

    explicit WorldRows(World world) : world_(std::move(world)) {}

    const World& world() const { return world_; }

    /// It holds until the next call.
    Row row(int z) {
        const GridShape& shape = world_.info().shape;
        const auto width = static_cast<std::size_t>(shape.width);
        const int top = z / shader::tile_cells * shader::tile_cells;
        if (std::exchange(top_, -1) != top) {
            const int row_count = std::min(shader::tile_cells, shape.height - top);
            codes_.resize(row_count * width);
            flags_.resize(codes_.size());
            value_or_fail(world_.read_samples({0, top}, {shape.width, row_count}, codes_, flags_));
        }
        top_ = top;
        return {std::span(codes_).subspan((z - top) * width, width),
                std::span(flags_).subspan((z - top) * width, width)};
    }

private:
    World world_;
    int top_ = -1;  // The first row that is held.
    std::vector<std::int32_t> codes_;
    std::vector<SampleFlags> flags_;
};

}  // namespace talus
