#include <cmath>

#include <glm/gtc/quaternion.hpp>

#include "mesh/model_data.hpp"

namespace talus {
namespace {

float time_in_loop_s(const Playback& playback, double time_s, double duration_s) {
    const double within_s = std::fmod(playback.start_s + playback.speed * time_s, duration_s);
    if (std::isnan(within_s)) return 0;  // As for an animation of one key, which has no duration.
    return static_cast<float>(within_s < 0 ? within_s + duration_s : within_s);
}

}  // namespace

void Poser::pose_nodes(const Instance& instance, double time_s) {
    const ModelData& data = *instance.model.data();
    const std::vector<models::Rig::Node>& nodes = data.rig.nodes;
    model_from_node_.clear();
    if (!instance.model_from_node.empty()) {
        for (const auto& node : nodes) model_from_node_.push_back(instance.model_from_node[node.source]);
        return;
    }
    transforms_.clear();
    for (const auto& node : nodes) transforms_.push_back(node.rest);
    if (const int playing = instance.playback.animation; playing >= 0) {
        const float at_s =
            time_in_loop_s(instance.playback, time_s, data.info.animations[playing].duration_s);
        for (const ModelChannel& channel : data.rig.animations[playing])
            apply_channel(channel, at_s, transforms_[channel.node]);
    }
    for (std::size_t i = 0; i < nodes.size(); ++i) {
        const glm::mat4 own = transforms_[i].matrix();
        model_from_node_.push_back(nodes[i].parent < 0 ? own : model_from_node_[nodes[i].parent] * own);
    }
}

std::span<const shader::Joint> Poser::pose(const Instance& instance, double time_s, glm::dvec3 eye_m) {
    pose_nodes(instance, time_s);
    glm::mat4 eye_from_model(glm::mat3(glm::mat3_cast(glm::normalize(instance.rotation)) * instance.scale_m));
    eye_from_model[3] = glm::vec4(instance.position_m - eye_m, 1);
    joints_.clear();
    for (const models::Rig::Joint& joint : instance.model.data()->rig.joints) {
        const glm::mat4 rows = glm::transpose(
            joint.node < 0 ? eye_from_model
                           : eye_from_model * (model_from_node_[joint.node] * joint.node_from_rest));
        joints_.push_back({rows[0], rows[1], rows[2]});
    }
    return joints_;
}

}  // namespace talus
