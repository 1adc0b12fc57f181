#include "vulkan/model_frame.hpp"

#include "core/failure.hpp"
#include "lod/view_constants.hpp"
#include "shared/work_lists.hlsli"
#include "vulkan/model_bindings.hpp"
#include "vulkan/physical_devices.hpp"

namespace talus::vulkan {
namespace {

shader::ModelDraw with_material(shader::ModelDraw constants, const ModelMaterial& material) {
    constants.color = material.color;
    constants.roughness = material.roughness;
    constants.normal_scale = material.normal_scale;
    constants.alpha_cutoff = material.alpha_cutoff;
    return constants;
}

}  // namespace

void ModelFrame::stage(const HostDevice& host, PipelineLibrary& library, ModelCache& cache,
                       const ModelPlan& plan, const Technique& technique, Show show,
                       std::uint64_t max_triangles) {
    retire();
    if (plan.batches.empty()) return;
    const ModelLayouts& layouts = library.model_layouts();
    fill_buffers(host, layouts.frame, plan);
    const ModelData* last_model = nullptr;
    for (const ModelPlan::Batch& batch : plan.batches) {
        const ModelData& model = **batch.model;
        if (std::exchange(last_model, &model) != &model)
            dispatches.push_back({cache.find(host, layouts.material, *batch.model),
                                  {.displacement = model.displacement,
                                   .first_instance = static_cast<shader::uint>(batch.first_instance),
                                   .max_triangles = counted_budget(max_triangles)},
                                  0,
                                  static_cast<shader::uint>(model.vertices.size()),
                                  static_cast<shader::uint>(model.info.triangles)});
        Dispatch& dispatch = dispatches.back();
        dispatch.instance_count += batch.instance_count;
        for (std::size_t index = 0; index < model.runs.size(); ++index) {
            const ModelData::Run& run = model.runs[index];
            const ModelStyle style{batch.spacing,
                                   batch.winding,
                                   model.displacement.kind,
                                   run.material.alpha_cutoff > 0,
                                   run.material.is_double_sided,
                                   !run.material.normal.empty(),
                                   model.has_vertex_colors,
                                   model.is_solid};
            draws.push_back({find_model_pipelines(library, technique, show, style, batch.passes),
                             dispatch.model->set(index), with_material(dispatch.constants, run.material),
                             batch.passes, run.first_triangle, run.triangle_count, batch.first_instance,
                             batch.instance_count});
        }
    }
    model_staging.reserve(dispatches.size());
}

void ModelFrame::fill_buffers(const HostDevice& host, const SetLayout& layout, const ModelPlan& plan) {
    if (!set) set.emplace(host, layout);
    const auto grow = [&](Buffer& buffer, std::size_t size_bytes, ModelFrameBinding binding) {
        if (buffer.size_bytes() >= size_bytes) return;
        buffer = Buffer(host, size_bytes + size_bytes / 4,
                        VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_TRANSFER_SRC_BIT |
                            VK_BUFFER_USAGE_TRANSFER_DST_BIT);
        set->bind(binding, buffer);
    };
    instance_bytes = std::span(plan.instances).size_bytes();
    joint_bytes = std::span(plan.joints).size_bytes();
    const std::size_t posed_bytes = plan.vertex_count * sizeof(shader::PosedVertex);
    if (posed_bytes + posed_bytes / 4 > properties(host.physical_device).limits.maxStorageBufferRange)
        fail(
            "the instances in view have {} vertices, too many for one buffer of this device; use coarser "
            "models",
            plan.vertex_count);
    grow(instances, instance_bytes, ModelFrameBinding::instances);
    grow(joints, joint_bytes, ModelFrameBinding::joints);
    grow(posed_vertices, posed_bytes, ModelFrameBinding::posed_vertices);
    grow(patch_factors, plan.patch_count * sizeof(shader::float4), ModelFrameBinding::patch_factors);
    grow(counters, (shader::counter_count + shader::budget_steps) * sizeof(shader::uint),
         ModelFrameBinding::counters);
    if (staging.size_bytes() < instance_bytes + joint_bytes)
        staging = Buffer(host, instances.size_bytes() + joints.size_bytes(), VK_BUFFER_USAGE_TRANSFER_SRC_BIT,
                         Residence::upload);
    std::ranges::copy(plan.instances, staging.mapped<shader::ModelInstance>());
    std::ranges::copy(plan.joints, staging.mapped<shader::Joint>(instance_bytes));
}

void ModelFrame::retire() {
    dispatches.clear();
    draws.clear();
    model_staging.clear();
}

std::size_t ModelFrame::size_bytes() const {
    return instances.size_bytes() + joints.size_bytes() + posed_vertices.size_bytes() +
           patch_factors.size_bytes();
}

}  // namespace talus::vulkan
