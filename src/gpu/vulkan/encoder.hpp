#pragma once

#include "gpu/vulkan/descriptor_sets.hpp"
#include "gpu/vulkan/pipeline.hpp"

namespace talus::vulkan {

class Encoder final : public gpu::Encoder {
public:
    explicit Encoder(Device& device);

    void write_descriptors(std::span<const gpu::BindingSet> sets,
                           std::span<const gpu::Binding> bindings) override {
        sets_.write(device_, sets, bindings);
    }
    void rewrite_descriptor(const gpu::Pipeline& pipeline, gpu::SlotInSet place,
                            const gpu::Binding& binding) override {
        sets_.rewrite(device_, pipeline.slots[place.slot].kind, place, binding);
    }
    void record_into(gpu::NativeCommands commands) override;
    void synchronise(std::span<const gpu::Use> uses) override {
        device_.hazards().synchronise(commands_, uses);
    }
    void note_reads(std::span<const gpu::Use> uses) override { device_.hazards().note(uses); }

    void copy(const gpu::BufferCopy& copy) override;
    void copy(gpu::Buffer& from, gpu::Texture& to, const gpu::TextureRegion& region) override;
    void copy(gpu::Texture& from, gpu::Buffer& to, const gpu::TextureRegion& region) override;
    void copy(gpu::Texture& from, gpu::Texture& to) override;
    void copy(gpu::Buffer& from, const gpu::HostTexture& to, const gpu::TextureRegion& region) override;
    void write(gpu::Buffer& to, std::span<const std::byte> bytes) override;
    void clear(gpu::Buffer& buffer, std::size_t size_bytes) override;
    void clear(gpu::Texture& texture) override;

    void begin_pass(const gpu::PassTargets& targets) override;
    void clear_depth(const gpu::Area& area, float depth) override;
    void end_pass() override { vkCmdEndRendering(commands_); }
    void set_viewport(const gpu::Area& area) override;

    void bind(const gpu::Pipeline& pipeline, std::size_t set) override;
    void push(std::span<const std::byte> constants) override;
    void dispatch(glm::uvec3 groups) override { vkCmdDispatch(commands_, groups.x, groups.y, groups.z); }
    void dispatch(const gpu::Indirect& arguments) override;
    void draw(const gpu::Draw& draw) override;
    void draw(const gpu::Indirect& arguments) override;

    void begin_label(const char* name) override;
    void end_label() override;

    void reset_timestamps() override;
    void write_timestamp(int index) override;
    int finish_timestamps(int count, bool /*is_in_hosts_pass*/) override { return queries_ ? count : 0; }
    bool read_intervals(std::span<double> intervals_ms) override;

private:
    Device& device_;
    DescriptorSets sets_;
    OwnedQueryPool queries_;
    PFN_vkCmdBeginDebugUtilsLabelEXT begin_label_ = nullptr;
    PFN_vkCmdEndDebugUtilsLabelEXT end_label_ = nullptr;
    VkCommandBuffer commands_ = VK_NULL_HANDLE;
    const Pipeline* pipeline_ = nullptr;
};

}  // namespace talus::vulkan
