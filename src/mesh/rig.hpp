#pragma once

// The nodes that move a model's vertices, and their animations.

#include <span>

#include "talus/model.hpp"

namespace talus::models {

struct Transform {
    glm::vec3 translation;
    glm::quat rotation;
    glm::vec3 scale;

    glm::mat4 matrix() const;
};

struct Rig {
    struct Node {
        int source = 0;  ///< Its index in the source.
        int parent = -1;
        Transform rest;
    };
    struct Joint {
        int node = -1;  ///< -1 for one that never moves.
        glm::mat4 node_from_rest{1};
    };

    std::vector<Node> nodes;  ///< Parents come first. Those that move no joint are left out.
    std::vector<Joint> joints;
    std::vector<std::vector<ModelChannel>> animations;
};

Transform transform_of(const ModelNode& node);

/// Their indices, with each parent before its children. Fails if a node is its own ancestor.
std::vector<int> parents_first(std::span<const ModelNode> nodes);

/// From joints that name the source's nodes.
Rig make_rig(const ModelSource& source, std::vector<Rig::Joint> joints);

/// Sets the channel's property. Before its first time and after its last, the value is held.
void apply_channel(const ModelChannel& channel, float time_s, Transform& transform);

}  // namespace talus::models
