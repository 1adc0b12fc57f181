#include <algorithm>
#include <numeric>

#include <glm/geometric.hpp>

#include "io/mesh/obj.hpp"

namespace talus::model_files {

std::vector<std::uint32_t> triangulate(std::span<const glm::vec3> polygon) {
    const auto area = [&](std::size_t a, std::size_t b, std::size_t c) {
        return glm::cross(glm::dvec3(polygon[b] - polygon[a]), glm::dvec3(polygon[c] - polygon[a]));
    };
    glm::dvec3 normal(0);
    for (std::size_t i = 2; i < polygon.size(); ++i) normal += area(0, i - 1, i);
    const auto turn = [&](std::size_t a, std::size_t b, std::size_t c) {
        return glm::dot(area(a, b, c), normal);
    };

    std::vector<std::uint32_t> left(polygon.size());
    std::iota(left.begin(), left.end(), 0);
    // An ear is a corner that can be cut off: it is convex, and no other lies in its triangle.
    const auto starts_ear = [&](std::size_t i) {
        const std::uint32_t a = left[i % left.size()];
        const std::uint32_t b = left[(i + 1) % left.size()];
        const std::uint32_t c = left[(i + 2) % left.size()];
        return turn(a, b, c) > 0 && std::ranges::none_of(left, [&](std::uint32_t other) {
                   const glm::vec3 at = polygon[other];
                   return at != polygon[a] && at != polygon[b] && at != polygon[c] &&
                          turn(a, b, other) >= 0 && turn(b, c, other) >= 0 && turn(c, a, other) >= 0;
               });
    };
    std::vector<std::uint32_t> corners;
    bool has_ears = true;
    for (std::size_t i = 0; left.size() >= 3;) {
        const std::size_t end = i + left.size();
        while (has_ears && !starts_ear(i)) has_ears = ++i < end;
        for (std::size_t k = 0; k < 3; ++k) corners.push_back(left[(i + k) % left.size()]);
        // Going on from the next corner gives rounder triangles than a fan.
        i = (i + 1) % left.size();
        left.erase(left.begin() + static_cast<std::ptrdiff_t>(i));
    }
    return corners;
}

}  // namespace talus::model_files
