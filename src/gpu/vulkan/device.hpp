#pragma once

#include "gpu/device.hpp"
#include "gpu/vulkan/hazards.hpp"

namespace talus::vulkan {

class Device final : public gpu::Device {
public:
    /// Fails if the host's device cannot be drawn with at all.
    explicit Device(const HostDevice& host);

    std::shared_ptr<gpu::Buffer> create_buffer(std::size_t size_bytes, gpu::BufferKind kind) override;
    std::shared_ptr<gpu::Texture> create_texture(const gpu::TextureDescription& description) override;
    std::unique_ptr<gpu::Encoder> create_encoder() override;
    std::vector<std::byte> save_pipeline_cache() const override;
    std::uint32_t native_format(gpu::Format format) const override { return vulkan_format(format); }
    bool stores(gpu::Format format) const override;
    void check_attachments(const gpu::Attachments& attachments) const override;
    void check_commands(gpu::NativeCommands commands) const override;

    const HostDevice& host() const { return memory_.host(); }
    Hazards& hazards() { return hazards_; }
    /// Made when it is first asked for.
    VkSampler sampler(gpu::Sampler kind);
    double elapsed_ms(std::uint64_t from_ticks, std::uint64_t to_ticks) const {
        return static_cast<double>((to_ticks - from_ticks) & tick_mask_) * ms_per_tick_;
    }

private:
    std::unique_ptr<gpu::Pipeline> create_pipeline(const gpu::PipelineDescription& description) override;

    Memory memory_;
    Hazards hazards_;
    OwnedPipelineCache pipeline_cache_;
    std::array<OwnedSampler, gpu::Sampler::kind_count> samplers_;
    std::uint64_t tick_mask_ = 0;
    double ms_per_tick_ = 0;
};

}  // namespace talus::vulkan
