#pragma once

#include "gpu/d3d12/pipeline.hpp"
#include "gpu/d3d12/resources.hpp"
#include "gpu/device.hpp"
#include "talus/d3d12/host_device.hpp"

namespace talus::d3d12 {

class Device final : public gpu::Device {
public:
    /// Fails if the host's device cannot be drawn with at all.
    explicit Device(const HostDevice& host);

    std::shared_ptr<gpu::Buffer> create_buffer(std::size_t size_bytes, gpu::BufferKind kind) override;
    std::shared_ptr<gpu::Texture> create_texture(const gpu::TextureDescription& description) override;
    std::unique_ptr<gpu::Encoder> create_encoder() override;
    std::vector<std::byte> save_pipeline_cache() const override;
    std::uint32_t native_format(gpu::Format format) const override { return dxgi_format(format); }
    bool stores(gpu::Format format) const override;
    void check_written(const gpu::HostTexture& texture, glm::ivec2 size, const char* name) const override;
    void check_attachments(const gpu::Attachments& attachments) const override;
    void check_commands(gpu::NativeCommands commands) const override;

    ID3D12Device& get() const { return *device_; }
    double ms_per_tick() const { return ms_per_tick_; }
    ID3D12CommandSignature* signature(D3D12_INDIRECT_ARGUMENT_TYPE type) const {
        return signatures_[type].get();
    }
    /// It has every kind of sampler.
    ID3D12DescriptorHeap& sampler_heap() const { return *sampler_heap_; }
    D3D12_GPU_DESCRIPTOR_HANDLE sampler(gpu::Sampler kind) const;

private:
    std::unique_ptr<gpu::Pipeline> create_pipeline(const gpu::PipelineDescription& description) override;
    void make_samplers();

    Com<ID3D12Device> device_;
    double ms_per_tick_ = 0;
    gpu::BlockAllocator heaps_;
    gpu::CachedBlobs cached_pipelines_;
    Com<ID3D12DescriptorHeap> sampler_heap_;
    std::array<Com<ID3D12CommandSignature>, D3D12_INDIRECT_ARGUMENT_TYPE_DISPATCH + 1> signatures_;
};

}  // namespace talus::d3d12
