// Occlusion culling for a heightfield. A ray that starts above the ground and passes under a patch's lowest
// point has met the ground by then. So each patch raises the horizon behind it, in a table by bearing and
// distance from the eye, and a patch wholly below the horizon in front of it is hidden. This needs no depth
// buffer and no earlier frame, so it is as right after a jump as at rest, and the same for every path.
//
// A ray that goes through a hole can come up anywhere behind it, so in each sector the horizon stops rising
// at the nearest hole.
#ifndef TALUS_SHARED_HORIZON
#define TALUS_SHARED_HORIZON

#include "shared/view.hlsli"

TALUS_SHARED_BEGIN

TALUS_CONSTANT int horizon_sectors = 1024;
TALUS_CONSTANT int horizon_rings = 128;

// In rows of 16 bytes, so that every packing rule agrees.
struct ViewHorizon {
    float2 ahead;  // The level direction that has bearing 0.
    float first_bearing;
    float sectors_per_bearing;

    float per_furthest_m;  // One over the level distance to the map's furthest corner.
    float near_reach_m;    // To the corners of the near plane, through which a ray can slip under the ground.
    float margin_per_m;    // For rounding, here and in the rasteriser.
    uint culls;            // 0 unless the eye is over the map and above the ground.
};

// A tile of slopes that is searched for holes.
struct HoleTile {
    int2 origin;  // In level 0's samples.
    int level;
    int page;       // Its place in the page table.
    int quadrants;  // A bit for each that is searched.
    int unused;
};

TALUS_CONSTANT float full_turn = 4.0f;

// A stand-in for the angle that is cheap to invert: 1 is a right angle to the right, and 2 or -2 is behind.
inline float bearing_of(float2 ahead, float2 offset) {
    const float forward = dot(offset, ahead);
    const float right = offset.y * ahead.x - offset.x * ahead.y;
    const float share = right / (abs(right) + abs(forward));
    return forward >= 0.0f ? share : (right >= 0.0f ? 2.0f : -2.0f) - share;
}

// The unit direction along a sector's first edge.
inline float2 sector_edge(TALUS_IN(ViewHorizon) horizon, int sector) {
    const float bearing = horizon.first_bearing + float(sector) / horizon.sectors_per_bearing;
    const float forward = 1.0f - abs(bearing);
    const float right = (1.0f - abs(forward)) * (bearing >= 0.0f ? 1.0f : -1.0f);
    return normalize(horizon.ahead * forward + float2(-horizon.ahead.y, horizon.ahead.x) * right);
}

inline float nearest_level_m(TALUS_IN(Box) box) {
    return length(
        max(max(float2(box.low.x, box.low.z), -float2(box.high.x, box.high.z)), float2(0.0f, 0.0f)));
}

inline float4 corner_bearings(TALUS_IN(ViewHorizon) horizon, TALUS_IN(Box) box) {
    return float4(bearing_of(horizon.ahead, float2(box.low.x, box.low.z)),
                  bearing_of(horizon.ahead, float2(box.high.x, box.low.z)),
                  bearing_of(horizon.ahead, float2(box.low.x, box.high.z)),
                  bearing_of(horizon.ahead, float2(box.high.x, box.high.z)));
}

inline float2 least_and_most(float4 of) {
    return float2(min(min(of.x, of.y), min(of.z, of.w)), max(max(of.x, of.y), max(of.z, of.w)));
}

// The first sector, and one past the last.
inline int2 sectors_between(TALUS_IN(ViewHorizon) horizon, float2 bearings) {
    const float2 sectors = (bearings - horizon.first_bearing) * horizon.sectors_per_bearing;
    return int2(clamp(sectors + float2(0.0f, 1.0f), 0.0f, float(horizon_sectors)));
}

// Those that a box overlaps. None if it surrounds the eye or is right behind.
inline int2 sectors_of(TALUS_IN(ViewHorizon) horizon, TALUS_IN(Box) box) {
    if (nearest_level_m(box) == 0.0f) return int2(0, 0);
    const float2 bearings = least_and_most(corner_bearings(horizon, box));
    if (bearings.y - bearings.x >= 2.0f) return int2(0, 0);
    return sectors_between(horizon, bearings);
}

// The first and last bearing of any box. For one that is right behind the eye, the last is over 2.
inline float2 bearings_over(TALUS_IN(ViewHorizon) horizon, TALUS_IN(Box) box) {
    // From so near, it spans half a turn to within rounding.
    if (nearest_level_m(box) < 1e-3f * max(box.high.x - box.low.x, box.high.z - box.low.z))
        return float2(-2.0f, 2.0f);
    const float4 corners = corner_bearings(horizon, box);
    const float2 bearings = least_and_most(corners);
    if (bearings.y - bearings.x < 2.0f) return bearings;
    return least_and_most(corners - full_turn * floor(corners / full_turn));
}

// Rings widen with distance, as patches do.
inline int ring_at(TALUS_IN(ViewHorizon) horizon, float distance_m) {
    return min(int(sqrt(sqrt(distance_m * horizon.per_furthest_m)) * float(horizon_rings)),
               horizon_rings - 1);
}

// The level distances at which a line from the eye enters and leaves a box's footprint.
inline float2 passage(TALUS_IN(Box) box, float2 direction) {
    const float2 per_m =
        1.0f / float2(direction.x != 0.0f ? direction.x : 1e-20f, direction.y != 0.0f ? direction.y : 1e-20f);
    const float2 a = float2(box.low.x, box.low.z) * per_m;
    const float2 b = float2(box.high.x, box.high.z) * per_m;
    return float2(max(min(a.x, b.x), min(a.y, b.y)), min(max(a.x, b.x), max(a.y, b.y)));
}

// Rays that rise less than `slope` have met the ground by the end of `ring`.
struct Sight {
    float slope;
    int ring;  // -1 for none.
};

// What a patch is certain to block across the whole of a sector.
inline Sight blocked_by(TALUS_IN(ViewHorizon) horizon, TALUS_IN(Box) box, int sector) {
    const float2 first = passage(box, sector_edge(horizon, sector));
    const float2 second = passage(box, sector_edge(horizon, sector + 1));
    const float enters_m = max(first.x, second.x);
    const float leaves_m = min(first.y, second.y);
    const float distance_m = box.low.y < 0.0f ? leaves_m : enters_m;
    Sight sight;
    sight.slope = box.low.y / distance_m;
    sight.ring = enters_m > 0.0f && enters_m <= leaves_m ? ring_at(horizon, distance_m) : -1;
    return sight;
}

inline Box with_margin(TALUS_IN(ViewHorizon) horizon, TALUS_IN(Box) box) {
    const float margin_m = length(max(-box.low, box.high)) * horizon.margin_per_m;
    Box wider;
    wider.low = box.low - margin_m;
    wider.high = box.high + margin_m;
    return wider;
}

// What must be blocked, in each of its sectors, to hide a box.
inline Sight needed_to_hide(TALUS_IN(ViewHorizon) horizon, TALUS_IN(Box) box) {
    const float nearest_m = nearest_level_m(box);
    const float furthest_m = length(max(-float2(box.low.x, box.low.z), float2(box.high.x, box.high.z)));
    Sight sight;
    sight.slope = box.high.y / (box.high.y < 0.0f ? furthest_m : nearest_m);
    sight.ring = ring_at(horizon, nearest_m) - 1;
    return sight;
}

TALUS_SHARED_END
#endif
