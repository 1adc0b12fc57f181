#pragma once

#include "lod/model_plan.hpp"
#include "vulkan/pipelines.hpp"
#include "vulkan/resident_model.hpp"

namespace talus::vulkan {

/// The models of one frame of one view: its buffers, which only grow, and its draws.
struct ModelFrame {
    /// Over all instances of a model.
    struct Dispatch {
        std::shared_ptr<ResidentModel> model;
        shader::ModelDraw constants;
        int instance_count;
        shader::uint vertex_count;
        shader::uint triangle_count;
    };
    /// Of one material of one batch.
    struct Draw {
        ModelPipelines pipelines;
        VkDescriptorSet material;
        shader::ModelDraw constants;
        shader::uint passes;
        int first_triangle;
        int triangle_count;
        int first_instance;
        int instance_count;
    };

    /// Does all that can fail, and records nothing.
    void stage(const HostDevice& host, PipelineLibrary& library, ModelCache& cache, const ModelPlan& plan,
               const Technique& technique, Show show, std::uint64_t max_triangles);
    /// Once the frame has finished.
    void retire();
    std::size_t size_bytes() const;
    /// Null until a frame has had models.
    VkDescriptorSet frame_set() const { return set ? set->handle() : VK_NULL_HANDLE; }

    std::vector<Dispatch> dispatches;
    std::vector<Draw> draws;
    std::vector<Buffer> model_staging;

    Buffer staging;  ///< The instances, and then the joints.
    std::size_t instance_bytes = 0;
    std::size_t joint_bytes = 0;
    Buffer instances;
    Buffer joints;
    Buffer posed_vertices;
    Buffer patch_factors;
    Buffer counters;
    std::optional<DescriptorSet> set;

private:
    void fill_buffers(const HostDevice& host, const SetLayout& layout, const ModelPlan& plan);
};

}  // namespace talus::vulkan
