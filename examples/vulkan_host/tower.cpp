#include "tower.hpp"

#include <span>

#include <glm/ext/matrix_transform.hpp>

#include "tower_shaders.hpp"

namespace host {
namespace {

struct Constants {
    glm::mat4 clip_rows;
    glm::mat3x4 light_rows;
    glm::vec4 to_sun;
};

constexpr VkPushConstantRange pushed{VK_SHADER_STAGE_VERTEX_BIT | VK_SHADER_STAGE_FRAGMENT_BIT, 0,
                                     sizeof(Constants)};

VkPipelineShaderStageCreateInfo make_stage(Gpu& gpu, VkShaderStageFlagBits stage,
                                           std::span<const std::uint32_t> code) {
    const VkShaderModuleCreateInfo info{VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, nullptr, 0,
                                        code.size_bytes(), code.data()};
    return {.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
            .stage = stage,
            .module = gpu.make(vkCreateShaderModule, vkDestroyShaderModule, info),
            .pName = "main"};
}

VkDescriptorSet make_set(Gpu& gpu, VkDescriptorSetLayout layout, VkImageView view) {
    const VkDescriptorPoolSize size{VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE, 1};
    VkDescriptorPool pool = gpu.make(
        vkCreateDescriptorPool, vkDestroyDescriptorPool,
        VkDescriptorPoolCreateInfo{VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO, nullptr, 0, 1, 1, &size});
    const VkDescriptorSetAllocateInfo info{VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO, nullptr, pool, 1,
                                           &layout};
    VkDescriptorSet set = VK_NULL_HANDLE;
    must(vkAllocateDescriptorSets(gpu.device(), &info, &set));
    const VkDescriptorImageInfo image{VK_NULL_HANDLE, view, VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL};
    const VkWriteDescriptorSet write{.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                     .dstSet = set,
                                     .descriptorCount = 1,
                                     .descriptorType = size.type,
                                     .pImageInfo = &image};
    vkUpdateDescriptorSets(gpu.device(), 1, &write, 0, nullptr);
    return set;
}

}  // namespace

Tower::Tower(Gpu& gpu, const Pass& shadow_pass, const Pass& main_pass, const glm::dmat4& light_from_world)
    : light_from_world_(light_from_world), reversed_depth_(shadow_pass.settings().reversed_depth) {
    const VkDescriptorSetLayoutBinding binding{0, VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE, 1,
                                               VK_SHADER_STAGE_FRAGMENT_BIT};
    VkDescriptorSetLayout set_layout =
        gpu.make(vkCreateDescriptorSetLayout, vkDestroyDescriptorSetLayout,
                 VkDescriptorSetLayoutCreateInfo{VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO, nullptr,
                                                 0, 1, &binding});
    shadow_map_ = make_set(gpu, set_layout, shadow_pass.depths());
    layout_ = gpu.make(vkCreatePipelineLayout, vkDestroyPipelineLayout,
                       VkPipelineLayoutCreateInfo{VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO, nullptr, 0,
                                                  1, &set_layout, 1, &pushed});
    casting_ = make_pipeline(gpu, shadow_pass);
    drawing_ = make_pipeline(gpu, main_pass);
}

VkPipeline Tower::make_pipeline(Gpu& gpu, const Pass& pass) const {
    const PassSettings& settings = pass.settings();
    const std::vector stages =
        settings.has_color
            ? std::vector{make_stage(gpu, VK_SHADER_STAGE_VERTEX_BIT, tower_shaders_tower_vertex),
                          make_stage(gpu, VK_SHADER_STAGE_FRAGMENT_BIT, tower_shaders_tower_pixel)}
            : std::vector{make_stage(gpu, VK_SHADER_STAGE_VERTEX_BIT, tower_shaders_tower_vertex_caster)};
    const std::uint32_t color_count = settings.has_color ? 1 : 0;
    const VkPipelineRenderingCreateInfo formats{VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO,
                                                nullptr,
                                                0,
                                                color_count,
                                                &color_format,
                                                depth_format};
    const VkPipelineVertexInputStateCreateInfo no_vertices{
        VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO};
    const VkPipelineInputAssemblyStateCreateInfo assembly{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
        .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST};
    // A negative height, because Talus's matrices have y up.
    const glm::vec2 size = settings.size_px;
    const VkViewport viewport{0, size.y, size.x, -size.y, 0, 1};
    const VkRect2D scissor{{0, 0}, {static_cast<std::uint32_t>(size.x), static_cast<std::uint32_t>(size.y)}};
    const VkPipelineViewportStateCreateInfo viewports{
        VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO, nullptr, 0, 1, &viewport, 1, &scissor};
    const VkPipelineRasterizationStateCreateInfo raster{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO, .lineWidth = 1};
    const VkPipelineMultisampleStateCreateInfo samples{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
        .rasterizationSamples = settings.samples};
    const VkPipelineDepthStencilStateCreateInfo depth{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
        .depthTestEnable = VK_TRUE,
        .depthWriteEnable = VK_TRUE,
        .depthCompareOp = settings.reversed_depth ? VK_COMPARE_OP_GREATER : VK_COMPARE_OP_LESS};
    const VkPipelineColorBlendAttachmentState opaque{.colorWriteMask = 0xf};
    const VkPipelineColorBlendStateCreateInfo blend{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
        .attachmentCount = color_count,
        .pAttachments = &opaque};
    const auto create = [](VkDevice device, auto info, auto callbacks, VkPipeline* pipeline) {
        return vkCreateGraphicsPipelines(device, VK_NULL_HANDLE, 1, info, callbacks, pipeline);
    };
    return gpu.make(create, vkDestroyPipeline,
                    VkGraphicsPipelineCreateInfo{.sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                                                 .pNext = pass.render_pass() ? nullptr : &formats,
                                                 .stageCount = static_cast<std::uint32_t>(stages.size()),
                                                 .pStages = stages.data(),
                                                 .pVertexInputState = &no_vertices,
                                                 .pInputAssemblyState = &assembly,
                                                 .pViewportState = &viewports,
                                                 .pRasterizationState = &raster,
                                                 .pMultisampleState = &samples,
                                                 .pDepthStencilState = &depth,
                                                 .pColorBlendState = &blend,
                                                 .layout = layout_,
                                                 .renderPass = pass.render_pass()});
}

void Tower::cast_shadow(VkCommandBuffer commands, const Box& box) const {
    vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, casting_);
    push_and_draw(commands, box, light_from_world_);
}

void Tower::draw(VkCommandBuffer commands, const Box& box, const glm::dmat4& clip_from_world) const {
    vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, drawing_);
    vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, layout_, 0, 1, &shadow_map_, 0,
                            nullptr);
    push_and_draw(commands, box, clip_from_world);
}

void Tower::push_and_draw(VkCommandBuffer commands, const Box& box, const glm::dmat4& clip_from_world) const {
    // Multiplied in doubles, so that the floats are exact however far the tower is from the origin.
    const glm::dmat4 world_from_cube = glm::scale(glm::translate(glm::dmat4(1), box.low_m), box.size_m);
    const Constants constants{glm::transpose(clip_from_world * world_from_cube),
                              glm::mat3x4(glm::mat4(glm::transpose(light_from_world_ * world_from_cube))),
                              {to_sun(), reversed_depth_ ? 1 : -1}};
    vkCmdPushConstants(commands, layout_, pushed.stageFlags, 0, sizeof constants, &constants);
    vkCmdDraw(commands, 36, 1, 0, 0);
}

}  // namespace host
