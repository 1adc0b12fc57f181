#pragma once

// A plane minus a bilinear surface has no peak inside a cell, and is linear along a cell's sides. So a
// triangle's greatest error is at a sample inside it, or somewhere along one of its slanted edges. This file
// looks at exactly those places. It is much of a bake's work, so it measures four cells at once.

#include <algorithm>
#include <cstddef>
#include <cstdint>

namespace talus::triangle_error {

inline constexpr int lane_count = 4;
using Floats [[gnu::vector_size(4 * lane_count)]] = float;
using Codes [[gnu::vector_size(4 * lane_count)]] = std::int32_t;

inline Floats greater(Floats a, Floats b) {
    return a > b ? a : b;
}

inline Floats magnitude(Floats value) {
    return __builtin_bit_cast(Floats, __builtin_bit_cast(Codes, value) & 0x7fff'ffff);
}

/// Reference heights as seen from one corner of a coarse cell, in any of eight orientations.
template <class Code>
struct Window {
    const Code* corner;
    std::ptrdiff_t along;
    std::ptrdiff_t across;

    const Code& code(int i, int j) const { return corner[i * along + j * across]; }
    Floats operator()(int i, int j) const { return __builtin_convertvector(code(i, j) - *corner, Floats); }
    Window from_far_end(int length) const { return {corner + length * along, -along, across}; }
};

/// Along a straight edge over the line from (0, 0) to (Run, Run / Slant), for a slant of 1 or 2. Its ends are
/// that far above the surface.
template <int Run, int Slant>
Floats edge_error(const Window<Codes>& at, Floats first_off = Floats{}, Floats last_off = Floats{}) {
    const Floats rise = (at(Run, Run / Slant) + last_off - first_off) / float{Run};
    Floats worst{};
    Floats before = first_off;
#pragma GCC unroll 9
    for (int i = 0; i < Run; ++i) {
        const int j = i / Slant;
        const Floats surface = (at(i + 1, (i + 1) / Slant) + at(i + 1, (i + Slant) / Slant)) / 2;
        const Floats after = first_off + rise * static_cast<float>(i + 1) - surface;
        // Within a cell the error is a parabola. It lies within the control points of its two halves.
        const Floats twist = at(i, j) - at(i + 1, j) - at(i, j + 1) + at(i + 1, j + 1);
        const Floats control = (before + after) / 2 + twist / float{2 * Slant};
        worst = greater(greater(worst, magnitude(after)),
                        greater(magnitude(before + control), magnitude(control + after)) / 2);
        before = after;
    }
    return worst;
}

/// A coarse cell of Size x Size reference cells.
template <int Size>
Floats cell_error(const Window<Codes>& at) {
    const Floats east = at(Size, 0) / float{Size};
    const Floats south = at(0, Size) / float{Size};
    const Floats twist = at(Size, Size) / float{Size} - east - south;
    Floats worst = greater(edge_error<Size, 1>(at), edge_error<Size, 1>(at.from_far_end(Size)));
#pragma GCC unroll 9
    for (int j = 0; j <= Size; ++j) {
#pragma GCC unroll 9
        for (int i = 0; i <= Size; ++i) {
            const Floats plane = east * static_cast<float>(i) + south * static_cast<float>(j) - at(i, j);
            const Floats falling = plane + twist * static_cast<float>(std::min(i, j));
            const Floats rising = plane + twist * static_cast<float>(std::max(i + j - Size, 0));
            worst = greater(worst, greater(magnitude(falling), magnitude(rising)));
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
Floats stitch_error(const Window<Codes>& at) {
    constexpr int half = Size / 2;
    const Floats b = at(Size, 0);
    const Floats c = at(half, half);
    const Floats d = at(Size, half);
    Floats worst = greater(greater(edge_error<half, 1>(at), edge_error<half, 1>(at.from_far_end(Size))),
                           edge_error<Size, 2>(at));
#pragma GCC unroll 9
    for (int j = 0; j <= half; ++j) {
#pragma GCC unroll 9
        for (int i = j; i <= Size; ++i) {
            const float u = static_cast<float>(i) / Size;
            const float v = static_cast<float>(j) / half;
            const Floats split_ad = i >= 2 * j ? b * u + (d - b) * v : (d - c) * (2 * u - v) + c * v;
            worst = greater(worst, magnitude(split_ad - at(i, j)));
            // The other triangle of the split b-c is half of an ordinary finer cell.
            if (i + j <= Size) worst = greater(worst, magnitude(b * u + (c - b / 2) * v - at(i, j)));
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
Floats morph_error(const Window<Codes>& at, bool e_lags) {
    constexpr int half = Size / 2;
    const Floats m = at(Size, 0) / 2;
    const Floats e = e_lags ? at(0, Size) / 2 : at(0, half);
    const Floats twist = at(half, half) - m - e;
    Floats worst = edge_error<half, 1>(at.from_far_end(half), m - at(half, 0), e - at(0, half));
#pragma GCC unroll 9
    for (int j = 0; j <= half; ++j) {
#pragma GCC unroll 9
        for (int i = 0; i <= half; ++i) {
            const Floats mesh = m * static_cast<float>(i) + e * static_cast<float>(j) +
                                twist * static_cast<float>(std::max(i + j - half, 0));
            worst = greater(worst, magnitude(mesh / float{half} - at(i, j)));
        }
    }
    return worst;
}

}  // namespace talus::triangle_error
