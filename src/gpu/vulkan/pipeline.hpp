#pragma once

#include "gpu/pipeline.hpp"
#include "gpu/vulkan/handles.hpp"

namespace talus::vulkan {

/// Its one descriptor set has just what its shaders name. A slot's binding is its index.
class Pipeline final : public gpu::Pipeline {
public:
    /// The device and its cache must last until it is compiled.
    Pipeline(const HostDevice& host, VkPipelineCache cache, const gpu::PipelineDescription& wanted);

    void compile() override;

    VkPipeline handle() const { return pipeline_.get(); }
    VkPipelineLayout layout() const { return layout_.get(); }
    VkDescriptorSetLayout set_layout() const { return set_layout_.get(); }
    /// Those that read push constants, if any do.
    VkShaderStageFlags pushed_stages() const { return pushed_stages_; }
    VkPipelineBindPoint bind_point() const {
        return description.compute ? VK_PIPELINE_BIND_POINT_COMPUTE : VK_PIPELINE_BIND_POINT_GRAPHICS;
    }

private:
    OwnedShader load(const HostDevice& host, gpu::Code code, VkShaderStageFlagBits stage,
                     gpu::Format written_format, std::vector<VkDescriptorSetLayoutBinding>& bindings);
    void make_layout(const HostDevice& host, std::span<const VkDescriptorSetLayoutBinding> bindings);

    const HostDevice& host_;
    VkPipelineCache cache_;
    std::array<OwnedShader, gpu::all_stages.size()> modules_;  // By stage, until it is compiled.
    VkShaderStageFlags pushed_stages_ = 0;
    OwnedSetLayout set_layout_;
    OwnedPipelineLayout layout_;
    OwnedPipeline pipeline_;
};

}  // namespace talus::vulkan
