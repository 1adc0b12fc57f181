#pragma once

#include <algorithm>
#include <cstddef>
#include <utility>
#include <vector>

#include <glm/vec2.hpp>

namespace talus {

/// A two-dimensional array, row by row.
template <class T>
class Grid {
public:
    Grid() = default;
    explicit Grid(glm::ivec2 size) : size_(size), values_(static_cast<std::size_t>(size.x) * size.y) {}
    Grid(glm::ivec2 size, std::vector<T> values) : size_(size), values_(std::move(values)) {}

    glm::ivec2 size() const { return size_; }
    int width() const { return size_.x; }
    int height() const { return size_.y; }
    bool contains(int x, int z) const { return x >= 0 && z >= 0 && x < size_.x && z < size_.y; }

    T& operator()(int x, int z) { return values_[static_cast<std::size_t>(z) * size_.x + x]; }
    const T& operator()(int x, int z) const { return values_[static_cast<std::size_t>(z) * size_.x + x]; }

    /// Beyond an edge, the edge's value.
    const T& clamped(int x, int z) const {
        return (*this)(std::clamp(x, 0, size_.x - 1), std::clamp(z, 0, size_.y - 1));
    }

    std::vector<T>& values() { return values_; }
    const std::vector<T>& values() const { return values_; }

private:
    glm::ivec2 size_{0, 0};
    std::vector<T> values_;
};

}  // namespace talus
