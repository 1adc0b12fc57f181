#pragma once

// A model while it is being prepared. All its parts are together, in the model's space.

#include <array>
#include <limits>
#include <span>

#include <glm/common.hpp>

#include "talus/model.hpp"

namespace talus::models {

struct Span3 {
    glm::vec3 low{std::numeric_limits<float>::max()};
    glm::vec3 high{std::numeric_limits<float>::lowest()};

    void add(glm::vec3 point) {
        low = glm::min(low, point);
        high = glm::max(high, point);
    }
    float diagonal() const;
    /// The greatest size of any coordinate.
    float reach() const;
};

/// The weights sum to 1. No joint has weight twice.
struct Influence {
    glm::u16vec4 joints{0};
    glm::vec4 weights{1, 0, 0, 0};

    float weight_of(int joint) const;
    /// The weight that both give to the same joints: 1 if they move alike.
    float shared_with(const Influence& other) const;
};

struct Point {
    glm::vec3 position;
    Influence influence;
};

/// A normal or a tangent of 0 is still to be generated.
struct Vertex {
    std::uint32_t point = 0;
    glm::vec3 normal{0};
    glm::vec4 tangent{0};
    glm::vec2 uv{0};
    glm::vec4 color{1};
};

struct Face {
    std::array<std::uint32_t, 3> vertices;
    int material = -1;
    bool has_uvs = false;
};

/// Corners are counted three to a face. Each also stands for the edge from it to the next.
constexpr std::uint32_t next_corner(std::uint32_t corner) {
    return corner % 3 == 2 ? corner - 2 : corner + 1;
}

struct Mesh {
    std::vector<Point> points;
    std::vector<Vertex> vertices;
    std::vector<Face> faces;

    std::uint32_t corner_count() const { return static_cast<std::uint32_t>(3 * faces.size()); }
    const Vertex& vertex_at(std::uint32_t corner) const {
        return vertices[faces[corner / 3].vertices[corner % 3]];
    }
    std::uint32_t point_at(std::uint32_t corner) const { return vertex_at(corner).point; }
    glm::vec3 position_at(std::uint32_t corner) const { return points[point_at(corner)].position; }
    glm::vec3 edge_at(std::uint32_t corner) const {
        return position_at(next_corner(corner)) - position_at(corner);
    }
    /// In radians.
    float angle_at(std::uint32_t corner) const;
    Span3 span() const;
};

/// A mesh's corners, in groups that have the same key. Within a group they are in order.
class CornerGroups {
public:
    /// Takes a key for each corner.
    explicit CornerGroups(std::span<const std::uint64_t> keys);
    CornerGroups(const CornerGroups&) = delete;
    CornerGroups& operator=(const CornerGroups&) = delete;

    auto begin() const { return groups_.begin(); }
    auto end() const { return groups_.end(); }

private:
    std::vector<std::uint32_t> corners_;
    std::vector<std::span<const std::uint32_t>> groups_;
};

/// The sides of each edge, whichever way they run.
CornerGroups edges_of(const Mesh& mesh);

/// Of length 1, or 0 if it has no direction.
glm::vec3 direction_of(glm::dvec3 vector);

}  // namespace talus::models
