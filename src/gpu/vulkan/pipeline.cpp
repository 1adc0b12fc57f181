#include "gpu/vulkan/pipeline.hpp"

#include <algorithm>

#include "core/failure.hpp"
#include "gpu/vulkan/physical_device.hpp"
#include "gpu/vulkan/spirv_reflection.hpp"

namespace talus::vulkan {
namespace {

/// By `gpu::Stage`.
constexpr std::array stage_bits{VK_SHADER_STAGE_COMPUTE_BIT, VK_SHADER_STAGE_VERTEX_BIT,
                                VK_SHADER_STAGE_TESSELLATION_CONTROL_BIT,
                                VK_SHADER_STAGE_TESSELLATION_EVALUATION_BIT, VK_SHADER_STAGE_FRAGMENT_BIT};

VkResult create_graphics(const HostDevice& host, VkPipelineCache cache,
                         const gpu::PipelineDescription& wanted,
                         std::span<const VkPipelineShaderStageCreateInfo> stages, VkPipelineLayout layout,
                         VkPipeline& pipeline) {
    const gpu::Attachments& attachments = wanted.attachments;
    const auto color_format = static_cast<VkFormat>(attachments.color_format);
    const std::uint32_t color_count = color_format == VK_FORMAT_UNDEFINED ? 0 : 1;
    const VkPipelineRenderingCreateInfo rendering{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO,
        .colorAttachmentCount = color_count,
        .pColorAttachmentFormats = &color_format,
        .depthAttachmentFormat = static_cast<VkFormat>(attachments.depth_format),
        .stencilAttachmentFormat = static_cast<VkFormat>(attachments.stencil_format)};
    const VkPipelineVertexInputStateCreateInfo no_vertices{
        VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO};
    const VkPipelineInputAssemblyStateCreateInfo assembly{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
        .topology = wanted.hull ? VK_PRIMITIVE_TOPOLOGY_PATCH_LIST : VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST};
    const VkPipelineTessellationStateCreateInfo tessellation{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_TESSELLATION_STATE_CREATE_INFO,
        .patchControlPoints = static_cast<std::uint32_t>(wanted.control_points)};
    const VkPipelineViewportStateCreateInfo viewport{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO,
        .viewportCount = 1,
        .scissorCount = 1};
    const VkPipelineRasterizationStateCreateInfo raster{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO,
        .polygonMode = wanted.is_wireframe ? VK_POLYGON_MODE_LINE : VK_POLYGON_MODE_FILL,
        .cullMode = wanted.culling == gpu::Culling::back ? VK_CULL_MODE_BACK_BIT : VK_CULL_MODE_NONE,
        .frontFace = wanted.is_front_clockwise ? VK_FRONT_FACE_CLOCKWISE : VK_FRONT_FACE_COUNTER_CLOCKWISE,
        .depthBiasEnable = wanted.is_decal ? VK_TRUE : VK_FALSE,
        .depthBiasSlopeFactor = wanted.depth_bias_slope(),
        .lineWidth = 1};
    const VkPipelineMultisampleStateCreateInfo samples{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
        .rasterizationSamples = static_cast<VkSampleCountFlagBits>(attachments.samples)};
    const VkPipelineDepthStencilStateCreateInfo depth{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
        .depthTestEnable = VK_TRUE,
        .depthWriteEnable = wanted.is_decal ? VK_FALSE : VK_TRUE,
        .depthCompareOp =
            wanted.reversed_depth ? VK_COMPARE_OP_GREATER_OR_EQUAL : VK_COMPARE_OP_LESS_OR_EQUAL};
    const VkPipelineColorBlendAttachmentState over{.blendEnable = wanted.blends ? VK_TRUE : VK_FALSE,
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
    const VkGraphicsPipelineCreateInfo info{.sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                                            .pNext = attachments.render_pass ? nullptr : &rendering,
                                            .stageCount = static_cast<std::uint32_t>(stages.size()),
                                            .pStages = stages.data(),
                                            .pVertexInputState = &no_vertices,
                                            .pInputAssemblyState = &assembly,
                                            .pTessellationState = &tessellation,
                                            .pViewportState = &viewport,
                                            .pRasterizationState = &raster,
                                            .pMultisampleState = &samples,
                                            .pDepthStencilState = &depth,
                                            .pColorBlendState = &blend,
                                            .pDynamicState = &dynamic,
                                            .layout = layout,
                                            .renderPass = static_cast<VkRenderPass>(attachments.render_pass),
                                            .subpass = attachments.subpass};
    return vkCreateGraphicsPipelines(host.device, cache, 1, &info, host.allocation_callbacks, &pipeline);
}

}  // namespace

Pipeline::Pipeline(const HostDevice& host, VkPipelineCache cache, const gpu::PipelineDescription& wanted)
    : host_(host), cache_(cache) {
    std::vector<VkDescriptorSetLayoutBinding> bindings;
    for (std::size_t stage = 0; stage < modules_.size(); ++stage)
        if (const gpu::Code code = wanted.code(gpu::all_stages[stage]))
            modules_[stage] = load(host, code, stage_bits[stage], wanted.written_format, bindings);
    make_layout(host, bindings);
}

void Pipeline::compile() {
    std::array<VkSpecializationMapEntry, std::tuple_size_v<gpu::Specialisation>> entries{};
    for (std::uint32_t id = 0; id < entries.size(); ++id) entries[id] = {id, 4 * id, 4};
    const VkSpecializationInfo specialisation{
        entries.size(), entries.data(), sizeof description.specialisation, description.specialisation.data()};
    std::vector<VkPipelineShaderStageCreateInfo> stages;
    for (std::size_t stage = 0; stage < modules_.size(); ++stage)
        if (modules_[stage])
            stages.push_back({.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                              .stage = stage_bits[stage],
                              .module = modules_[stage].get(),
                              .pName = "main",
                              .pSpecializationInfo = &specialisation});

    VkPipeline made = VK_NULL_HANDLE;
    const VkComputePipelineCreateInfo kernel{
        .sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO, .stage = stages.front(), .layout = layout()};
    check(description.compute
              ? vkCreateComputePipelines(host_.device, cache_, 1, &kernel, host_.allocation_callbacks, &made)
              : create_graphics(host_, cache_, description, stages, layout(), made),
          "create a pipeline");
    pipeline_ = OwnedPipeline(made, {host_.device, host_.allocation_callbacks});
    for (OwnedShader& shader : modules_) shader.reset();
}

/// Stages are compiled apart, so each is renumbered here to share the slots that have one name.
OwnedShader Pipeline::load(const HostDevice& host, gpu::Code code, VkShaderStageFlagBits stage,
                           gpu::Format written_format, std::vector<VkDescriptorSetLayoutBinding>& bindings) {
    if (const std::string lack = lacking_limit(host.physical_device, {&code, 1}); !lack.empty())
        fail("this device has {}; use another", lack);
    const SpirvInterface shader = reflect_spirv(code.words());
    std::vector<std::uint32_t> words(code.words().begin(), code.words().end());
    for (const auto& [slot, binding_word] : shader.resources) {
        const auto index =
            static_cast<std::uint32_t>(std::ranges::find(slots, slot.name, &gpu::Slot::name) - slots.begin());
        if (index == slots.size()) {
            slots.push_back(slot);
            bindings.push_back({index, descriptor_type(slot.kind), 1});
        }
        bindings[index].stageFlags |= stage;
        words[binding_word] = index;
    }
    if (shader.open_image_word != 0) set_image_format(words, shader.open_image_word, written_format);
    if (shader.has_push_constants) pushed_stages_ |= stage;
    const VkShaderModuleCreateInfo info{.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                        .codeSize = std::span(words).size_bytes(),
                                        .pCode = words.data()};
    return create<OwnedShader>(host, vkCreateShaderModule, info, "load a shader");
}

void Pipeline::make_layout(const HostDevice& host, std::span<const VkDescriptorSetLayoutBinding> bindings) {
    const VkDescriptorSetLayoutCreateInfo set_info{
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
        .bindingCount = static_cast<std::uint32_t>(bindings.size()),
        .pBindings = bindings.data()};
    set_layout_ =
        create<OwnedSetLayout>(host, vkCreateDescriptorSetLayout, set_info, "create a descriptor set layout");
    VkDescriptorSetLayout set = set_layout();
    const VkPushConstantRange pushed{pushed_stages_, 0, gpu::max_push_bytes};
    const VkPipelineLayoutCreateInfo info{.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                          .setLayoutCount = 1,
                                          .pSetLayouts = &set,
                                          .pushConstantRangeCount = pushed_stages_ != 0 ? 1U : 0U,
                                          .pPushConstantRanges = &pushed};
    layout_ = create<OwnedPipelineLayout>(host, vkCreatePipelineLayout, info, "create a pipeline layout");
}

}  // namespace talus::vulkan
