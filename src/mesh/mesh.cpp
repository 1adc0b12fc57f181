#include "mesh/mesh.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include <glm/geometric.hpp>

namespace talus::models {

float Span3::diagonal() const {
    return glm::distance(low, high);
}

float Span3::reach() const {
    const glm::vec3 sizes = glm::max(-low, high);
    return std::max({sizes.x, sizes.y, sizes.z});
}

float Influence::weight_of(int joint) const {
    float weight = 0;
    for (int i = 0; i < 4; ++i) weight += std::cmp_equal(joints[i], joint) ? weights[i] : 0;
    return weight;
}

float Influence::shared_with(const Influence& other) const {
    float shared = 0;
    for (int i = 0; i < 4; ++i) shared += std::min(weights[i], other.weight_of(joints[i]));
    return shared;
}

float Mesh::angle_at(std::uint32_t corner) const {
    const glm::dvec3 leaving = edge_at(corner);
    const glm::dvec3 arriving = edge_at(next_corner(next_corner(corner)));
    return static_cast<float>(
        std::atan2(glm::length(glm::cross(leaving, arriving)), -glm::dot(leaving, arriving)));
}

Span3 Mesh::span() const {
    Span3 all;
    for (const Point& point : points) all.add(point.position);
    return all;
}

CornerGroups::CornerGroups(std::span<const std::uint64_t> keys) : corners_(keys.size()) {
    std::iota(corners_.begin(), corners_.end(), 0);
    std::ranges::sort(corners_, {}, [&](std::uint32_t corner) { return std::pair(keys[corner], corner); });
    std::size_t first = 0;
    for (std::size_t i = 1; i <= keys.size(); ++i) {
        if (i < keys.size() && keys[corners_[i]] == keys[corners_[first]]) continue;
        groups_.emplace_back(&corners_[first], i - first);
        first = i;
    }
}

CornerGroups edges_of(const Mesh& mesh) {
    std::vector<std::uint64_t> keys(mesh.corner_count());
    for (std::uint32_t corner = 0; corner < mesh.corner_count(); ++corner) {
        const std::uint64_t from = mesh.point_at(corner);
        const std::uint64_t to = mesh.point_at(next_corner(corner));
        keys[corner] = std::min(from, to) << 32 | std::max(from, to);
    }
    return CornerGroups(keys);
}

glm::vec3 direction_of(glm::dvec3 vector) {
    const double length = glm::length(vector);
    return length > 0 ? vector / length : glm::dvec3(0);
}

}  // namespace talus::models
