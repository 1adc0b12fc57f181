#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <vector>

#include "core/grid.hpp"
#include "core/grid_rect.hpp"

namespace talus {

/// A rectangle of a large grid, by that grid's coordinates. One of whole rows can grow to the south, and be
/// dropped from the north.
template <class T>
class Band {
public:
    Band() = default;
    /// Up to `expected_rows` fit without moving, which would take twice the memory for a moment.
    Band(glm::ivec2 size, int expected_rows)
        // An odd number of cache lines, or a column of a map 2^n + 1 wide would fall into one set of the
        // cache.
        : size_(size), stride_((size.x + 15) / 16 * 16 | 16), end_column_(size.x) {
        values_.reserve(std::min(expected_rows, size.y) * stride_);
    }

    /// Zeros, for the part of the rectangle that is within the grid.
    Band(glm::ivec2 size, GridRect wanted) : size_(size) {
        const GridRect held = wanted.within(size);
        if (held.is_empty()) return;
        stride_ = held.size().x;
        first_column_ = held.first.x;
        end_column_ = held.end.x;
        first_row_ = held.first.y;
        extend_to(held.end.y);
    }

    explicit Band(Grid<T> whole)
        : size_(whole.size()),
          stride_(size_.x),
          end_column_(size_.x),
          end_row_(size_.y),
          values_(std::move(whole.values())) {}

    GridRect held() const { return {{first_column_, first_row_}, {end_column_, end_row_}}; }
    std::size_t size_bytes() const { return values_.size() * sizeof(T); }

    /// Of the whole grid.
    glm::ivec2 size() const { return size_; }
    int width() const { return size_.x; }
    int height() const { return size_.y; }
    bool contains(int x, int z) const { return x >= 0 && z >= 0 && x < size_.x && z < size_.y; }

    /// From one row to the next, in values.
    std::ptrdiff_t stride() const { return stride_; }
    /// The first row that has not been added yet.
    int end_row() const { return end_row_; }

    T& operator()(int x, int z) { return values_[(z - first_row_) * stride_ + (x - first_column_)]; }
    const T& operator()(int x, int z) const {
        return values_[(z - first_row_) * stride_ + (x - first_column_)];
    }

    /// Beyond an edge of the whole grid, the edge's value.
    const T& clamped(int x, int z) const {
        return (*this)(std::clamp(x, 0, size_.x - 1), std::clamp(z, 0, size_.y - 1));
    }

    Grid<T> cut(glm::ivec2 first, glm::ivec2 size) const {
        std::vector<T> values;
        values.reserve(static_cast<std::size_t>(size.x) * size.y);
        for (int z = first.y; z < first.y + size.y; ++z)
            values.insert(values.end(), &(*this)(first.x, z), &(*this)(first.x, z) + size.x);
        return {size, std::move(values)};
    }

    /// Takes the values of a rectangle that both hold.
    void copy_from(const Band& other, GridRect part) {
        for (int z = part.first.y; z < part.end.y && !part.is_empty(); ++z)
            std::copy_n(&other(part.first.x, z), part.size().x, &(*this)(part.first.x, z));
    }

    void extend_to(int end_row) {
        end_row_ = end_row;
        values_.resize((end_row_ - first_row_) * stride_);
    }

    /// For a band with no rows yet: it holds zeros from one row up to another.
    void start_with_zeros(int first_row, int end_row) {
        first_row_ = first_row;
        extend_to(end_row);
    }

    void append(std::span<const T> row) {
        values_.insert(values_.end(), row.begin(), row.end());
        extend_to(end_row_ + 1);
    }

    void drop_before(int row) {
        row = std::clamp(row, first_row_, end_row_);
        values_.erase(values_.begin(), values_.begin() + (row - first_row_) * stride_);
        first_row_ = row;
    }

private:
    glm::ivec2 size_{0, 0};
    std::ptrdiff_t stride_ = 0;
    int first_column_ = 0;
    int end_column_ = 0;
    int first_row_ = 0;
    int end_row_ = 0;
    std::vector<T> values_;
};

}  // namespace talus
