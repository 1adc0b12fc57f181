#include <algorithm>
#include <utility>

#include <glm/gtc/type_ptr.hpp>

#include "mesh/stages.hpp"
#include "terrain/material/appearance/bitmaps.hpp"
#include "view/factor_settings.hpp"

namespace talus::models {
namespace {

void check_numbers(std::span<const float> numbers, std::string_view owner, const char* what) {
    for (const float number : numbers)
        if (!(std::abs(number) <= max_model_number))
            fail("{} has {} in its {}; give finite numbers, up to {:g}", owner, number, what,
                 max_model_number);
}

template <class Vector>
void check_vector(const Vector& vector, std::string_view owner, const char* what) {
    check_numbers({glm::value_ptr(vector), sizeof(Vector) / sizeof(float)}, owner, what);
}

void check_index(std::int64_t index, std::int64_t least, std::size_t count, std::string_view owner,
                 const char* what) {
    if (index < least || std::cmp_greater_equal(index, count))
        fail("{} names {} {}, but there are {}, counted from 0", owner, what, index, count);
}

void check_rotation(glm::vec4 rotation, std::string_view owner) {
    if (glm::length(rotation) < 1e-6f) fail("{} has a rotation of length 0; give a unit quaternion", owner);
}

void check_skinning(const ModelPart& part, const ModelSkin& skin, const std::string& name) {
    if (part.joints.size() != part.positions.size() || part.weights.size() != part.positions.size())
        fail("{} has a skin, but not joints and weights for each vertex", name);
    for (std::size_t vertex = 0; vertex < part.joints.size(); ++vertex) {
        for (int i = 0; i < 4; ++i) {
            const float weight = part.weights[vertex][i];
            if (weight < 0) fail("{} has a weight of {}; none may be negative", name, weight);
            if (weight > 0) check_index(part.joints[vertex][i], 0, skin.nodes.size(), name, "joint");
        }
    }
}

void check_part(const ModelPart& part, const ModelSource& source, const std::string& name) {
    const auto check_list = [&](const auto& list, const char* what) {
        if (!list.empty() && list.size() != part.positions.size())
            fail("{} has {} {} for {} positions; give one each, or none", name, list.size(), what,
                 part.positions.size());
        for (const auto& vector : list) check_vector(vector, name, what);
    };
    check_list(part.positions, "positions");
    check_list(part.normals, "normals");
    check_list(part.tangents, "tangents");
    check_list(part.uvs, "UVs");
    check_list(part.colors, "colours");
    check_list(part.weights, "weights");
    for (const std::uint32_t index : part.indices)
        check_index(index, 0, part.positions.size(), name, "vertex");
    check_index(part.material, -1, source.materials.size(), name, "material");
    check_index(part.node, -1, source.nodes.size(), name, "node");
    check_index(part.skin, -1, source.skins.size(), name, "skin");
    if (part.skin >= 0) check_skinning(part, source.skins[part.skin], name);
}

template <class Value>
void check_picture(const Bitmap<Value>& picture, const std::string& name) {
    if (!picture.values.empty() && std::max(picture.size_px.x, picture.size_px.y) > max_model_texture_side_px)
        fail("{} is {}x{} pixels; give each side up to {}", name, picture.size_px.x, picture.size_px.y,
             max_model_texture_side_px);
    check_bitmap(picture, name);
}

void check_material(const ModelMaterial& material, const std::string& name) {
    check_vector(material.color, name, "colour");
    check_numbers(std::array{material.roughness, material.normal_scale, material.alpha_cutoff}, name,
                  "roughness, normal scale or alpha cut-off");
    if (std::max(material.sampling.along_u, material.sampling.along_v) > Wrapping::mirror)
        fail("{} has an unknown kind of wrapping", name);
    check_picture(*material.albedo, "the albedo of " + name);
    check_picture(*material.normal, "the normal map of " + name);
}

void check_node(const ModelNode& node, std::size_t node_count, const std::string& name) {
    check_index(node.parent, -1, node_count, name, "parent node");
    check_vector(node.translation, name, "translation");
    check_vector(node.rotation, name, "rotation");
    check_vector(node.scale, name, "scale");
    check_rotation(glm::make_vec4(glm::value_ptr(node.rotation)), name);
}

void check_skin(const ModelSkin& skin, std::size_t node_count, const std::string& name) {
    if (skin.nodes.empty()) fail("{} has no joints", name);
    for (const int node : skin.nodes) check_index(node, 0, node_count, name, "node");
    if (!skin.joint_from_rest.empty() && skin.joint_from_rest.size() != skin.nodes.size())
        fail("{} has {} inverse bind matrices for {} joints; give one each, or none", name,
             skin.joint_from_rest.size(), skin.nodes.size());
    for (const glm::mat4& matrix : skin.joint_from_rest) check_vector(matrix, name, "inverse bind matrices");
}

void check_channel(const ModelChannel& channel, std::size_t node_count, const std::string& name) {
    check_index(channel.node, 0, node_count, name, "node");
    if (channel.property > ModelChannel::Property::scale || channel.curve > ModelChannel::Curve::cubic)
        fail("{} has an unknown property or curve; use the values of their enums", name);
    const std::size_t per_key = channel.curve == ModelChannel::Curve::cubic ? 3 : 1;
    if (channel.times_s.empty() || channel.values.size() != per_key * channel.times_s.size())
        fail("{} has {} values for {} times; give at least one time, and {} for each", name,
             channel.values.size(), channel.times_s.size(), per_key);
    check_numbers(channel.times_s, name, "times");
    if (!std::ranges::is_sorted(channel.times_s)) fail("{} has times that do not rise", name);
    for (const glm::vec4& value : channel.values) check_vector(value, name, "values");
    if (channel.property != ModelChannel::Property::rotation) return;
    for (std::size_t i = per_key / 2; i < channel.values.size(); i += per_key)
        check_rotation(channel.values[i], name);
}

void check_displacement(const Displacement& displacement) {
    const DisplacementKind kind = displacement.kind;
    if (kind > DisplacementKind::noise) fail("the kind of displacement is unknown; use a value of its enum");
    check_setting("a displacement scale", displacement.scale, -max_model_number, max_model_number);
    check_setting("a midlevel", displacement.midlevel, 0, 1);
    check_setting("a noise size", displacement.noise_size, 1 / max_model_number, max_model_number);
    if (displacement.direction && !std::isnormal(glm::length(*displacement.direction)))
        fail("the direction of displacement must be finite, and not 0");
    if (kind != DisplacementKind::scalar && kind != DisplacementKind::vector) return;
    if (displacement.map.values.empty()) fail("the displacement has no map; give one, or use noise");
    check_picture(displacement.map, "the displacement map");
    if (kind == DisplacementKind::vector && displacement.map.channels < 3)
        fail("a vector displacement map needs 3 channels, but this has {}", displacement.map.channels);
}

void check_counts(const ModelSource& source) {
    std::size_t triangles = 0;
    for (std::size_t i = 0; i < source.parts.size(); ++i) {
        const ModelPart& part = source.parts[i];
        const std::size_t corners = part.indices.empty() ? part.positions.size() : part.indices.size();
        if (corners % 3 != 0) fail("part {} has {} corners, which do not make whole triangles", i, corners);
        triangles += corners / 3;
    }
    if (triangles == 0) fail("the model has no triangles");
    if (triangles > max_model_triangles)
        fail("the model has {} triangles; simplify it to at most {}", triangles, max_model_triangles);
    if (source.nodes.size() > max_model_nodes)
        fail("the model has {} nodes; merge them to at most {}", source.nodes.size(), max_model_nodes);
}

}  // namespace

void check_source(const ModelSource& source, const ModelSettings& settings) {
    check_counts(source);
    check_setting("a crease angle", settings.crease_degrees, 0, 180);
    check_displacement(settings.displacement);
    const std::size_t node_count = source.nodes.size();
    for (std::size_t i = 0; i < node_count; ++i)
        check_node(source.nodes[i], node_count, fmt::format("node {}", i));
    for (std::size_t i = 0; i < source.skins.size(); ++i)
        check_skin(source.skins[i], node_count, fmt::format("skin {}", i));
    for (std::size_t i = 0; i < source.materials.size(); ++i)
        check_material(source.materials[i], fmt::format("material {}", i));
    for (std::size_t i = 0; i < source.animations.size(); ++i)
        for (const ModelChannel& channel : source.animations[i].channels)
            check_channel(channel, node_count, fmt::format("a channel of animation {}", i));
    for (std::size_t i = 0; i < source.parts.size(); ++i)
        check_part(source.parts[i], source, fmt::format("part {}", i));
}

}  // namespace talus::models
