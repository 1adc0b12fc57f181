#pragma once

#include <cstdint>

#include <glm/common.hpp>
#include <glm/vec2.hpp>

namespace talus {

/// The places of a grid from `first` up to, but not including, `end`.
struct GridRect {
    glm::ivec2 first{0, 0};
    glm::ivec2 end{0, 0};

    glm::ivec2 size() const { return end - first; }
    bool is_empty() const { return end.x <= first.x || end.y <= first.y; }
    std::int64_t count() const { return is_empty() ? 0 : std::int64_t{size().x} * size().y; }
    bool contains(glm::ivec2 at) const {
        return at.x >= first.x && at.y >= first.y && at.x < end.x && at.y < end.y;
    }

    GridRect grown(int margin) const { return is_empty() ? *this : GridRect{first - margin, end + margin}; }
    GridRect moved(glm::ivec2 by) const { return {first + by, end + by}; }
    GridRect scaled(int factor) const { return {first * factor, end * factor}; }
    GridRect within(GridRect other) const { return {glm::max(first, other.first), glm::min(end, other.end)}; }
    GridRect within(glm::ivec2 grid_size) const { return within(GridRect{{0, 0}, grid_size}); }
    GridRect joined(GridRect other) const {
        if (is_empty() || other.is_empty()) return is_empty() ? other : *this;
        return {glm::min(first, other.first), glm::max(end, other.end)};
    }
    /// The squares of that side that hold any of it, leaving out those at negative places.
    GridRect squares(int side) const {
        return is_empty() ? GridRect() : GridRect{glm::max(first, 0) / side, (end + side - 1) / side};
    }

    template <class Visit>
    void for_each(const Visit& visit) const {
        for (int z = first.y; z < end.y; ++z)
            for (int x = first.x; x < end.x; ++x) visit(glm::ivec2(x, z));
    }

    bool operator==(const GridRect&) const = default;
};

}  // namespace talus
