#include "mesh/rig.hpp"

#include <algorithm>

#include <glm/gtc/quaternion.hpp>

#include "core/failure.hpp"

namespace talus::models {
namespace {

glm::quat rotation_of(glm::vec4 xyzw) {
    return glm::normalize(glm::quat(xyzw.w, xyzw.x, xyzw.y, xyzw.z));
}

glm::vec4 value_at(const ModelChannel& channel, float time_s) {
    const std::vector<float>& times_s = channel.times_s;
    const std::vector<glm::vec4>& values = channel.values;
    const bool is_cubic = channel.curve == ModelChannel::Curve::cubic;
    const std::size_t next = std::ranges::upper_bound(times_s, time_s) - times_s.begin();
    const std::size_t key = std::max<std::size_t>(next, 1) - 1;
    if (next == 0 || next == times_s.size() || channel.curve == ModelChannel::Curve::step)
        return values[is_cubic ? 3 * key + 1 : key];

    const float span_s = times_s[next] - times_s[key];
    const float t = (time_s - times_s[key]) / span_s;
    if (is_cubic) {
        const float rest = 1 - t;
        return glm::mix(values[3 * key + 1], values[3 * next + 1], t * t * (3 - 2 * t)) +
               (values[3 * key + 2] * rest - values[3 * next] * t) * (span_s * t * rest);
    }
    if (channel.property != ModelChannel::Property::rotation) return glm::mix(values[key], values[next], t);
    const glm::quat turned = glm::slerp(rotation_of(values[key]), rotation_of(values[next]), t);
    return {turned.x, turned.y, turned.z, turned.w};
}

}  // namespace

glm::mat4 Transform::matrix() const {
    const glm::mat3 turn = glm::mat3_cast(rotation);
    return {glm::vec4(turn[0] * scale.x, 0), glm::vec4(turn[1] * scale.y, 0), glm::vec4(turn[2] * scale.z, 0),
            glm::vec4(translation, 1)};
}

Transform transform_of(const ModelNode& node) {
    return {node.translation, glm::normalize(node.rotation), node.scale};
}

std::vector<int> parents_first(std::span<const ModelNode> nodes) {
    std::vector<int> order;
    std::vector<bool> is_listed(nodes.size());
    for (int first = 0; first < std::ssize(nodes); ++first) {
        const auto start = std::ssize(order);
        for (int node = first; node >= 0 && !is_listed[node]; node = nodes[node].parent) {
            if (order.size() == nodes.size())
                fail("node {} is its own ancestor; nodes must form trees", node);
            order.push_back(node);
        }
        std::reverse(order.begin() + start, order.end());
        for (const int node : std::span(order).subspan(start)) is_listed[node] = true;
    }
    return order;
}

Rig make_rig(const ModelSource& source, std::vector<Rig::Joint> joints) {
    std::vector<bool> is_needed(source.nodes.size());
    for (const Rig::Joint& joint : joints)
        for (int node = joint.node; node >= 0 && !is_needed[node]; node = source.nodes[node].parent)
            is_needed[node] = true;

    Rig rig{.joints = std::move(joints)};
    std::vector<int> places(source.nodes.size(), -1);
    const auto place_of = [&](int node) { return node < 0 ? -1 : places[node]; };
    for (const int node : parents_first(source.nodes)) {
        if (!is_needed[node]) continue;
        places[node] = static_cast<int>(rig.nodes.size());
        rig.nodes.push_back({node, place_of(source.nodes[node].parent), transform_of(source.nodes[node])});
    }
    for (Rig::Joint& joint : rig.joints) joint.node = place_of(joint.node);
    for (const ModelAnimation& animation : source.animations) {
        std::vector<ModelChannel>& channels = rig.animations.emplace_back();
        for (const ModelChannel& channel : animation.channels)
            if (is_needed[channel.node]) channels.emplace_back(channel).node = places[channel.node];
    }
    return rig;
}

void apply_channel(const ModelChannel& channel, float time_s, Transform& transform) {
    const glm::vec4 value = value_at(channel, time_s);
    if (channel.property == ModelChannel::Property::rotation)
        transform.rotation = rotation_of(value);
    else if (channel.property == ModelChannel::Property::scale)
        transform.scale = value;
    else
        transform.translation = value;
}

}  // namespace talus::models
