#pragma once

#include "gpu/d3d12/descriptor_heap.hpp"

namespace talus::d3d12 {

class Encoder final : public gpu::Encoder {
public:
    explicit Encoder(Device& device);

    void write_descriptors(std::span<const gpu::BindingSet> sets,
                           std::span<const gpu::Binding> bindings) override {
        descriptors_.write(device_, sets, bindings);
    }
    void rewrite_descriptor(const gpu::Pipeline& pipeline, gpu::SlotInSet place,
                            const gpu::Binding& binding) override {
        descriptors_.rewrite(device_, static_cast<const Pipeline&>(pipeline), place, binding);
    }
    void record_into(gpu::NativeCommands commands) override;
    void synchronise(std::span<const gpu::Use> uses) override;

    void copy(const gpu::BufferCopy& copy) override;
    void copy(gpu::Buffer& from, gpu::Texture& to, const gpu::TextureRegion& region) override;
    void copy(gpu::Texture& from, gpu::Buffer& to, const gpu::TextureRegion& region) override;
    void copy(gpu::Texture& from, gpu::Texture& to) override;
    void copy(gpu::Buffer& from, const gpu::HostTexture& to, const gpu::TextureRegion& region) override;

    void begin_pass(const gpu::PassTargets& targets) override;
    void clear_depth(const gpu::Area& area, float depth) override;
    void end_pass() override;
    void set_viewport(const gpu::Area& area) override;

    void bind(const gpu::Pipeline& pipeline, std::size_t set) override;
    void push(std::span<const std::byte> constants) override;
    void dispatch(glm::uvec3 groups) override { commands_->Dispatch(groups.x, groups.y, groups.z); }
    void dispatch(const gpu::Indirect& arguments) override;
    void draw(const gpu::Draw& draw) override;
    void draw(const gpu::Indirect& arguments) override;

    void reset_timestamps() override { resolved_count_ = 0; }
    void write_timestamp(int index) override;
    int finish_timestamps(int count, bool is_in_hosts_pass) override;
    bool read_intervals(std::span<double> intervals_ms) override;

private:
    void set_indices(gpu::Buffer& indices);

    Device& device_;
    DescriptorHeap descriptors_;
    std::shared_ptr<gpu::Buffer> dispatch_arguments_;
    Com<ID3D12QueryHeap> queries_;
    std::shared_ptr<gpu::Buffer> ticks_;
    int resolved_count_ = 0;
    Commands* commands_ = nullptr;
    const Pipeline* pipeline_ = nullptr;
    gpu::PassTargets targets_;
};

}  // namespace talus::d3d12
