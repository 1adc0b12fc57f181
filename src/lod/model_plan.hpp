#pragma once

#include <optional>

#include "lod/model_shadows.hpp"
#include "mesh/model_data.hpp"
#include "shared/model_frame.hlsli"
#include "talus/camera.hpp"

namespace talus {

/// The most patches that a frame may have, in its view and in the shadows that it sees.
inline constexpr std::size_t max_frame_patches = std::size_t{1} << 22;

struct ModelRequest {
    std::span<const Instance> instances;
    double time_s = 0;
    const Camera& camera;  ///< Among the host's positions.
    const shader::ViewConstants& constants;
    int shadow_side = 0;  ///< Of a cascade, or 0 for none.
    bool divides = true;
    bool is_caster = false;  ///< The picture is a light's.
};

/// Which instances a frame draws, in which passes and poses, for any graphics API. It keeps its memory from
/// frame to frame.
class ModelPlan {
public:
    /// Instances that follow each other, and can share a draw.
    struct Batch {
        const std::shared_ptr<const ModelData>* model;  ///< The first instance's own.
        FactorSpacing spacing;
        Winding winding;
        shader::uint passes;
        int first_instance = 0;
        int instance_count = 0;
    };

    void make(const ModelRequest& request, shader::ViewScenery& scenery);

    std::vector<Batch> batches;  ///< Those of one model follow each other.
    std::vector<shader::ModelInstance> instances;
    std::vector<shader::Joint> joints;
    std::size_t vertex_count = 0;
    std::size_t patch_count = 0;

private:
    struct Placed {
        const Instance* instance;
        Batch batch;
        shader::ModelInstance record;
        std::size_t model_order;
    };

    void place(const ModelRequest& request);
    void list();

    Poser poser_;
    std::vector<Placed> placed_;
    std::vector<const ModelData*> models_;
    std::vector<ShadowCaster> casters_;
};

}  // namespace talus
