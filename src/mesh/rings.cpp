#include "mesh/patches.hpp"

#include <array>
#include <cmath>
#include <span>

namespace talus::models {
namespace {

/// The ends of an edge's segments, from 0 to 1. Under fractional spacing, two by the middle are shorter.
std::vector<float> stops_of(shader::uint spacing, float level) {
    const int segments = shader::segments_of(spacing, level);
    const auto whole = static_cast<float>(segments);
    const float length = 1 / (spacing == shader::spacing_integer ? whole : std::min(level, whole));
    std::vector<float> stops(segments + 1);
    for (int i = 0; 2 * i <= segments; ++i) {
        float stop = static_cast<float>(i) * length;
        if (2 * i + 1 == segments) stop = (1 - length) / 2;
        if (2 * i == segments) stop = 0.5f;
        stops[i] = std::round(stop * 65536) / 65536;
        stops[segments - i] = 1 - stops[i];
    }
    return stops;
}

struct Stop {
    float along;
    std::uint32_t point;
};
/// Each side has both of its corners.
using Ring = std::array<std::vector<Stop>, 3>;

/// A ring's corners are where the perpendiculars from the edges' stops meet.
Ring add_ring(RingPattern& pattern, const std::array<std::span<const float>, 3>& stops) {
    const auto first = static_cast<std::uint32_t>(pattern.points.size());
    const float inset = stops[0].front() / 3;
    Ring ring;
    for (int side = 0; side < 3; ++side) {
        for (std::size_t i = 0; i < stops[side].size(); ++i) {
            const float along = stops[side][i];
            const bool is_last = i + 1 == stops[side].size();
            const auto point = static_cast<std::uint32_t>(pattern.points.size());
            ring[side].push_back({along, is_last && side == 2 ? first : point});
            if (is_last) break;
            glm::vec3& at = pattern.points.emplace_back(2 * inset);
            at[side] = 1 - along - inset;
            at[(side + 1) % 3] = along - inset;
        }
    }
    if (stops[0].size() == 1) pattern.points.emplace_back(1.0f / 3);
    return ring;
}

void stitch(RingPattern& pattern, std::span<const Stop> outer, std::span<const Stop> inner) {
    while (outer.size() > 1 || inner.size() > 1) {
        const bool is_outer_behind =
            inner.size() == 1 ||
            (outer.size() > 1 && outer[0].along + outer[1].along <= inner[0].along + inner[1].along);
        std::span<const Stop>& behind = is_outer_behind ? outer : inner;
        pattern.indices.insert(pattern.indices.end(), {outer[0].point, behind[1].point, inner[0].point});
        behind = behind.subspan(1);
    }
}

}  // namespace

RingPattern ring_pattern(shader::uint spacing, glm::vec4 levels) {
    RingPattern pattern;
    Ring ring = add_ring(
        pattern, {stops_of(spacing, levels.x), stops_of(spacing, levels.y), stops_of(spacing, levels.z)});
    if (shader::ring_triangle_count(spacing, levels) > 1) {
        const std::vector<float> inside = stops_of(spacing, std::max(levels.w, 1.5f));
        for (std::span<const float> stops = inside; stops.size() > 2;) {
            stops = stops.subspan(1, stops.size() - 2);
            Ring inner = add_ring(pattern, {stops, stops, stops});
            for (int side = 0; side < 3; ++side) stitch(pattern, ring[side], inner[side]);
            ring = std::move(inner);
        }
    }
    if (ring[0].size() == 2)
        pattern.indices.insert(pattern.indices.end(), {ring[0][0].point, ring[1][0].point, ring[2][0].point});
    return pattern;
}

}  // namespace talus::models
