// A plane minus a bilinear surface has no peak inside a cell, and is linear along a cell's sides. So a
// triangle's greatest error is at a sample inside it, or somewhere along one of its slanted edges. This file
// looks at exactly those places.
#include "world/mesh_error.hpp"

#include <cmath>

namespace talus {
namespace {

/// Reference heights as seen from one corner of a coarse cell, in any of eight orientations.
struct Window {
    const std::int32_t* corner;
    std::ptrdiff_t along;
    std::ptrdiff_t across;

    float operator()(int i, int j) const {
        return static_cast<float>(corner[i * along + j * across] - *corner);
    }
    Window from_far_end(int length) const { return {corner + length * along, -along, across}; }
};

/// Along a straight edge over the line from (0, 0) to (Run, Run / Slant), for a slant of 1 or 2. Its ends are
/// that far above the surface.
template <int Run, int Slant>
float edge_error(const Window& at, float first_off = 0, float last_off = 0) {
    const float rise = (at(Run, Run / Slant) + last_off - first_off) / Run;
    float worst = 0;
    float before = first_off;
    for (int i = 0; i < Run; ++i) {
        const int j = i / Slant;
        const float surface = (at(i + 1, (i + 1) / Slant) + at(i + 1, (i + Slant) / Slant)) / 2;
        const float after = first_off + rise * static_cast<float>(i + 1) - surface;
        // Within a cell the error is a parabola. It lies within the control points of its two halves.
        const float twist = at(i, j) - at(i + 1, j) - at(i, j + 1) + at(i + 1, j + 1);
        const float control = (before + after) / 2 + twist / (2 * Slant);
        worst =
            std::max({worst, std::abs(after), std::abs(before + control) / 2, std::abs(control + after) / 2});
        before = after;
    }
    return worst;
}

/// A coarse cell of Size x Size reference cells.
template <int Size>
float cell_error(const Window& at) {
    const float east = at(Size, 0) / Size;
    const float south = at(0, Size) / Size;
    const float twist = at(Size, Size) / Size - east - south;
    float worst = std::max(edge_error<Size, 1>(at), edge_error<Size, 1>(at.from_far_end(Size)));
    for (int j = 0; j <= Size; ++j) {
        for (int i = 0; i <= Size; ++i) {
            const float plane = east * static_cast<float>(i) + south * static_cast<float>(j) - at(i, j);
            const float falling = plane + twist * static_cast<float>(std::min(i, j));
            const float rising = plane + twist * static_cast<float>(std::max(i + j - Size, 0));
            worst = std::max({worst, std::abs(falling), std::abs(rising)});
        }
    }
    return worst;
}

/// A finer patch beside the coarse edge a-b moves its odd vertex onto a. That leaves one quad that is not a
/// cell of its own grid, which the tessellator may split either way:
///
///     a-------b
///      \      |
///       c-----d
template <int Size>
float stitch_error(const Window& at) {
    constexpr int half = Size / 2;
    const float b = at(Size, 0);
    const float c = at(half, half);
    const float d = at(Size, half);
    float worst = std::max(
        {edge_error<half, 1>(at), edge_error<half, 1>(at.from_far_end(Size)), edge_error<Size, 2>(at)});
    for (int j = 0; j <= half; ++j) {
        for (int i = j; i <= Size; ++i) {
            const float u = static_cast<float>(i) / Size;
            const float v = static_cast<float>(j) / half;
            const float split_ad = i >= 2 * j ? b * u + (d - b) * v : (d - c) * (2 * u - v) + c * v;
            worst = std::max(worst, std::abs(split_ad - at(i, j)));
            // The other triangle of the split b-c is half of an ordinary finer cell.
            if (i + j <= Size) worst = std::max(worst, std::abs(b * u + (c - b / 2) * v - at(i, j)));
        }
    }
    return worst;
}

/// While a finer patch morphs, its vertex m may still lie on the coarse edge a-b when c has reached the
/// surface. The triangles of `stitch_error` bound all that this makes but the two here. At a patch's corner,
/// e may be on a coarse edge too.
///
///     a---m---b
///     | / |
///     e---c
template <int Size>
float morph_error(const Window& at, bool e_lags) {
    constexpr int half = Size / 2;
    const float m = at(Size, 0) / 2;
    const float e = e_lags ? at(0, Size) / 2 : at(0, half);
    const float twist = at(half, half) - m - e;
    float worst = edge_error<half, 1>(at.from_far_end(half), m - at(half, 0), e - at(0, half));
    for (int j = 0; j <= half; ++j) {
        for (int i = 0; i <= half; ++i) {
            const float mesh = m * static_cast<float>(i) + e * static_cast<float>(j) +
                               twist * static_cast<float>(std::max(i + j - half, 0));
            worst = std::max(worst, std::abs(mesh / half - at(i, j)));
        }
    }
    return worst;
}

template <int Size>
class PatchMeasure {
public:
    PatchMeasure(const TileLayout& layout, int level, const ErrorReference& reference)
        : layout_(layout),
          reference_(reference),
          reference_level_(std::max(level - reference_depth, 0)),
          cells_(layout.cells(level)),
          full_cells_(layout.last_sample() >> level) {}

    MeshError operator()(glm::ivec2 patch) const {
        const glm::ivec2 first = patch * gpu::patch_cells;
        const glm::ivec2 end = glm::min(first + gpu::patch_cells, cells_);
        MeshError error;
        for (int z = first.y; z < end.y; ++z) {
            for (int x = first.x; x < end.x; ++x) {
                const MeshError cell = is_full({x, z}) ? MeshError{own({x, z})} : narrow_cell_error({x, z});
                error = {std::max(error.own, cell.own), std::max(error.stitched, cell.stitched)};
            }
        }

        for (int along = 0; along < 2; ++along) {
            const int across = 1 - along;
            glm::ivec2 cell;
            for (cell[along] = first[along]; cell[along] < end[along]; ++cell[along]) {
                cell[across] = first[across] - 1;
                if (cell[across] >= 0) error.stitched = std::max(error.stitched, stitched(cell, along, true));
                cell[across] = end[across];
                if (cell[across] < cells_[across])
                    error.stitched = std::max(error.stitched, stitched(cell, along, false));
            }
        }
        return error;
    }

private:
    bool is_full(glm::ivec2 cell) const { return cell.x < full_cells_.x && cell.y < full_cells_.y; }

    /// A cell covers exactly one patch of the level three finer.
    double reference_error(glm::ivec2 cell) const {
        return reference_level_ > 0 ? reference_.patches(cell.x, cell.y).own_error : 0;
    }

    double own(glm::ivec2 cell) const {
        const Window window{&reference_.heights(cell.x * Size, cell.y * Size), 1, reference_.heights.width()};
        return cell_error<Size>(window) + reference_error(cell);
    }

    /// `cell` is just outside the patch, which touches its far side or its near one.
    double stitched(glm::ivec2 cell, int along, bool far_side) const {
        if (!is_full(cell)) return narrow_cell_error(cell).stitched;
        const std::array<std::ptrdiff_t, 2> stride{1, reference_.heights.width()};
        Window window{&reference_.heights(cell.x * Size, cell.y * Size), stride[along], stride[1 - along]};
        if (far_side) window = {window.corner + Size * window.across, window.along, -window.across};
        // A finer patch spans four coarse cells, and its odd vertices move towards its nearer corner.
        if (cell[along] % 4 >= 2) window = window.from_far_end(Size);
        float worst = std::max(stitch_error<Size>(window), morph_error<Size>(window, false));
        if ((cell[along] + 1) % gpu::patch_cells < 2)
            worst = std::max(worst, morph_error<Size>(window, true));
        return worst + reference_error(cell);
    }

    /// In a narrower last cell the diagonals miss the samples, so errors are bounded by way of the cell's own
    /// bilinear patch. The surface strays from that, and so may the vertices of a stitch or a morph.
    MeshError narrow_cell_error(glm::ivec2 cell) const {
        const Grid<std::int32_t>& at = reference_.heights;
        const glm::ivec2 first = cell * Size;
        const glm::ivec2 last = glm::min(first + Size, at.size() - 1);
        const auto weight = [&](int axis, int sample) {
            const auto place = [&](int i) { return layout_.place(axis, reference_level_, i); };
            return static_cast<double>(place(sample) - place(first[axis])) /
                   (place(last[axis]) - place(first[axis]));
        };
        const glm::dvec4 corners(at(first.x, first.y), at(last.x, first.y), at(first.x, last.y),
                                 at(last.x, last.y));
        double worst = 0;
        for (int z = first.y; z <= last.y; ++z) {
            const double west = std::lerp(corners[0], corners[2], weight(1, z));
            const double east = std::lerp(corners[1], corners[3], weight(1, z));
            for (int x = first.x; x <= last.x; ++x)
                worst = std::max(worst, std::abs(std::lerp(west, east, weight(0, x)) - at(x, z)));
        }
        const double stray = worst + reference_error(cell);
        const double twist = std::abs(corners[0] - corners[1] - corners[2] + corners[3]);
        return {stray + twist / 4, 2 * stray + twist / 4};
    }

    const TileLayout& layout_;
    const ErrorReference& reference_;
    int reference_level_;
    glm::ivec2 cells_;
    glm::ivec2 full_cells_;
};

}  // namespace

MeshError measure_mesh_error(const TileLayout& layout, int level, glm::ivec2 patch,
                             const ErrorReference& reference) {
    static_assert(1 << reference_depth == gpu::patch_cells);
    if (level == 1) return PatchMeasure<2>(layout, level, reference)(patch);
    if (level == 2) return PatchMeasure<4>(layout, level, reference)(patch);
    return PatchMeasure<8>(layout, level, reference)(patch);
}

}  // namespace talus
