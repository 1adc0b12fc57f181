// Brings all parts into the model's space, so that they can be joined, and so that a displacement's size
// and axes mean the same in each. The joints undo what is baked in.

#include <map>

#include <glm/matrix.hpp>

#include "core/failure.hpp"
#include "mesh/stages.hpp"

namespace talus::models {
namespace {

/// A node, as fixed to the nearest one that can move: itself, an ancestor, or -1 for none.
struct Mount {
    int carrier = -1;
    glm::dmat4 carrier_from_node{1};
    glm::dmat4 rest_from_node{1};  ///< It can be inverted: a node that starts with no size is given one.
};

std::vector<Mount> mounts_of(const ModelSource& source) {
    std::vector<bool> can_move(source.nodes.size());
    for (const ModelSkin& skin : source.skins)
        for (const int node : skin.nodes) can_move[node] = true;
    for (const ModelAnimation& animation : source.animations)
        for (const ModelChannel& channel : animation.channels) can_move[channel.node] = true;

    std::vector<Mount> mounts(source.nodes.size());
    for (const int index : parents_first(source.nodes)) {
        const ModelNode& node = source.nodes[index];
        Mount mount = node.parent < 0 ? Mount{} : mounts[node.parent];
        Transform own = transform_of(node);
        mount.carrier_from_node *= glm::dmat4(own.matrix());
        if (can_move[index] || node.is_movable) {
            mount.carrier = index;
            mount.carrier_from_node = glm::dmat4(1);
        }
        own.scale = glm::mix(own.scale, glm::vec3(1), glm::lessThan(glm::abs(own.scale), glm::vec3(1e-6f)));
        mount.rest_from_node *= glm::dmat4(own.matrix());
        mounts[index] = mount;
    }
    return mounts;
}

bool are_alike(const glm::mat4& a, const glm::mat4& b) {
    for (int column = 0; column < 4; ++column)
        if (glm::distance(a[column], b[column]) > 1e-5f * glm::length(a[column])) return false;
    return true;
}

/// How a part's vectors come into the model's space.
struct Placement {
    explicit Placement(const glm::dmat4& matrix)
        : rest_from_part(matrix),
          axes(matrix),
          mirror(glm::determinant(axes) < 0 ? -1 : 1),
          normal_axes(mirror * glm::dmat3(cross(axes[1], axes[2]), cross(axes[2], axes[0]),
                                          cross(axes[0], axes[1]))) {}

    glm::dvec3 position_of(glm::vec3 given) const {
        const glm::dvec3 position = rest_from_part * glm::dvec4(given, 1);
        if (!(glm::length(position) <= 2 * max_model_number))
            fail("a node puts a vertex further than {:g} from the origin", max_model_number);
        return position;
    }

    glm::dmat4 rest_from_part;
    glm::dmat3 axes;
    double mirror;
    glm::dmat3 normal_axes;
};

class Placer {
public:
    Placer(const ModelSource& source, bool keep_normals)
        : source_(source), mounts_(mounts_of(source)), keep_normals_(keep_normals) {
        for (const ModelSkin& skin : source.skins) skins_.push_back(bind(skin));
    }

    void add(const ModelPart& part) {
        const std::size_t corners = part.indices.empty() ? part.positions.size() : part.indices.size();
        const Placement placement(place(part));
        const Influence rigid = part.skin < 0 ? carrier_of(part) : Influence{};

        Mesh& mesh = placed_.mesh;
        const auto add_vertex = [&](std::size_t i) {
            const auto point = static_cast<std::uint32_t>(mesh.points.size());
            mesh.points.push_back(
                {placement.position_of(part.positions[i]), part.skin < 0 ? rigid : influence_of(part, i)});
            mesh.vertices.push_back(vertex_of(part, i, placement));
            mesh.vertices.back().point = point;
            return point;
        };
        std::vector<std::optional<std::uint32_t>> added(part.positions.size());
        for (std::size_t first = 0; first < corners; first += 3) {
            Face face{.material = part.material, .has_uvs = !part.uvs.empty()};
            for (std::size_t k = 0; k < 3; ++k) {
                const std::size_t index = part.indices.empty() ? first + k : part.indices[first + k];
                std::optional<std::uint32_t>& vertex = added[index];
                if (!vertex) vertex = add_vertex(index);
                face.vertices[k] = *vertex;
            }
            if (placement.mirror < 0) std::swap(face.vertices[1], face.vertices[2]);
            mesh.faces.push_back(face);
        }
    }

    PlacedParts take() { return std::move(placed_); }

private:
    struct BoundSkin {
        glm::dmat4 rest_from_skin{1};
        std::vector<int> joints;  ///< -1 until a vertex uses it.
    };

    Vertex vertex_of(const ModelPart& part, std::size_t i, const Placement& placement) const {
        Vertex vertex{};
        if (keep_normals_ && !part.normals.empty())
            vertex.normal = direction_of(placement.normal_axes * glm::dvec3(part.normals[i]));
        if (vertex.normal != glm::vec3(0) && !part.tangents.empty())
            vertex.tangent = glm::vec4(direction_of(placement.axes * glm::dvec3(part.tangents[i])),
                                       part.tangents[i].w < 0 ? -placement.mirror : placement.mirror);
        if (!part.uvs.empty()) vertex.uv = part.uvs[i];
        if (!part.colors.empty()) vertex.color = part.colors[i];
        return vertex;
    }

    static glm::mat4 inverse_bind(const ModelSkin& skin, std::size_t joint) {
        return skin.joint_from_rest.empty() ? glm::mat4(1) : skin.joint_from_rest[joint];
    }

    /// A skin stands where its first joint puts it. Those with a joint in common stand together.
    BoundSkin bind(const ModelSkin& skin) {
        glm::dmat4 rest_from_skin = mounts_[skin.nodes[0]].rest_from_node * glm::dmat4(inverse_bind(skin, 0));
        for (std::size_t i = 0; i < skin.nodes.size(); ++i)
            if (const auto bound = rest_from_bound_.find(skin.nodes[i]); bound != rest_from_bound_.end())
                rest_from_skin = bound->second * glm::dmat4(inverse_bind(skin, i));
        if (!std::isnormal(glm::determinant(rest_from_skin))) rest_from_skin = glm::dmat4(1);
        for (std::size_t i = 0; i < skin.nodes.size(); ++i)
            if (const glm::dmat4 own = inverse_bind(skin, i); std::isnormal(glm::determinant(own)))
                rest_from_bound_.emplace(skin.nodes[i], rest_from_skin * glm::inverse(own));
        return {rest_from_skin, std::vector(skin.nodes.size(), -1)};
    }

    glm::dmat4 place(const ModelPart& part) const {
        if (part.skin >= 0) return skins_[part.skin].rest_from_skin;
        const Mount mount = part.node < 0 ? Mount{} : mounts_[part.node];
        return mount.carrier < 0 ? mount.carrier_from_node
                                 : mounts_[mount.carrier].rest_from_node * mount.carrier_from_node;
    }

    std::uint16_t joint_for(int node, const glm::mat4& node_from_rest) {
        std::vector<std::uint16_t>& known = joints_of_node_[node];
        for (const std::uint16_t joint : known)
            if (are_alike(placed_.joints[joint].node_from_rest, node_from_rest)) return joint;
        if (placed_.joints.size() == max_model_nodes)
            fail("the model's skins have more than {} joints; use fewer", max_model_nodes);
        known.push_back(static_cast<std::uint16_t>(placed_.joints.size()));
        placed_.joints.push_back({node, node_from_rest});
        return known.back();
    }

    Influence carrier_of(const ModelPart& part) {
        const int carrier = part.node < 0 ? -1 : mounts_[part.node].carrier;
        return {.joints = glm::u16vec4(joint_for(
                    carrier, carrier < 0 ? glm::dmat4(1) : glm::inverse(mounts_[carrier].rest_from_node)))};
    }

    std::uint16_t skin_joint(int skin_index, std::size_t joint) {
        const ModelSkin& skin = source_.skins[skin_index];
        BoundSkin& bound = skins_[skin_index];
        if (bound.joints[joint] < 0)
            bound.joints[joint] = joint_for(skin.nodes[joint], glm::dmat4(inverse_bind(skin, joint)) *
                                                                   glm::inverse(bound.rest_from_skin));
        return static_cast<std::uint16_t>(bound.joints[joint]);
    }

    Influence influence_of(const ModelPart& part, std::size_t vertex) {
        const glm::vec4 weights = part.weights[vertex];
        const float total = weights.x + weights.y + weights.z + weights.w;
        if (total == 0) return {.joints = glm::u16vec4(skin_joint(part.skin, 0))};
        Influence influence{.weights = glm::vec4(0)};
        for (int i = 0; i < 4; ++i) {
            if (weights[i] == 0) continue;
            const std::uint16_t joint = skin_joint(part.skin, part.joints[vertex][i]);
            int slot = 0;
            while (influence.weights[slot] > 0 && influence.joints[slot] != joint) ++slot;
            influence.joints[slot] = joint;
            influence.weights[slot] += weights[i] / total;
        }
        return influence;
    }

    const ModelSource& source_;
    std::vector<Mount> mounts_;
    bool keep_normals_;
    std::map<int, glm::dmat4> rest_from_bound_;  ///< Each node of a skin, in the pose that it was bound in.
    std::vector<BoundSkin> skins_;
    std::map<int, std::vector<std::uint16_t>> joints_of_node_;
    PlacedParts placed_;
};

}  // namespace

PlacedParts place_parts(const ModelSource& source, bool keep_normals) {
    Placer placer(source, keep_normals);
    for (const ModelPart& part : source.parts) placer.add(part);
    return placer.take();
}

}  // namespace talus::models
