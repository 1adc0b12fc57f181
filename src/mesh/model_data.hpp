#pragma once

#include <array>
#include <span>

#include "mesh/rig.hpp"
#include "shared/model_factors.hlsli"
#include "shared/model_patch.hlsli"
#include "talus/instance.hpp"

namespace talus {

/// Triangles that mostly follow one joint. They are bounded together.
struct Limb {
    /// Holds points of the rest pose, as a box and as a ball with the same centre.
    struct Extent {
        glm::vec3 centre{0};
        glm::vec3 half{0};
        float radius = 0;
    };
    /// The points that another joint pulls at.
    struct Pull {
        int joint = 0;
        Extent points;
    };

    int joint = 0;
    /// For each `PatchShape`, the patches' control points. With pulls, only the flat ones mean anything.
    std::array<Extent, 3> controls;
    std::vector<Pull> pulls;
    float pulled_weight = 0;  ///< The most weight that any point gives to other joints.
    float longest_edge = 0;
};

/// A model as the shaders take it.
struct ModelData {
    /// The triangles of one material, which follow each other.
    struct Run {
        int first_triangle = 0;
        int triangle_count = 0;
        ModelMaterial material;  ///< Its pictures have four channels, or are empty.
    };

    ModelInfo info;
    std::vector<shader::ModelVertex> vertices;
    std::vector<shader::ModelCorner> corners;  ///< Three for each triangle.
    std::vector<Run> runs;
    bool has_vertex_colors = false;
    bool is_solid = false;  ///< Closed, with nothing cut out and one side to each triangle.
    shader::ModelDisplacement displacement{};
    Bitmap16 displacement_map;     ///< Of one channel, of four for vectors, or empty.
    float displacement_reach = 0;  ///< The most that it moves any point, in the model's units.
    int joint_count = 1;
    models::Rig rig;
    std::vector<Limb> limbs;
    double diagonal = 0;  ///< Above 0.
};

/// Works out poses, and keeps its memory from one to the next. Instances must be valid.
class Poser {
public:
    /// One for each of the model's joints, to metres from `eye_m`. They are good until the next call.
    std::span<const shader::Joint> pose(const Instance& instance, double time_s, glm::dvec3 eye_m);

private:
    void pose_nodes(const Instance& instance, double time_s);

    std::vector<models::Transform> transforms_;
    std::vector<glm::mat4> model_from_node_;
    std::vector<shader::Joint> joints_;
};

/// Holds an instance in that pose, curved and displaced.
shader::Box posed_bounds(const Instance& instance, std::span<const shader::Joint> joints);

/// Its rule as `model_edge_factor` takes it, for a camera of this focal length.
shader::ViewFactors instance_factors(const Instance& instance, double focal_px);

}  // namespace talus
