#include "mesh/patches.hpp"

namespace talus::models {

static_assert(static_cast<shader::uint>(PatchShape::phong) == shader::shape_phong &&
              static_cast<shader::uint>(PatchShape::pn) == shader::shape_pn);

std::vector<shader::PosedVertex> pose_vertices(const ModelData& data, std::span<const shader::Joint> joints,
                                               Winding winding) {
    std::vector<shader::PosedVertex> posed;
    posed.reserve(data.vertices.size());
    for (const shader::ModelVertex& vertex : data.vertices) {
        shader::Joint skin{};
        for (int i = 0; i < 4; ++i)
            skin = shader::add_joint(skin, joints[shader::joint_of(vertex, i)], vertex.weights[i]);
        posed.push_back(shader::pose_vertex(vertex, skin, winding == Winding::clockwise ? -1.0f : 1.0f));
    }
    return posed;
}

Patch patch_of(const ModelData& data, std::span<const shader::PosedVertex> posed, PatchShape shape,
               std::size_t triangle) {
    Patch patch;
    for (std::size_t k = 0; k < 3; ++k) {
        const shader::ModelCorner& corner = data.corners[3 * triangle + k];
        const shader::ModelVertex& own = data.vertices[corner.vertex];
        patch[k] = shader::patch_corner(
            static_cast<shader::uint>(shape),
            {posed[corner.lead_from], posed[corner.lead_to], posed[corner.other_from].normal,
             posed[corner.other_to].normal},
            data.displacement.kind == shader::displace_noise ? own.position : glm::vec3(own.uv, 0),
            data.vertices[corner.leader].uv,
            {data.vertices[corner.lead_from].uv, data.vertices[corner.lead_to].uv});
    }
    return patch;
}

}  // namespace talus::models
