#include "terrain/bake/fill_level.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "talus/height_grid.hpp"

namespace talus {
namespace {

bool is_void(std::int32_t code) {
    return code == HeightGrid::void_code;
}

std::int32_t mean_of_known(const std::array<std::int32_t, 4>& codes) {
    std::int32_t sum = 0;
    int known = 0;
    for (const std::int32_t code : codes) {
        sum += is_void(code) ? 0 : code;
        known += is_void(code) ? 0 : 1;
    }
    if (known == 4) return (sum + 2) >> 2;
    if (known == 0) return HeightGrid::void_code;
    return static_cast<std::int32_t>(std::lround(static_cast<double>(sum) / known));
}

}  // namespace

std::optional<CodeRow> Halver::add(std::span<const std::int32_t> row) {
    if (next_row_++ % 2 == 0) {
        north_.assign(row.begin(), row.end());
        if (next_row_ < height_) return std::nullopt;
    }
    CodeRow halved((row.size() + 1) / 2);
    for (std::size_t x = 0; x < halved.size(); ++x) {
        const std::size_t east = std::min(2 * x + 1, row.size() - 1);
        halved[x] = mean_of_known({north_[2 * x], north_[east], row[2 * x], row[east]});
    }
    return halved;
}

FillLevel::FillLevel(glm::ivec2 size, int first_row)
    : size_(size), first_row_(first_row), next_row_(first_row), finished_rows_(first_row), relaxed_(size.x) {}

void FillLevel::add(std::span<const std::int32_t> codes) {
    Row& row = rows_.emplace_back(Row{CodeRow(size_.x + 2), {}});
    std::ranges::copy(codes, row.padded.begin() + 1);
    add_runs(codes, HeightGrid::void_code, row.voids);
}

void FillLevel::add_finished(std::span<const std::int32_t> codes) {
    add(codes);
    next_row_ = finished_rows_ = end_row();
}

void FillLevel::advance(FillLevel& coarser) {
    for (; finished_rows_ < size_.y; ++next_row_) {
        if (next_row_ < size_.y) {
            const int last_coarse_row = std::min((next_row_ + 1) / 2, coarser.size_.y - 1);
            if (next_row_ >= end_row() || last_coarse_row >= coarser.finished_rows_) break;
            interpolate(next_row_, coarser);
        }
        for (int sweep = 0; sweep < sweeps; ++sweep)
            if (const int z = next_row_ - 1 - sweep; z >= finished_rows_ && z < size_.y) relax(z, sweep);
        finished_rows_ = std::max(finished_rows_, next_row_ + 1 - sweeps);
    }
    coarser.drop_before(next_row_ / 2 - 1);
}

std::span<const std::int32_t> FillLevel::codes(int z) const {
    return std::span(rows_[z - first_row_].padded).subspan(1, size_.x);
}

void FillLevel::drop_before(int z) {
    // The last finished row is still a neighbour.
    for (; first_row_ < std::min(z, finished_rows_ - 1); ++first_row_) rows_.pop_front();
}

FillLevel::Row& FillLevel::clamped_row(int z) {
    return rows_[std::clamp(z, 0, size_.y - 1) - first_row_];
}

void FillLevel::interpolate(int z, FillLevel& coarser) {
    Row& row = clamped_row(z);
    if (row.voids.empty()) return;
    const std::int32_t* own = &coarser.clamped_row(z / 2).padded[1];
    const std::int32_t* other = &coarser.clamped_row(z / 2 + z % 2 * 2 - 1).padded[1];
    const auto column = [&](int x) { return std::int64_t{3 * own[x] + other[x]}; };
    for (const SampleRun run : row.voids) {
        for (int x = run.begin; x < run.end; ++x) {
            const int beside = std::clamp(x / 2 + x % 2 * 2 - 1, 0, coarser.size_.x - 1);
            row.padded[x + 1] = static_cast<std::int32_t>((3 * column(x / 2) + column(beside) + 8) >> 4);
        }
    }
}

void FillLevel::relax(int z, int sweep) {
    Row& row = clamped_row(z);
    if (row.voids.empty()) return;
    std::int32_t* middle = &row.padded[1];
    middle[-1] = middle[0];
    middle[size_.x] = middle[size_.x - 1];
    const std::int32_t* north = &clamped_row(z - 1).padded[1];
    const std::int32_t* south = &clamped_row(z + 1).padded[1];
    const int rounding = 1 + sweep % 2;  // Halves round down and up in turn.
    for (const SampleRun run : row.voids) {
        // A whole run changes at once, so that the loop vectorises.
        for (int x = run.begin; x < run.end; ++x)
            relaxed_[x] = (middle[x - 1] + middle[x + 1] + north[x] + south[x] + rounding) >> 2;
        std::copy(relaxed_.begin() + run.begin, relaxed_.begin() + run.end, middle + run.begin);
    }
}

}  // namespace talus
