#include "vulkan/pipeline_library.hpp"

#include <algorithm>
#include <array>
#include <iterator>

#include "core/failure.hpp"
#include "shared/model_frame.hlsli"
#include "vulkan/device_limits.hpp"
#include "vulkan/model_bindings.hpp"

namespace talus::vulkan {
namespace {

constexpr std::uint32_t constant_count = sizeof(Variant) / 4;

/// The shaders of a pipeline, for as long as it takes to make it.
class Stages {
public:
    Stages(const HostDevice& host, const Variant& variant)
        : host_(host), specialization_{constant_count, entries_.data(), sizeof variant, &variant} {
        for (std::uint32_t id = 0; id < entries_.size(); ++id) entries_[id] = {id, 4 * id, 4};
    }
    Stages(const Stages&) = delete;
    Stages& operator=(const Stages&) = delete;

    void add(VkShaderStageFlagBits kind, Code code) {
        if (!code.words) return;
        const VkShaderModuleCreateInfo info{.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                            .codeSize = code.size_bytes,
                                            .pCode = code.words};
        modules_.push_back(create<OwnedShader>(host_, vkCreateShaderModule, info, "load a shader"));
        infos.push_back({.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                         .stage = kind,
                         .module = modules_.back().get(),
                         .pName = "main",
                         .pSpecializationInfo = &specialization_});
    }

    std::vector<VkPipelineShaderStageCreateInfo> infos;

private:
    const HostDevice& host_;
    std::array<VkSpecializationMapEntry, constant_count> entries_{};
    VkSpecializationInfo specialization_;
    std::vector<OwnedShader> modules_;
};

OwnedPipelineLayout make_layout(const HostDevice& host, std::initializer_list<VkDescriptorSetLayout> sets,
                                std::uint32_t push_bytes = 0) {
    const VkPushConstantRange pushed{VK_SHADER_STAGE_ALL, 0, push_bytes};
    const VkPipelineLayoutCreateInfo info{.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                          .setLayoutCount = static_cast<std::uint32_t>(sets.size()),
                                          .pSetLayouts = sets.begin(),
                                          .pushConstantRangeCount = push_bytes > 0 ? 1U : 0U,
                                          .pPushConstantRanges = &pushed};
    return create<OwnedPipelineLayout>(host, vkCreatePipelineLayout, info, "create a pipeline layout");
}

}  // namespace

ModelLayouts::ModelLayouts(const HostDevice& host, const SetLayout& view)
    : frame(host, model_frame_types),
      material(host, material_types),
      pipeline(make_layout(host, {view.layout.get(), frame.layout.get(), material.layout.get()},
                           sizeof(shader::ModelDraw))) {}

PipelineLibrary::PipelineLibrary(const HostDevice& host)
    : host_(host),
      set_layout_(host, view_binding_types()),
      layout_(make_layout(host, {set_layout_.layout.get()})) {}

const ModelLayouts& PipelineLibrary::model_layouts() {
    if (model_layouts_) return *model_layouts_;
    std::vector<VkDescriptorType> types = set_layout_.types;
    std::ranges::copy(model_frame_types, std::back_inserter(types));
    std::ranges::copy(material_types, std::back_inserter(types));
    if (const std::string lack = lacking_limit(host_.physical_device, types); !lack.empty())
        fail("this device has {} for models; use another", lack);
    return model_layouts_.emplace(host_, set_layout_);
}

VkPipeline PipelineLibrary::compute(Code code, const Variant& variant, VkPipelineLayout layout) {
    return computes_.find_or_make(std::pair(code, variant), [&] {
        Stages stages(host_, variant);
        stages.add(VK_SHADER_STAGE_COMPUTE_BIT, code);
        const VkComputePipelineCreateInfo info{.sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
                                               .stage = stages.infos[0],
                                               .layout = layout};
        VkPipeline pipeline = VK_NULL_HANDLE;
        check(vkCreateComputePipelines(host_.device, VK_NULL_HANDLE, 1, &info, host_.allocation_callbacks,
                                       &pipeline),
              "create a pipeline");
        return OwnedPipeline(pipeline, {host_.device, host_.allocation_callbacks});
    });
}

VkPipeline PipelineLibrary::graphics(const GraphicsSettings& settings) {
    return graphics_.find_or_make(settings, [&] { return make_graphics(settings); });
}

OwnedPipeline PipelineLibrary::make_graphics(const GraphicsSettings& settings) {
    Stages stages(host_, settings.variant);
    stages.add(VK_SHADER_STAGE_VERTEX_BIT, settings.vertex);
    stages.add(VK_SHADER_STAGE_TESSELLATION_CONTROL_BIT, settings.hull);
    stages.add(VK_SHADER_STAGE_TESSELLATION_EVALUATION_BIT, settings.domain);
    stages.add(VK_SHADER_STAGE_FRAGMENT_BIT, settings.pixel);
    const std::uint32_t color_count = settings.color_format == VK_FORMAT_UNDEFINED ? 0 : 1;
    const VkPipelineRenderingCreateInfo rendering{.sType = VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO,
                                                  .colorAttachmentCount = color_count,
                                                  .pColorAttachmentFormats = &settings.color_format,
                                                  .depthAttachmentFormat = settings.depth_format,
                                                  .stencilAttachmentFormat = settings.stencil_format};
    const VkPipelineVertexInputStateCreateInfo no_vertices{
        VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO};
    const VkPipelineInputAssemblyStateCreateInfo assembly{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
        .topology =
            settings.hull.words ? VK_PRIMITIVE_TOPOLOGY_PATCH_LIST : VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST};
    const VkPipelineTessellationStateCreateInfo tessellation{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_TESSELLATION_STATE_CREATE_INFO,
        .patchControlPoints = settings.is_of_models ? 3U : 1U};
    const VkPipelineViewportStateCreateInfo viewport{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO,
        .viewportCount = 1,
        .scissorCount = 1};
    const VkPipelineRasterizationStateCreateInfo raster{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO,
        .polygonMode = settings.polygon_mode,
        .cullMode = settings.culling,
        .frontFace = settings.front_face,
        .depthBiasEnable = settings.is_overlay ? VK_TRUE : VK_FALSE,
        .depthBiasSlopeFactor = settings.depth_test == VK_COMPARE_OP_GREATER_OR_EQUAL ? 1.5f : -1.5f,
        .lineWidth = 1};
    const VkPipelineMultisampleStateCreateInfo samples{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
        .rasterizationSamples = settings.samples};
    const VkPipelineDepthStencilStateCreateInfo depth{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
        .depthTestEnable = VK_TRUE,
        .depthWriteEnable = settings.is_overlay ? VK_FALSE : VK_TRUE,
        .depthCompareOp = settings.depth_test};
    const VkPipelineColorBlendAttachmentState over{.blendEnable = settings.blends ? VK_TRUE : VK_FALSE,
                                                   .srcColorBlendFactor = VK_BLEND_FACTOR_ONE,
                                                   .dstColorBlendFactor = VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA,
                                                   .srcAlphaBlendFactor = VK_BLEND_FACTOR_ONE,
                                                   .dstAlphaBlendFactor = VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA,
                                                   .colorWriteMask = 0xf};
    const VkPipelineColorBlendStateCreateInfo blend{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
        .attachmentCount = color_count,
        .pAttachments = &over};
    const std::array dynamic_states{VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR};
    const VkPipelineDynamicStateCreateInfo dynamic{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO,
        .dynamicStateCount = dynamic_states.size(),
        .pDynamicStates = dynamic_states.data()};
    const VkGraphicsPipelineCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
        .pNext = settings.render_pass ? nullptr : &rendering,
        .stageCount = static_cast<std::uint32_t>(stages.infos.size()),
        .pStages = stages.infos.data(),
        .pVertexInputState = &no_vertices,
        .pInputAssemblyState = &assembly,
        .pTessellationState = &tessellation,
        .pViewportState = &viewport,
        .pRasterizationState = &raster,
        .pMultisampleState = &samples,
        .pDepthStencilState = &depth,
        .pColorBlendState = &blend,
        .pDynamicState = &dynamic,
        .layout = settings.is_of_models ? model_layouts().pipeline.get() : layout(),
        .renderPass = settings.render_pass,
        .subpass = settings.subpass};
    VkPipeline pipeline = VK_NULL_HANDLE;
    check(vkCreateGraphicsPipelines(host_.device, VK_NULL_HANDLE, 1, &info, host_.allocation_callbacks,
                                    &pipeline),
          "create a pipeline");
    return {pipeline, {host_.device, host_.allocation_callbacks}};
}

}  // namespace talus::vulkan
