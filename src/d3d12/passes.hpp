#pragma once

#include "d3d12/view_state.hpp"

namespace talus::d3d12 {

/// Records the passes of one frame of one view.
class Passes {
public:
    /// It sets the view's descriptors.
    Passes(Commands& commands, const PipelineLibrary& library, FrameRecord& record);

    /// The most that `prepare` stages for a view, beside what the pools do.
    static std::size_t staging_bytes(const ViewTargets& targets, const FramePlan& plan);

    void prepare(TilePools& pools, const FramePlan& plan);
    void draw_in_hosts_pass();

private:
    void upload(const FramePlan& plan);
    void select(const shader::ViewConstants& constants);
    void draw_depth();
    void shade(const shader::ViewShadows& shadows);
    void run(const ComputeSteps& steps, Timestamp done);
    void dispatch(ID3D12PipelineState* pipeline, glm::ivec3 groups);
    void start_drawing();
    void draw_mesh(const MeshPipelines& pipelines);
    void draw_chunks();

    Commands& commands_;
    const PipelineLibrary& library_;
    FrameRecord& record_;
    const Pipelines& pipelines_;
    const Technique& technique_;
    ViewTargets& targets_;
    RootConstants constants_;
};

}  // namespace talus::d3d12
