#include "io/raster/import/raster_rows.hpp"

#include <algorithm>

#include "io/raster/import/files/gdal_messages.hpp"

namespace talus {
namespace {

/// Few enough to stay in a core's cache between GDAL and the coding.
constexpr int values_per_read = 1 << 16;
/// Decoding is under half of a bake's work, so more would only wait.
constexpr int max_lanes = 8;
/// Each strip of a PNG that is read backwards is decoded from the top of the file, so they are large.
constexpr int backward_strip_samples = 1 << 26;

}  // namespace

RasterRows::RasterRows(Jobs jobs, Raster& raster, const Placement& placement, const HeightCoding& coding)
    : coding_(coding),
      size_(raster.facts().size),
      block_(raster.facts().block),
      starts_in_south_(placement.starts_in_south()),
      starts_in_east_(placement.starts_in_east()),
      fights_the_file_(starts_in_south_ && raster.facts().is_forward_only),
      lanes_{{&raster}},
      jobs_(std::move(jobs)) {
    const int rows = fights_the_file_ ? backward_strip_samples / size_.x : std::max(64, (1 << 20) / size_.x);
    strip_rows_ = (rows + block_.y - 1) / block_.y * block_.y;

    while (size_.y >= 2 * rows && std::ssize(lanes_) < std::min(jobs_.cores(), max_lanes)) {
        std::unique_ptr<Raster> copy = raster.copy_for_thread();
        if (!copy) break;
        lanes_.push_back({copies_.emplace_back(std::move(copy)).get()});
    }
}

void RasterRows::read(int first_row, std::span<std::int32_t> codes) {
    const auto count = static_cast<int>(codes.size() / size_.x);
    const int first = starts_in_south_ ? size_.y - first_row - count : first_row;
    const int first_strip = first / strip_rows_;
    const int last_strip = (first + count - 1) / strip_rows_;
    parallel_for(jobs_, static_cast<int>(lanes_.size()), [&](int lane) {
        for (int step = 0; step <= last_strip - first_strip; ++step) {
            const int strip = starts_in_south_ ? last_strip - step : first_strip + step;
            enter_strip(lanes_[lane], strip);
            const SampleRect whole{{0, std::max(first, strip * strip_rows_)},
                                   {size_.x, std::min(first + count, (strip + 1) * strip_rows_)}};
            read_window(lanes_[lane], share_of(lane, whole), first_row, codes);
        }
    });
}

std::vector<std::string> RasterRows::warnings() const {
    std::vector<std::string> all;
    for (const Lane& lane : lanes_) add_warnings(lane.raster->facts().warnings, all);
    return all;
}

/// The same columns of tiles every time, so that each is decoded once; or else some of the rows.
SampleRect RasterRows::share_of(int lane, SampleRect whole) const {
    const int axis = block_.x < size_.x ? 0 : 1;
    const int first_block = whole.first[axis] / block_[axis];
    const int blocks = (whole.end[axis] - 1) / block_[axis] + 1 - first_block;
    const auto edge = [&](int index) {
        const int block = first_block + blocks * index / static_cast<int>(lanes_.size());
        return std::clamp(block * block_[axis], whole.first[axis], whole.end[axis]);
    };
    SampleRect share = whole;
    share.first[axis] = edge(lane);
    share.end[axis] = edge(lane + 1);
    return share;
}

void RasterRows::enter_strip(Lane& lane, int strip) const {
    if (lane.cached_strip == strip) return;
    if (lane.cached_strip >= 0) lane.raster->drop_cached_blocks();
    lane.cached_strip = strip;
    if (!fights_the_file_) return;
    // One sample of a row brings all of it into the cache.
    const int first = strip * strip_rows_;
    lane.values.resize(std::min(strip_rows_, size_.y - first));
    lane.raster->read({0, first}, {1, lane.values.size()}, lane.values);
}

void RasterRows::read_window(Lane& lane, SampleRect window, int first_row,
                             std::span<std::int32_t> codes) const {
    const int width = window.end.x - window.first.x;
    if (width == 0) return;
    const int column = starts_in_east_ ? size_.x - window.end.x : window.first.x;
    const int rows_per_read = std::max(1, values_per_read / width);
    for (int z = window.first.y; z < window.end.y; z += rows_per_read) {
        const int rows = std::min(rows_per_read, window.end.y - z);
        lane.values.resize(static_cast<std::size_t>(rows) * width);
        lane.raster->read({window.first.x, z}, {width, rows}, lane.values);
        for (int i = 0; i < rows; ++i) {
            const std::size_t row = (starts_in_south_ ? size_.y - 1 - (z + i) : z + i) - first_row;
            const auto target = codes.subspan(row * size_.x + column, width);
            coding_.encode(std::span(lane.values).subspan(i * width, width), target);
            if (starts_in_east_) std::ranges::reverse(target);
        }
    }
}

}  // namespace talus
