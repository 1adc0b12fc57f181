#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <span>
#include <vector>

#include <glm/vec2.hpp>

#include "terrain/model/sample_runs.hpp"

namespace talus {

using CodeRow = std::vector<std::int32_t>;

/// Turns rows into half as many, half as long: the means of the known samples in each 2x2 block.
class Halver {
public:
    Halver(int first_row, int height) : next_row_(first_row), height_(height) {}

    /// Gives a row for every second one, and for the last.
    std::optional<CodeRow> add(std::span<const std::int32_t> row);

private:
    int next_row_;
    int height_;
    CodeRow north_;
};

/// Fills the voids of one level as its rows pass through. They start from the next coarser level's answer,
/// and are then averaged with their neighbours. Each sweep runs one row behind the one before, so few rows
/// are held.
class FillLevel {
public:
    /// Each level starts from a good guess, so a few sweeps do what thousands would on one level.
    static constexpr int sweeps = 24;

    /// Unless `first_row` is 0, that row must have no void.
    FillLevel(glm::ivec2 size, int first_row);

    void add(std::span<const std::int32_t> codes);
    /// Takes a row that has been filled already.
    void add_finished(std::span<const std::int32_t> codes);

    /// Goes as far as its own rows and the finished rows of `coarser` allow, and drops those that it has
    /// used.
    void advance(FillLevel& coarser);

    int end_row() const { return first_row_ + static_cast<int>(rows_.size()); }
    /// The rows before this have their final heights.
    int finished_rows() const { return finished_rows_; }
    std::span<const std::int32_t> codes(int z) const;
    /// The samples of a row that were voids.
    std::span<const SampleRun> voids(int z) const { return rows_[z - first_row_].voids; }
    void drop_before(int z);

private:
    struct Row {
        CodeRow padded;  // With one more at each end.
        std::vector<SampleRun> voids;
    };

    Row& clamped_row(int z);
    void interpolate(int z, FillLevel& coarser);
    void relax(int z, int sweep);

    glm::ivec2 size_;
    int first_row_;
    int next_row_;  // To interpolate. It runs on past the last row until every sweep has got there.
    int finished_rows_;
    std::deque<Row> rows_;
    CodeRow relaxed_;
};

}  // namespace talus
