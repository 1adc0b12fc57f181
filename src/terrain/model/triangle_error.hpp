#pragma once

// A plane minus a bilinear surface has no peak inside a cell, and is linear along a cell's sides. So a
// triangle's greatest error is at a sample inside it, or somewhere along one of its slanted edges. This file
// looks at exactly those places. Its loops are unrolled, so that a loop over cells around them vectorises.

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>

namespace talus::triangle_error {

/// By value: the references of `std::max` keep some loops from vectorising.
inline float greater(float a, float b) {
    return a > b ? a : b;
}

/// Reference heights as seen from one corner of a coarse cell, in any of eight orientations.
struct Window {
    const std::int32_t* corner;
    std::ptrdiff_t along;
    std::ptrdiff_t across;

    std::int32_t code(int i, int j) const { return corner[i * along + j * across]; }
    float operator()(int i, int j) const { return static_cast<float>(code(i, j) - *corner); }
    Window from_far_end(int length) const { return {corner + length * along, -along, across}; }
};

/// Along a straight edge over the line from (0, 0) to (Run, Run / Slant), for a slant of 1 or 2. Its ends are
/// that far above the surface.
template <int Run, int Slant>
float edge_error(const Window& at, float first_off = 0, float last_off = 0) {
    const float rise = (at(Run, Run / Slant) + last_off - first_off) / Run;
    float worst = 0;
    float before = first_off;
#pragma GCC unroll 9
    for (int i = 0; i < Run; ++i) {
        const int j = i / Slant;
        const float surface = (at(i + 1, (i + 1) / Slant) + at(i + 1, (i + Slant) / Slant)) / 2;
        const float after = first_off + rise * static_cast<float>(i + 1) - surface;
        // Within a cell the error is a parabola. It lies within the control points of its two halves.
        const float twist = at(i, j) - at(i + 1, j) - at(i, j + 1) + at(i + 1, j + 1);
        const float control = (before + after) / 2 + twist / (2 * Slant);
        worst = greater(greater(worst, std::abs(after)),
                        greater(std::abs(before + control), std::abs(control + after)) / 2);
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
    float worst = greater(edge_error<Size, 1>(at), edge_error<Size, 1>(at.from_far_end(Size)));
#pragma GCC unroll 9
    for (int j = 0; j <= Size; ++j) {
#pragma GCC unroll 9
        for (int i = 0; i <= Size; ++i) {
            const float plane = east * static_cast<float>(i) + south * static_cast<float>(j) - at(i, j);
            // With `std::min`, GCC 12 does not unroll this.
            const float falling = plane + twist * static_cast<float>(i < j ? i : j);
            const float rising = plane + twist * static_cast<float>(std::max(i + j - Size, 0));
            worst = greater(worst, greater(std::abs(falling), std::abs(rising)));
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
    float worst = greater(greater(edge_error<half, 1>(at), edge_error<half, 1>(at.from_far_end(Size))),
                          edge_error<Size, 2>(at));
#pragma GCC unroll 9
    for (int j = 0; j <= half; ++j) {
#pragma GCC unroll 9
        for (int i = 0; i <= Size; ++i) {
            if (i < j) continue;
            const float u = static_cast<float>(i) / Size;
            const float v = static_cast<float>(j) / half;
            const float split_ad = i >= 2 * j ? b * u + (d - b) * v : (d - c) * (2 * u - v) + c * v;
            worst = greater(worst, std::abs(split_ad - at(i, j)));
            // The other triangle of the split b-c is half of an ordinary finer cell.
            if (i + j <= Size) worst = greater(worst, std::abs(b * u + (c - b / 2) * v - at(i, j)));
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
float morph_error(const Window& at, bool e_morphs) {
    constexpr int half = Size / 2;
    const float m = at(Size, 0) / 2;
    const float e = e_morphs ? at(0, Size) / 2 : at(0, half);
    const float twist = at(half, half) - m - e;
    float worst = edge_error<half, 1>(at.from_far_end(half), m - at(half, 0), e - at(0, half));
#pragma GCC unroll 9
    for (int j = 0; j <= half; ++j) {
#pragma GCC unroll 9
        for (int i = 0; i <= half; ++i) {
            const float mesh = m * static_cast<float>(i) + e * static_cast<float>(j) +
                               twist * static_cast<float>(std::max(i + j - half, 0));
            worst = greater(worst, std::abs(mesh / half - at(i, j)));
        }
    }
    return worst;
}

}  // namespace talus::triangle_error
