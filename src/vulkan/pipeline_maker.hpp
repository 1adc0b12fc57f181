#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "vulkan/handles.hpp"

namespace talus::vulkan {

struct Stage {
    VkShaderStageFlagBits kind;
    std::span<const std::uint32_t> code;
};

/// The rest is fixed: no vertex buffers, clockwise front faces, reversed depth, a dynamic viewport.
struct GraphicsSettings {
    std::vector<Stage> stages;
    VkPrimitiveTopology topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST;
    VkCullModeFlags culling = VK_CULL_MODE_NONE;
    VkFormat color_format = VK_FORMAT_UNDEFINED;
    VkFormat depth_format = VK_FORMAT_UNDEFINED;
    VkFormat stencil_format = VK_FORMAT_UNDEFINED;
    VkSampleCountFlagBits samples = VK_SAMPLE_COUNT_1_BIT;
};

OwnedPipelineLayout make_pipeline_layout(VkDevice device, VkDescriptorSetLayout set_layout);

class PipelineMaker {
public:
    /// `variant` is the value of the shaders' specialisation constant 0.
    PipelineMaker(VkDevice device, VkPipelineLayout layout, std::int32_t variant = 0)
        : device_(device), layout_(layout), variant_(variant) {}
    PipelineMaker(const PipelineMaker&) = delete;
    PipelineMaker& operator=(const PipelineMaker&) = delete;

    OwnedPipeline compute(std::span<const std::uint32_t> code);
    OwnedPipeline graphics(const GraphicsSettings& settings);

private:
    VkPipelineShaderStageCreateInfo load(const Stage& stage);

    VkDevice device_;
    VkPipelineLayout layout_;
    std::int32_t variant_;
    VkSpecializationMapEntry variant_entry_{0, 0, sizeof variant_};
    VkSpecializationInfo specialization_{1, &variant_entry_, sizeof variant_, &variant_};
    std::vector<OwnedShader> modules_;
};

}  // namespace talus::vulkan
