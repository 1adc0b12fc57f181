#pragma once

#include "lod/frame_plan.hpp"
#include "lod/model_plan.hpp"
#include "lod/water_plan.hpp"

namespace talus {

struct SceneryRequest {
    std::span<const Instance> instances;
    const Water* water = nullptr;
    double time_s = 0;
    bool divides_models = true;
};

/// All that the CPU decides about a frame's models and water, once the terrain's plan is made.
class SceneryPlan {
public:
    void make(const WorldData& world, const FrameRequest& frame, FramePlan& terrain,
              const SceneryRequest& request);

    shader::ViewScenery constants{};
    WaterPlan water;
    ModelPlan models;
};

}  // namespace talus
