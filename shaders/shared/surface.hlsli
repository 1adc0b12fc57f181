// The bilinear surface between samples, in exact fixed point. Floats would be 0.06 mm out on a 1,000 m
// cliff, which is several pixels to an eye beside it, and two tiles could round a shared vertex differently.
#ifndef TALUS_SHARED_SURFACE
#define TALUS_SHARED_SURFACE

#include "shared/tile.hlsli"

#ifdef __cplusplus
#include "terrain/model/tile.hpp"
#endif

TALUS_SHARED_BEGIN

// A tile's samples are the tile itself on the CPU, and its slot in the pool on the GPU.
#ifdef __cplusplus
using TileSamples = SampleTile;
inline int sample_code(const TileSamples& samples, int2 at) {
    return samples(at.x, at.y);
}
#else
#define TileSamples uint
int sample_code(TileSamples samples, int2 at);
#endif

// A "fine" coordinate counts 1/65536ths of a cell from a tile's corner.
TALUS_CONSTANT int fine_bits = 16;
TALUS_CONSTANT int fine_mask = (1 << fine_bits) - 1;

struct ExactHeight {
    int code;
    uint fraction;  // In 2^-32ths of a code.
};

inline int round_up(ExactHeight height) {
    return height.code + (height.fraction != 0u ? 1 : 0);
}

// a + (b - a) * weight / 65536. The difference is split in halves so that no product overflows.
inline ExactHeight exact_lerp(int a, int b, int weight) {
    const int difference = b - a;
    const uint low_product = uint(difference & fine_mask) * uint(weight);
    ExactHeight height;
    height.code = a + (difference >> fine_bits) * weight + int(low_product >> fine_bits);
    height.fraction = low_product << fine_bits;
    return height;
}

// Corners in the order north-west, north-east, south-west, south-east; weights from 0 to 65536.
inline ExactHeight exact_bilinear(int4 corners, int2 weight) {
    const ExactHeight north = exact_lerp(corners.x, corners.y, weight.x);
    const ExactHeight south = exact_lerp(corners.z, corners.w, weight.x);
    ExactHeight height = exact_lerp(north.code, south.code, weight.y);
    const uint rest = (north.fraction >> fine_bits) * uint((1 << fine_bits) - weight.y) +
                      (south.fraction >> fine_bits) * uint(weight.y);
    height.fraction += rest;
    if (height.fraction < rest) height.code += 1;
    return height;
}

inline int4 cell_corners(TALUS_IN(TileSamples) samples, int2 cell) {
    return int4(sample_code(samples, cell), sample_code(samples, cell + int2(1, 0)),
                sample_code(samples, cell + int2(0, 1)), sample_code(samples, cell + int2(1, 1)));
}

// Two triangles across a cell miss its surface by a quarter of this, and by a quarter of that again each
// time the cell is halved.
inline int cell_twist(int4 corners) {
    // With abs, NVIDIA's driver gets the greatest twist wrong in what vkd3d-compiler makes of it.
    const int falling = corners.x + corners.w;
    const int rising = corners.y + corners.z;
    return max(falling, rising) - min(falling, rising);
}

struct Survey {
    int low;
    int high;
    int twist;  // The greatest of any cell that the rectangle overlaps.
};

inline Survey empty_survey() {
    Survey survey;
    survey.low = 0x7fffffff;
    survey.high = -2147483647;
    survey.twist = 0;
    return survey;
}

inline int least_of(int4 values) {
    return min(min(values.x, values.y), min(values.z, values.w));
}

inline int greatest_of(int4 values) {
    return max(max(values.x, values.y), max(values.z, values.w));
}

// Whole cells, between two samples. A frame waits for its slowest thread, and that for each turn's reads, so
// a turn takes a row of four cells.
inline Survey survey_cells(TALUS_IN(TileSamples) samples, int2 first, int2 last) {
    Survey survey = empty_survey();
    for (int x = first.x; x < last.x; x += 4) {
        const int4 columns = min(x + int4(1, 2, 3, 4), last.x);
        int4 rises_before = int4(0, 0, 0, 0);
        for (int z = first.y; z <= last.y; ++z) {
            const int west = sample_code(samples, int2(x, z));
            const int4 codes =
                int4(sample_code(samples, int2(columns.x, z)), sample_code(samples, int2(columns.y, z)),
                     sample_code(samples, int2(columns.z, z)), sample_code(samples, int2(columns.w, z)));
            const int4 rises = codes - int4(west, codes.x, codes.y, codes.z);
            const int twist = greatest_of(max(rises, rises_before) - min(rises, rises_before));
            survey.twist = max(survey.twist, z > first.y ? twist : 0);
            survey.low = min(survey.low, min(west, least_of(codes)));
            survey.high = max(survey.high, max(west, greatest_of(codes)));
            rises_before = rises;
        }
    }
    return survey;
}

// The surface over a rectangle in fine coordinates. A larger rectangle never gives a narrower answer.
inline Survey survey_surface(TALUS_IN(TileSamples) samples, int2 first, int2 last) {
    if (((first.x | first.y | last.x | last.y) & fine_mask) == 0)
        return survey_cells(samples, first >> fine_bits, last >> fine_bits);
    const int2 first_cell = first >> fine_bits;
    const int2 last_cell = (last - 1) >> fine_bits;
    Survey survey = empty_survey();
    for (int z = first_cell.y; z <= last_cell.y; ++z) {
        for (int x = first_cell.x; x <= last_cell.x; ++x) {
            int4 corners = cell_corners(samples, int2(x, z));
            survey.twist = max(survey.twist, cell_twist(corners));
            int4 rounded_up = corners;
            const int2 origin = int2(x, z) * (1 << fine_bits);
            const int2 from = max(first - origin, int2(0, 0));
            const int2 to = min(last - origin, int2(1 << fine_bits, 1 << fine_bits));
            if (((from.x | from.y | to.x | to.y) & fine_mask) != 0) {
                const ExactHeight a = exact_bilinear(corners, from);
                const ExactHeight b = exact_bilinear(corners, int2(to.x, from.y));
                const ExactHeight c = exact_bilinear(corners, int2(from.x, to.y));
                const ExactHeight d = exact_bilinear(corners, to);
                corners = int4(a.code, b.code, c.code, d.code);
                rounded_up = int4(round_up(a), round_up(b), round_up(c), round_up(d));
            }
            survey.low = min(survey.low, least_of(corners));
            survey.high = max(survey.high, greatest_of(rounded_up));
        }
    }
    return survey;
}

TALUS_SHARED_END
#endif
