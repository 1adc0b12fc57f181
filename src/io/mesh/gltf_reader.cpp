// A glTF file's scene: its nodes, skins and animations.

#include <algorithm>

#include <glm/gtc/quaternion.hpp>
#include <glm/gtc/type_ptr.hpp>

#include "io/mesh/gltf.hpp"

namespace talus::model_files {
namespace {

constexpr std::size_t max_animation_values = std::size_t{1} << 24;

void split_matrix(const glm::dmat4& matrix, ModelNode& node, std::vector<std::string>& notes) {
    glm::dmat3 axes(matrix);
    glm::dvec3 scale(glm::length(axes[0]), glm::length(axes[1]), glm::length(axes[2]));
    if (glm::determinant(axes) < 0) scale.x = -scale.x;
    for (int i = 0; i < 3; ++i)
        if (scale[i] != 0) axes[i] /= scale[i];
    for (int i = 0; i < 3; ++i) {
        if (scale[i] == 0) axes[i] = glm::cross(axes[(i + 1) % 3], axes[(i + 2) % 3]);
        if (std::abs(glm::dot(axes[i], axes[(i + 1) % 3])) > 1e-3)
            add_note(notes, "a node's shear is ignored");
    }
    node.translation = matrix[3];
    node.rotation = glm::normalize(glm::quat_cast(axes));
    node.scale = scale;
}

std::vector<ModelNode> nodes_of(const tinygltf::Model& document, std::vector<std::string>& notes) {
    if (document.nodes.size() > max_model_nodes)
        fail("it has {} nodes; merge them to at most {}", document.nodes.size(), max_model_nodes);
    std::vector<ModelNode> nodes(document.nodes.size());
    for (int i = 0; i < std::ssize(nodes); ++i) {
        const tinygltf::Node& given = document.nodes[i];
        const auto has = [&](const std::vector<double>& numbers, std::size_t count, const char* what) {
            if (!numbers.empty() && numbers.size() != count)
                fail("the {} of node {} has {} numbers, not {}", what, i, numbers.size(), count);
            return !numbers.empty();
        };
        ModelNode& node = nodes[i];
        node.name = given.name;
        if (has(given.matrix, 16, "matrix")) split_matrix(glm::make_mat4(given.matrix.data()), node, notes);
        if (has(given.translation, 3, "translation"))
            node.translation = glm::make_vec3(given.translation.data());
        if (has(given.scale, 3, "scale")) node.scale = glm::make_vec3(given.scale.data());
        if (const std::vector<double>& xyzw = given.rotation; has(xyzw, 4, "rotation"))
            node.rotation = glm::dquat(xyzw[3], xyzw[0], xyzw[1], xyzw[2]);
        for (const int child : given.children) {
            if (item_of(nodes, child, "node").parent != -1) fail("node {} has two parents", child);
            nodes[child].parent = i;
        }
    }
    return nodes;
}

/// Those of its default scene, or of its first. With no scene, all.
std::vector<bool> shown_nodes(const tinygltf::Model& document) {
    std::vector<bool> is_shown(document.nodes.size(), document.scenes.empty());
    if (document.scenes.empty()) return is_shown;
    std::vector<int> waiting = item_of(document.scenes, std::max(document.defaultScene, 0), "scene").nodes;
    while (!waiting.empty()) {
        const int node = waiting.back();
        waiting.pop_back();
        const std::vector<int>& children = item_of(document.nodes, node, "node").children;
        if (!is_shown[node]) waiting.insert(waiting.end(), children.begin(), children.end());
        is_shown[node] = true;
    }
    return is_shown;
}

void add_parts(const tinygltf::Model& document, ModelFile& file) {
    std::size_t triangles = 0;
    const auto add_mesh = [&](const tinygltf::Mesh& mesh, int node, int skin) {
        for (const tinygltf::Primitive& primitive : mesh.primitives) {
            ModelPart part = part_of(document, primitive, file.notes);
            if (part.indices.empty()) continue;
            triangles += part.indices.size() / 3;
            check_triangle_count(triangles);
            part.node = node;
            part.skin = part.joints.empty() ? -1 : skin;
            file.source.parts.push_back(std::move(part));
        }
    };
    const std::vector<bool> is_shown = shown_nodes(document);
    for (int i = 0; i < std::ssize(document.nodes); ++i)
        if (const tinygltf::Node& node = document.nodes[i]; is_shown[i] && node.mesh != -1)
            add_mesh(item_of(document.meshes, node.mesh, "mesh"), i, node.skin);
    if (document.nodes.empty())
        for (const tinygltf::Mesh& mesh : document.meshes) add_mesh(mesh, -1, -1);
}

/// Only those that are used, since their pictures take long to decode.
void add_materials(const tinygltf::Model& document, ModelFile& file) {
    PictureCache pictures(file.notes);
    std::vector<bool> is_used(document.materials.size());
    for (const ModelPart& part : file.source.parts)
        if (part.material >= 0) is_used[part.material] = true;
    file.source.materials.resize(is_used.size());
    for (std::size_t i = 0; i < is_used.size(); ++i)
        if (is_used[i])
            file.source.materials[i] = material_of(document, document.materials[i], pictures, file.notes);
}

ModelSkin skin_of(const tinygltf::Model& document, const tinygltf::Skin& skin) {
    ModelSkin made{.nodes = skin.joints};
    if (skin.inverseBindMatrices == -1) return made;
    const Accessor matrices(document, skin.inverseBindMatrices, "inverse bind matrices", 16, 16);
    for (std::size_t i = 0; i < std::min(matrices.size(), skin.joints.size()); ++i)
        made.joint_from_rest.emplace_back(matrices.at(i, 0), matrices.at(i, 4), matrices.at(i, 8),
                                          matrices.at(i, 12));
    return made;
}

/// `values_left` keeps channels that all name one long accessor from taking all memory.
ModelChannel channel_of(const tinygltf::Model& document, const tinygltf::AnimationChannel& channel,
                        const tinygltf::AnimationSampler& sampler, std::size_t& values_left) {
    ModelChannel made{.node = channel.target_node};
    if (channel.target_path == "rotation") made.property = ModelChannel::Property::rotation;
    if (channel.target_path == "scale") made.property = ModelChannel::Property::scale;
    if (sampler.interpolation == "STEP") made.curve = ModelChannel::Curve::step;
    if (sampler.interpolation == "CUBICSPLINE") made.curve = ModelChannel::Curve::cubic;
    const int width = made.property == ModelChannel::Property::rotation ? 4 : 3;
    const Accessor times(document, sampler.input, "an animation's times", 1, 1);
    const Accessor values(document, sampler.output, "an animation's " + channel.target_path, width, width);
    const std::size_t count = std::max(times.size(), values.size());
    if (count > values_left)
        fail("its animations have more than {} values; export fewer, or at a lower rate",
             max_animation_values);
    values_left -= count;
    for (std::size_t i = 0; i < times.size(); ++i) made.times_s.push_back(static_cast<float>(times.at(i).x));
    for (std::size_t i = 0; i < values.size(); ++i) made.values.emplace_back(values.at(i));
    return made;
}

void add_animations(const tinygltf::Model& document, ModelFile& file) {
    std::size_t values_left = max_animation_values;
    for (const tinygltf::Animation& animation : document.animations) {
        ModelAnimation made{.name = animation.name};
        for (const tinygltf::AnimationChannel& channel : animation.channels) {
            const std::string& path = channel.target_path;
            if (channel.target_node != -1 && (path == "translation" || path == "rotation" || path == "scale"))
                made.channels.push_back(channel_of(
                    document, channel, item_of(animation.samplers, channel.sampler, "sampler"), values_left));
            else
                add_note(file.notes,
                         "animation of anything but a node's translation, rotation and scale is ignored");
        }
        file.source.animations.push_back(std::move(made));
    }
}

}  // namespace

ModelFile read_gltf(const std::filesystem::path& path) {
    ModelFile file;
    const tinygltf::Model document = load_document(path, file);
    file.source.nodes = nodes_of(document, file.notes);
    add_parts(document, file);
    for (const tinygltf::Skin& skin : document.skins) file.source.skins.push_back(skin_of(document, skin));
    add_animations(document, file);
    add_materials(document, file);
    return file;
}

}  // namespace talus::model_files
