// Which pixels a triangle covers, a row at a time. Vertices are fixed point, and where an edge crosses a row
// is an exact function of that edge alone, so triangles that share it leave no gap and no overlap. A centre
// on a top or left edge is inside. Rows, unlike bounding boxes, cost little on the long slivers that cliffs
// make.
#ifndef TALUS_SHARED_SCANLINE
#define TALUS_SHARED_SCANLINE

#include "shared/view.hlsli"

TALUS_SHARED_BEGIN

// Vertices stay within this of the picture's centre, so that no product below needs more than 32 bits.
TALUS_CONSTANT float max_subpixels = 4194303.0f;
// Triangles are clipped to this, which leaves room for rounding and still surrounds the largest picture.
TALUS_CONSTANT float guard_subpixels = 3145728.0f;

struct ScreenVertex {
    int x;  // In subpixels from the centre of the top left pixel.
    int y;
    float depth;
};

// `clip` holds x, y and w.
inline ScreenVertex to_screen(TALUS_IN(ViewGeometry) view, float3 clip) {
    TALUS_PRECISE float per_w = 1.0f / max(clip.z, view.near_m);
    TALUS_PRECISE float2 from_centre = float2(clip.x, -clip.y) * per_w * view.subpixels_per_ndc;
    const int2 at = int2(round(clamp(from_centre, -max_subpixels, max_subpixels))) +
                    int2(view.subpixels_per_ndc) - subpixels_per_pixel / 2;
    ScreenVertex vertex;
    vertex.x = at.x;
    vertex.y = at.y;
    vertex.depth = view.near_m * per_w;
    return vertex;
}

// The first row or column whose centre is at or after a coordinate.
inline int pixel_from(int subpixels) {
    return (subpixels + subpixels_per_pixel - 1) >> subpixel_bits;
}

inline ScreenVertex either(bool first, TALUS_IN(ScreenVertex) a, TALUS_IN(ScreenVertex) b) {
    ScreenVertex vertex;
    vertex.x = first ? a.x : b.x;
    vertex.y = first ? a.y : b.y;
    vertex.depth = first ? a.depth : b.depth;
    return vertex;
}

// Clockwise on the screen. One that is not has its sides crossed, and so covers nothing.
struct ScreenTriangle {
    ScreenVertex top;
    ScreenVertex right;
    ScreenVertex left;
};

inline ScreenTriangle from_top(TALUS_IN(ScreenVertex) a, TALUS_IN(ScreenVertex) b, TALUS_IN(ScreenVertex) c) {
    const bool a_on_top = a.y <= min(b.y, c.y);
    const bool b_above_c = b.y <= c.y;
    ScreenTriangle turned;
    turned.top = either(a_on_top, a, either(b_above_c, b, c));
    turned.right = either(a_on_top, b, either(b_above_c, c, a));
    turned.left = either(a_on_top, c, either(b_above_c, a, b));
    return turned;
}

// The first row, and one past the last.
inline int2 rows_of(TALUS_IN(ScreenTriangle) corners) {
    return int2(pixel_from(corners.top.y), pixel_from(max(corners.left.y, corners.right.y)));
}

// Negative only if the triangle is anticlockwise for certain.
inline float most_area_px(TALUS_IN(ScreenTriangle) corners) {
    const float plus = float(corners.right.x - corners.top.x) * float(corners.left.y - corners.top.y);
    const float minus = float(corners.right.y - corners.top.y) * float(corners.left.x - corners.top.x);
    return (plus - minus + abs(plus) / 1048576.0f) / float(2 * subpixels_per_pixel * subpixels_per_pixel);
}

struct Crossing {
    int column;     // The first whose centre is on the edge or to its right.
    float past_px;  // How far to its right.
    float depth;
};

inline Crossing cross_row(TALUS_IN(ScreenVertex) top, TALUS_IN(ScreenVertex) bottom, int y) {
    const int run = bottom.x - top.x;
    const int fall = bottom.y - top.y;
    TALUS_PRECISE float per_fall = 1.0f / float(fall);
    TALUS_PRECISE float along = float(y - top.y) * per_fall;

    // Floats find the nearest centre. The edge function there is small, so its products may wrap.
    Crossing crossing;
    crossing.column = (top.x + int(along * float(run)) + subpixels_per_pixel / 2) >> subpixel_bits;
    int edge = int(asuint(crossing.column * subpixels_per_pixel - top.x) * asuint(fall) -
                   asuint(y - top.y) * asuint(run));
    if (edge < 0) {
        crossing.column += 1;
        edge += subpixels_per_pixel * fall;
    }
    TALUS_PRECISE float past_px = float(edge) * per_fall * (1.0f / float(subpixels_per_pixel));
    TALUS_PRECISE float depth = top.depth * (float(bottom.y - y) * per_fall) + bottom.depth * along;
    crossing.past_px = past_px;
    crossing.depth = depth;
    return crossing;
}

// It covers the columns from left.column up to, but not including, right.column.
struct Span {
    Crossing left;
    Crossing right;
    float per_width;
};

inline Span span_of(TALUS_IN(ScreenTriangle) corners, int row) {
    const int y = row * subpixels_per_pixel;
    const bool above_left = y < corners.left.y;
    const bool above_right = y < corners.right.y;
    Span span;
    span.left = cross_row(either(above_left, corners.top, corners.left),
                          either(above_left, corners.left, corners.right), y);
    span.right = cross_row(either(above_right, corners.top, corners.right),
                           either(above_right, corners.right, corners.left), y);
    TALUS_PRECISE float width_px =
        float(span.right.column - span.left.column) - span.right.past_px + span.left.past_px;
    span.per_width = 1.0f / max(width_px, 1e-7f);
    return span;
}

// Always a blend of the corners' depths. A plane equation would lose all precision in a thin triangle.
inline float depth_in(TALUS_IN(Span) span, int column) {
    TALUS_PRECISE float across =
        min((float(column - span.left.column) + span.left.past_px) * span.per_width, 1.0f);
    TALUS_PRECISE float depth = span.left.depth * (1.0f - across) + span.right.depth * across;
    return depth;
}

TALUS_SHARED_END
#endif
