#include <algorithm>
#include <cmath>

#include <boost/pending/disjoint_sets.hpp>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include "mesh/stages.hpp"

namespace talus::models {
namespace {

std::uint32_t longest_side(const Mesh& mesh, std::uint32_t face) {
    return std::ranges::max({3 * face, 3 * face + 1, 3 * face + 2}, {},
                            [&](std::uint32_t corner) { return glm::length(mesh.edge_at(corner)); });
}

/// A sliver's own would be rounding error. It takes that of the face that it lies along, or else has 0.
std::vector<glm::vec3> face_normals(const Mesh& mesh, const CornerGroups& edges) {
    std::vector<glm::vec3> normals(mesh.faces.size(), glm::vec3(0));
    const float tolerance = weld_tolerance(mesh);
    for (std::uint32_t face = 0; face < normals.size(); ++face) {
        const glm::dvec3 area =
            glm::cross(glm::dvec3(mesh.edge_at(3 * face)), glm::dvec3(mesh.edge_at(3 * face + 1)));
        if (glm::length(area) > tolerance * glm::length(mesh.edge_at(longest_side(mesh, face))) / 4)
            normals[face] = direction_of(area);
    }
    const auto has_normal = [&](std::uint32_t corner) { return normals[corner / 3] != glm::vec3(0); };
    for (const std::span sides : edges) {
        const auto sound = std::ranges::find_if(sides, has_normal);
        if (sound == sides.end()) continue;
        for (const std::uint32_t side : sides)
            if (!has_normal(side) && side == longest_side(mesh, side / 3))
                normals[side / 3] = normals[*sound / 3];
    }
    return normals;
}

}  // namespace

std::vector<glm::vec3> corner_normals(const Mesh& mesh, const CornerGroups& edges, double crease_degrees) {
    const std::vector<glm::vec3> of_faces = face_normals(mesh, edges);
    // With room for rounding, so that faces at just that angle are all treated alike.
    const double least_cosine = std::cos(glm::radians(crease_degrees)) - 1e-5;
    constexpr std::size_t most_sides = 8;
    boost::disjoint_sets_with_storage<> sets(mesh.corner_count());  // Of the corners that share a normal.
    for (const std::span sides : edges) {
        for (std::size_t i = 1; i < std::min(sides.size(), most_sides); ++i) {
            const std::uint32_t a = sides[i];
            for (const std::uint32_t b : sides.first(i)) {
                const bool are_wound_alike = mesh.point_at(a) != mesh.point_at(b);
                if (!are_wound_alike || glm::dot(of_faces[a / 3], of_faces[b / 3]) < least_cosine) continue;
                sets.union_set(a, next_corner(b));
                sets.union_set(b, next_corner(a));
            }
        }
    }

    // By angle, so that it does not matter how a side is divided into triangles.
    std::vector<glm::vec3> sums(mesh.corner_count(), glm::vec3(0));
    for (std::uint32_t corner = 0; corner < mesh.corner_count(); ++corner)
        sums[sets.find_set(corner)] += of_faces[corner / 3] * mesh.angle_at(corner);
    std::vector<glm::vec3> normals(mesh.corner_count());
    for (std::uint32_t corner = 0; corner < mesh.corner_count(); ++corner) {
        const std::array choices{mesh.vertex_at(corner).normal, direction_of(sums[sets.find_set(corner)]),
                                 of_faces[corner / 3], glm::vec3(0, 1, 0)};
        normals[corner] =
            *std::ranges::find_if(choices, [](glm::vec3 normal) { return normal != glm::vec3(0); });
    }
    return normals;
}

}  // namespace talus::models
