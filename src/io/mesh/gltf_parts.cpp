#include <algorithm>
#include <array>

#include "io/mesh/gltf.hpp"

namespace talus::model_files {
namespace {

/// Three for each triangle, whether they are given as a list, a strip or a fan.
std::vector<std::uint32_t> corners_of(const tinygltf::Model& document, const tinygltf::Primitive& primitive,
                                      std::size_t vertex_count, std::vector<std::string>& notes) {
    std::optional<Accessor> indices;
    if (primitive.indices != -1) indices.emplace(document, primitive.indices, "indices", 1, 1);
    const std::size_t count = indices ? indices->size() : vertex_count;
    const bool is_list = primitive.mode == TINYGLTF_MODE_TRIANGLES;
    if (is_list && count % 3 != 0) add_note(notes, "corners that make no whole triangle are left out");
    const std::size_t triangles = is_list ? count / 3 : std::max<std::size_t>(count, 2) - 2;
    check_triangle_count(triangles);

    std::vector<std::uint32_t> corners;
    for (std::size_t i = 0; i < triangles; ++i) {
        std::array places{3 * i, 3 * i + 1, 3 * i + 2};
        if (primitive.mode == TINYGLTF_MODE_TRIANGLE_STRIP) places = {i, i + 1 + i % 2, i + 2 - i % 2};
        if (primitive.mode == TINYGLTF_MODE_TRIANGLE_FAN) places = {i + 1, i + 2, 0};
        for (const std::size_t place : places) {
            const double index = indices ? indices->at(place).x : static_cast<double>(place);
            const bool is_vertex =
                index >= 0 && index < static_cast<double>(std::min<std::size_t>(vertex_count, UINT32_MAX));
            if (!is_vertex)
                fail("a triangle names vertex {}, but there are {}, counted from 0", index, vertex_count);
            corners.push_back(static_cast<std::uint32_t>(index));
        }
    }
    return corners;
}

/// Primitives often share one long list of vertices, so each takes only those that it uses.
class UsedVertices {
public:
    /// Renumbers the corners.
    UsedVertices(const tinygltf::Model& document, const tinygltf::Primitive& primitive, std::size_t count,
                 std::vector<std::uint32_t>& corners)
        : document_(document), primitive_(primitive), count_(count), used_(corners) {
        std::ranges::sort(used_);
        used_.erase(std::ranges::unique(used_).begin(), used_.end());
        for (std::uint32_t& corner : corners)
            corner = static_cast<std::uint32_t>(std::ranges::lower_bound(used_, corner) - used_.begin());
    }

    /// Empty if there is no such attribute.
    std::vector<glm::vec4> read(const std::string& name, int least_width, int most_width) const {
        const auto found = primitive_.attributes.find(name);
        if (found == primitive_.attributes.end()) return {};
        const Accessor accessor(document_, found->second, name, least_width, most_width);
        if (accessor.size() != count_)
            fail("a primitive has {} of {} for {} positions", accessor.size(), name, count_);
        std::vector<glm::vec4> values;
        values.reserve(used_.size());
        for (const std::uint32_t vertex : used_) values.emplace_back(accessor.at(vertex));
        return values;
    }

private:
    const tinygltf::Model& document_;
    const tinygltf::Primitive& primitive_;
    std::size_t count_;
    std::vector<std::uint32_t> used_;
};

/// Exporters leave NaNs at degenerate triangles. One of 0 is generated.
glm::vec4 finite_or_zero(glm::vec4 vector) {
    return std::isfinite(vector.x + vector.y + vector.z + vector.w) ? vector : glm::vec4(0);
}

/// Further sets displace the lightest of the first set's four.
void read_skinning(const UsedVertices& vertices, ModelPart& part, std::vector<std::string>& notes) {
    for (int set = 0;; ++set) {
        const std::vector<glm::vec4> joints = vertices.read(fmt::format("JOINTS_{}", set), 4, 4);
        const std::vector<glm::vec4> weights = vertices.read(fmt::format("WEIGHTS_{}", set), 4, 4);
        if (joints.empty() || weights.empty()) return;
        if (set > 0) add_note(notes, "each vertex keeps only its four heaviest joints");
        part.joints.resize(joints.size(), glm::u16vec4(0));
        part.weights.resize(joints.size(), glm::vec4(0));
        for (std::size_t vertex = 0; vertex < joints.size(); ++vertex) {
            glm::vec4& kept = part.weights[vertex];
            for (int i = 0; i < 4; ++i) {
                const float joint = joints[vertex][i];
                const bool is_joint = joint >= 0 && joint <= UINT16_MAX;
                if (!is_joint) fail("a vertex names joint {}", joint);
                const int slot =
                    set == 0 ? i : std::ranges::min({0, 1, 2, 3}, {}, [&](int k) { return kept[k]; });
                if (set > 0 && weights[vertex][i] <= kept[slot]) continue;
                part.joints[vertex][slot] = static_cast<std::uint16_t>(joint);
                kept[slot] = weights[vertex][i];
            }
        }
    }
}

}  // namespace

ModelPart part_of(const tinygltf::Model& document, const tinygltf::Primitive& primitive,
                  std::vector<std::string>& notes) {
    const auto positions = primitive.attributes.find("POSITION");
    if (primitive.mode < TINYGLTF_MODE_TRIANGLES || primitive.mode > TINYGLTF_MODE_TRIANGLE_FAN ||
        positions == primitive.attributes.end()) {
        add_note(notes, "points, lines and primitives with no positions are left out");
        return {};
    }
    if (!primitive.targets.empty()) add_note(notes, "morph targets are ignored");
    const std::size_t count = Accessor(document, positions->second, "POSITION", 3, 3).size();
    ModelPart part{.indices = corners_of(document, primitive, count, notes), .material = primitive.material};
    const UvChoice uvs = part.material == -1
                             ? UvChoice{}
                             : uv_choice_of(item_of(document.materials, part.material, "material"));

    const UsedVertices vertices(document, primitive, count, part.indices);
    for (const glm::vec4& position : vertices.read("POSITION", 3, 3)) part.positions.emplace_back(position);
    for (const glm::vec4& normal : vertices.read("NORMAL", 3, 3))
        part.normals.emplace_back(finite_or_zero(normal));
    for (const glm::vec4& tangent : vertices.read("TANGENT", 4, 4))
        part.tangents.push_back(finite_or_zero(tangent));
    for (const glm::vec4& uv : vertices.read(fmt::format("TEXCOORD_{}", uvs.set), 2, 2))
        part.uvs.emplace_back(uvs.transform * glm::dvec3(glm::vec2(finite_or_zero(uv)), 1));
    part.colors = vertices.read("COLOR_0", 3, 4);
    read_skinning(vertices, part, notes);
    return part;
}

}  // namespace talus::model_files
