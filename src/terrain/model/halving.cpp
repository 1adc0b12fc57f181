#include "terrain/model/halving.hpp"

#include "terrain/model/tile.hpp"

#include <cmath>
#include <cstring>

#include "core/vectorised.hpp"

namespace talus {
namespace {

/// The three finer samples that a [1 2 1] filter reads. Where they are not evenly spaced, at the map's edge,
/// the middle one stands for all: a plane then stays a plane.
glm::ivec3 filter_taps(int axis, int level, int sample, const TileLayout& layout) {
    const int middle = std::min(2 * sample, layout.cells(level - 1)[axis]);
    const bool even = middle > 0 && ((middle + 1) << (level - 1)) <= layout.last_sample()[axis];
    return even ? glm::ivec3(middle - 1, middle, middle + 1) : glm::ivec3(middle);
}

/// The finer columns that a filter reads for a rectangle.
GridRect columns_under(GridRect coarse, glm::ivec2 finer_size) {
    return GridRect{2 * coarse.first - 1, 2 * coarse.end}.within(finer_size);
}

/// With 16 bits for each channel, so that sums of texels are sums of these.
std::uint64_t widened(const glm::u8vec4& texel) {
    std::uint32_t narrow = 0;
    std::memcpy(&narrow, &texel, sizeof narrow);
    const std::uint64_t bits = narrow;
    return (bits | bits << 24) & 0x00ff'00ff'00ff'00ff;
}

TALUS_VECTORISED void smooth_rows(const Band<std::int32_t>& finer, int level, GridRect samples,
                                  const TileLayout& layout, double spacing_steps,
                                  std::span<std::int32_t> quarters, Band<std::int32_t>& smoothed) {
    // On a strip, a cell is no wider than the map.
    const int shortest_run = std::min({1 << level, layout.last_sample().x, layout.last_sample().y});
    const int dropped_bits = std::clamp(std::ilogb(spacing_steps * shortest_run), 8, 32) - 8;
    const GridRect under = columns_under(samples, finer.size());
    const int west_end = under.first.x;
    const auto filtered = [&](int west, int middle, int east) {
        const std::int64_t sixteenths = quarters[west - west_end] +
                                        std::int64_t{2} * quarters[middle - west_end] +
                                        quarters[east - west_end];
        const std::int64_t rounded = (sixteenths + (std::int64_t{8} << dropped_bits)) >> (dropped_bits + 4);
        return static_cast<std::int32_t>(rounded << dropped_bits);
    };
    const int last = smoothed.width() - 1;
    const int end_of_even = std::min(samples.end.x, last - 1);
    for (int z = samples.first.y; z < samples.end.y; ++z) {
        const glm::ivec3 rows = filter_taps(1, level, z, layout);
        const std::array taps{&finer(west_end, rows[0]), &finer(west_end, rows[1]),
                              &finer(west_end, rows[2])};
        for (std::size_t x = 0; x < quarters.size(); ++x)
            quarters[x] = taps[0][x] + 2 * taps[1][x] + taps[2][x];

        std::int32_t* row = &smoothed(samples.first.x, z);
        for (int x = std::max(samples.first.x, 1); x < end_of_even; ++x)
            row[x - samples.first.x] = filtered(2 * x - 1, 2 * x, 2 * x + 1);
        for (const int x : {0, last - 1, last}) {
            if (!samples.contains({x, z})) continue;
            const glm::ivec3 columns = filter_taps(0, level, x, layout);
            row[x - samples.first.x] = filtered(columns[0], columns[1], columns[2]);
        }
    }
}

TALUS_VECTORISED void filter_rows(const Band<glm::u8vec4>& finer, GridRect places,
                                  std::span<std::uint64_t> columns, Band<glm::u8vec4>& texels) {
    const GridRect under = columns_under(places, finer.size());
    const int finer_width = under.size().x;
    const int width = places.size().x;
    for (int z = places.first.y; z < places.end.y; ++z) {
        const auto row = [&](int offset) { return &finer.clamped(under.first.x, 2 * z + offset); };
        const std::array taps{row(-1), row(0), row(1)};
        for (int x = 0; x < finer_width; ++x)
            columns[x + 1] = widened(taps[0][x]) + 2 * widened(taps[1][x]) + widened(taps[2][x]);
        columns.front() = columns[1];
        std::fill_n(columns.rbegin(), 2, columns[finer_width]);

        const std::uint64_t* from = &columns[2 * places.first.x - under.first.x];
        glm::u8vec4* to = &texels(places.first.x, z);
        for (int x = 0; x < width; ++x) {
            const std::uint64_t sum =
                from[2 * x] + 2 * from[2 * x + 1] + from[2 * x + 2] + 0x0008'0008'0008'0008;
            const std::uint64_t mean = (sum >> 4) & 0x00ff'00ff'00ff'00ff;
            const auto narrow = static_cast<std::uint32_t>(mean | mean >> 24);
            std::memcpy(static_cast<void*>(to + x), &narrow, sizeof narrow);
        }
    }
}

}  // namespace

void halve(const Band<std::int32_t>& finer, GridRect samples, Band<std::int32_t>& heights) {
    const int even_count = std::min(samples.end.x, heights.width() - 1) - samples.first.x;
    for (int z = samples.first.y; z < samples.end.y; ++z) {
        const std::int32_t* from = &finer.clamped(2 * samples.first.x, 2 * z);
        std::int32_t* to = &heights(samples.first.x, z);
        for (int x = 0; x < even_count; ++x) to[x] = from[2 * x];
        if (samples.end.x == heights.width()) to[even_count] = finer.clamped(finer.width(), 2 * z);
    }
}

void smooth_and_halve(const Band<std::int32_t>& finer, int level, GridRect samples, const TileLayout& layout,
                      double spacing_steps, Band<std::int32_t>& smoothed) {
    std::vector<std::int32_t> quarters(columns_under(samples, finer.size()).size().x);
    smooth_rows(finer, level, samples, layout, spacing_steps, quarters, smoothed);
}

void halve(const Band<glm::u8vec4>& finer, GridRect places, Band<glm::u8vec4>& texels) {
    // With room for the edge to repeat: once in the west, and twice in the east.
    std::vector<std::uint64_t> columns(columns_under(places, finer.size()).size().x + 3);
    filter_rows(finer, places, columns, texels);
}

void halve_holes(const Band<std::uint8_t>& finer, GridRect cells, Band<std::uint8_t>& holes) {
    cells.for_each([&](glm::ivec2 at) {
        const auto part = [&](int x, int z) { return finer.clamped(2 * at.x + x, 2 * at.y + z); };
        holes(at.x, at.y) = part(0, 0) & part(1, 0) & part(0, 1) & part(1, 1);
    });
}

void find_holes(const Band<std::uint8_t>& flags, GridRect cells, Band<std::uint8_t>& holes) {
    cells.for_each([&](glm::ivec2 at) {
        const auto corner = [&](int x, int z) { return flags(at.x + x, at.y + z); };
        holes(at.x, at.y) = (corner(0, 0) | corner(1, 0) | corner(0, 1) | corner(1, 1)) & hole_flag;
    });
}

}  // namespace talus
