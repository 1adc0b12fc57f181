// The vertices that the shaders take: one for each different corner at a point.

#include <algorithm>
#include <bit>

#include <glm/packing.hpp>

#include "mesh/stages.hpp"

namespace talus::models {
namespace {

/// The way in which u grows across a face. The bitangent points up the picture, where v falls.
glm::vec4 face_tangent(const Mesh& mesh, std::uint32_t corner, glm::vec3 normal) {
    const std::uint32_t second = next_corner(corner);
    const glm::dvec2 a = mesh.vertex_at(second).uv - mesh.vertex_at(corner).uv;
    const glm::dvec2 b = mesh.vertex_at(next_corner(second)).uv - mesh.vertex_at(second).uv;
    const double turn = glm::sign(a.x * b.y - a.y * b.x);
    const glm::dvec3 first_edge = mesh.edge_at(corner);
    const glm::dvec3 second_edge = mesh.edge_at(second);
    const glm::vec3 along_u = direction_of((first_edge * b.y - second_edge * a.y) * turn);
    const glm::vec3 along_v = direction_of((second_edge * a.x - first_edge * b.x) * turn);
    return {along_u, glm::dot(glm::cross(normal, along_u), along_v) > 0 ? -1 : 1};
}

glm::vec3 square_to(glm::vec3 normal, glm::vec3 tangent) {
    const glm::vec3 square = tangent - normal * glm::dot(normal, tangent);
    if (glm::length(square) > 1e-4f) return glm::normalize(square);
    return glm::normalize(
        glm::cross(normal, std::abs(normal.y) < 0.9f ? glm::vec3(0, 1, 0) : glm::vec3(1, 0, 0)));
}

/// What all vertices at a point have in common.
shader::ModelVertex shared_part(const Mesh& mesh, std::span<const std::uint32_t> corners,
                                std::span<const glm::vec3> normals, const Displacement& displacement) {
    const Point& point = mesh.points[mesh.point_at(corners[0])];
    const glm::uvec4 joints = point.influence.joints;
    shader::ModelVertex shared{.position = point.position,
                               .joints = glm::ivec2(joints.x | joints.y << 16, joints.z | joints.w << 16),
                               .weights = point.influence.weights};
    if (displacement.kind == DisplacementKind::vector) {
        shared.direction = {1, 0, 0};
    } else if (displacement.direction) {
        shared.direction = direction_of(*displacement.direction);
    } else {
        glm::vec3 sum(0);
        shared.is_direction_generated = 1;
        for (const std::uint32_t corner : corners) {
            sum += normals[corner] * mesh.angle_at(corner);
            if (mesh.vertex_at(corner).normal != glm::vec3(0)) shared.is_direction_generated = 0;
        }
        // The two faces of a sheet cancel.
        shared.direction = glm::length(sum) > 1e-3f ? glm::normalize(sum) : normals[corners[0]];
    }
    return shared;
}

struct CornerVertex {
    using Bits = std::array<std::uint32_t, sizeof(shader::ModelVertex) / 4>;

    Bits bits;
    std::uint32_t corner;
    glm::vec3 tangent_part;  ///< What it adds to a tangent that is being generated.
};

CornerVertex corner_vertex(const Mesh& mesh, std::uint32_t corner, glm::vec3 normal,
                           shader::ModelVertex made) {
    const Vertex& given = mesh.vertex_at(corner);
    const glm::vec4 color = glm::clamp(given.color, 0.0f, 1.0f);
    made.color = glm::packUnorm4x8(glm::vec4(glm::sqrt(glm::vec3(color)), color.a));
    // Adding 0 turns -0 into 0, whose bits differ.
    made.normal = normal + 0.0f;
    made.uv = given.uv + 0.0f;
    made.tangent = given.tangent + 0.0f;
    made.is_generated = given.normal == glm::vec3(0) ? 1 : 0;
    glm::vec3 part(0);
    if (glm::vec3(given.tangent) == glm::vec3(0)) {
        const glm::vec4 own = face_tangent(mesh, corner, normal);
        made.tangent.w = own.w;
        part = glm::vec3(own) * mesh.angle_at(corner);
    }
    return {std::bit_cast<CornerVertex::Bits>(made), corner, part};
}

/// Which of the corners at a point or on an edge displaces it: the first that has UVs.
std::size_t leading_side(const Mesh& mesh, std::span<const std::uint32_t> corners) {
    const auto found =
        std::ranges::find_if(corners, [&](std::uint32_t corner) { return mesh.faces[corner / 3].has_uvs; });
    return found == corners.end() ? 0 : found - corners.begin();
}

}  // namespace

void make_vertices(const Mesh& mesh, std::span<const glm::vec3> normals, const Displacement& displacement,
                   ModelData& data) {
    std::vector<std::uint64_t> points(mesh.corner_count());
    for (std::uint32_t corner = 0; corner < mesh.corner_count(); ++corner)
        points[corner] = mesh.point_at(corner);
    data.corners.resize(mesh.corner_count());
    std::vector<CornerVertex> made;
    for (const std::span corners : CornerGroups(points)) {
        const shader::ModelVertex shared = shared_part(mesh, corners, normals, displacement);
        made.clear();
        for (const std::uint32_t corner : corners)
            made.push_back(corner_vertex(mesh, corner, normals[corner], shared));
        std::ranges::sort(made, {}, [](const CornerVertex& one) { return std::tie(one.bits, one.corner); });
        for (std::size_t i = 0; i < made.size(); ++i) {
            if (i == 0 || made[i].bits != made[i - 1].bits)
                data.vertices.push_back(std::bit_cast<shader::ModelVertex>(made[i].bits));
            data.vertices.back().tangent += glm::vec4(made[i].tangent_part, 0);
            data.corners[made[i].corner].vertex = static_cast<shader::uint>(data.vertices.size() - 1);
        }
        const std::uint32_t leader = corners[leading_side(mesh, corners)];
        for (const std::uint32_t corner : corners) data.corners[corner].leader = data.corners[leader].vertex;
    }
    for (shader::ModelVertex& vertex : data.vertices)
        vertex.tangent = glm::vec4(square_to(vertex.normal, vertex.tangent), vertex.tangent.w);
}

void name_sides(const Mesh& mesh, const CornerGroups& edges, ModelData& data) {
    for (const std::span sides : edges) {
        const std::size_t lead = leading_side(mesh, sides);
        for (const std::uint32_t corner : sides) {
            const auto ends_of = [&](std::uint32_t side) {
                const shader::uint from = data.corners[side].vertex;
                const shader::uint to = data.corners[next_corner(side)].vertex;
                return mesh.point_at(side) == mesh.point_at(corner) ? std::pair(from, to)
                                                                    : std::pair(to, from);
            };
            shader::ModelCorner& named = data.corners[corner];
            std::tie(named.lead_from, named.lead_to) = ends_of(sides[lead]);
            std::tie(named.other_from, named.other_to) = ends_of(sides[(lead + 1) % sides.size()]);
        }
        if (sides.size() == 1) ++data.info.open_edges;
    }
}

}  // namespace talus::models
