#pragma once

#include "lod/scenery_plan.hpp"
#include "vulkan/commands.hpp"
#include "vulkan/debug_labels.hpp"
#include "vulkan/view_state.hpp"

namespace talus::vulkan {

/// Records the passes of one frame of one view.
class Passes {
public:
    Passes(VkCommandBuffer commands, const DebugLabels& labels, FrameRecord& record)
        : commands_(commands),
          labels_(labels),
          record_(record),
          pipelines_(record.pipelines),
          technique_(record.pipelines.technique),
          targets_(*record.targets) {}

    /// It starts by uploading what the pools have staged.
    void prepare(TilePools& pools, const FramePlan& plan, const SceneryPlan& scenery);
    void draw_in_hosts_pass();

private:
    DebugLabels::Scope label(const char* name) const { return {labels_, commands_, name}; }
    /// `next` is what reads the results.
    void run(const char* name, const ComputeSteps& steps, Use next, Timestamp done);
    void bind(const PatchTargets& lists, VkPipelineBindPoint point, VkPipeline pipeline);
    void dispatch(const PatchTargets& lists, VkPipeline pipeline, glm::ivec3 groups);
    void dispatch_over(const PatchTargets& lists, VkPipeline pipeline, shader::uint list);
    void dispatch(VkPipeline pipeline, glm::ivec3 groups) { dispatch(targets_.ground, pipeline, groups); }
    void dispatch_over(VkPipeline pipeline, shader::uint list) {
        dispatch_over(targets_.ground, pipeline, list);
    }

    // In selection_passes.cpp.
    void upload(TilePools& pools, const FramePlan& plan, const SceneryPlan& scenery);
    void start_lists(const PatchTargets& lists, GroundMesh mesh, std::span<const shader::ViewTile> tiles);
    void clear_budget(const PatchTargets& lists);
    void select(const shader::ViewConstants& constants);
    void cull_hidden_patches();

    // In drawing_passes.cpp.
    void clear_depth(const PatchTargets& lists);
    void draw_depth(const PatchTargets& lists, const PatchPipelines& pipelines);
    void rasterise_in_compute(const PatchTargets& lists, const PatchPipelines& pipelines);
    /// Does nothing if there are no such pipelines.
    void draw_mesh(const PatchTargets& lists, const PatchPipelines& pipelines,
                   MeshPipelines PatchPipelines::* kind);
    void draw_chunks();
    void draw_full_screen(VkPipeline pipeline);

    // In water_passes.cpp.
    void upload_water(const WaterPlan& plan);
    void prepare_water(const WaterPlan& plan);

    // In model_passes.cpp.
    void upload_models();
    void bind_model(VkPipelineBindPoint point, VkPipeline pipeline, VkDescriptorSet material,
                    const shader::ModelDraw& constants);
    void prepare_models();
    void measure_models();
    void draw_model_shadows();
    void draw_models(VkPipeline ModelPipelines::* kind, shader::uint pass, float depth_scale);

    // In lighting_passes.cpp.
    /// Those that compute shaders write stay in one layout from here on.
    void start_images();
    void shade();

    void hand_over();
    void let_draw_again(const PatchTargets& lists);

    VkCommandBuffer commands_;
    const DebugLabels& labels_;
    FrameRecord& record_;
    const Pipelines& pipelines_;
    const Technique& technique_;
    const ViewTargets& targets_;
    std::array<VkDescriptorSet, 2> bound_sets_{};  // By bind point.
};

}  // namespace talus::vulkan
