#include "mesh/patches.hpp"

namespace talus::models {

static_assert(static_cast<gpu::uint>(PatchShape::phong) == gpu::shape_phong &&
              static_cast<gpu::uint>(PatchShape::pn) == gpu::shape_pn);

std::vector<gpu::PosedVertex> pose_vertices(const ModelData& data, std::span<const gpu::Joint> joints,
                                            Winding winding) {
    std::vector<gpu::PosedVertex> posed;
    posed.reserve(data.vertices.size());
    for (const gpu::ModelVertex& vertex : data.vertices) {
        gpu::Joint skin{};
        for (int i = 0; i < 4; ++i)
            skin = gpu::add_joint(skin, joints[gpu::joint_of(vertex, i)], vertex.weights[i]);
        posed.push_back(gpu::pose_vertex(vertex, skin, winding == Winding::clockwise ? -1.0f : 1.0f));
    }
    return posed;
}

Patch patch_of(const ModelData& data, std::span<const gpu::PosedVertex> posed, PatchShape shape,
               std::size_t triangle) {
    Patch patch;
    for (std::size_t k = 0; k < 3; ++k) {
        const gpu::ModelCorner& corner = data.corners[3 * triangle + k];
        const gpu::ModelVertex& own = data.vertices[corner.vertex];
        patch[k] = gpu::patch_corner(
            static_cast<gpu::uint>(shape),
            {posed[corner.lead_from], posed[corner.lead_to], posed[corner.other_from].normal,
             posed[corner.other_to].normal},
            data.displacement.kind == gpu::displace_noise ? own.position : glm::vec3(own.uv, 0),
            data.vertices[corner.leader].uv,
            {data.vertices[corner.lead_from].uv, data.vertices[corner.lead_to].uv});
    }
    return patch;
}

}  // namespace talus::models
