#include "gpu/vulkan/hazards.hpp"

#include <bit>
#include <utility>

#include <boost/container/static_vector.hpp>

namespace talus::vulkan {
namespace {

/// One side of a barrier.
struct Scope {
    VkPipelineStageFlags2 stages = 0;
    VkAccessFlags2 access = 0;
};

constexpr VkAccessFlags2 shader_reads = VK_ACCESS_2_UNIFORM_READ_BIT | VK_ACCESS_2_SHADER_READ_BIT;

/// By the bit of `gpu::Access`.
constexpr std::array<Scope, gpu::access::kind_count> scopes{{
    {VK_PIPELINE_STAGE_2_TRANSFER_BIT, VK_ACCESS_2_TRANSFER_READ_BIT},
    {VK_PIPELINE_STAGE_2_TRANSFER_BIT, VK_ACCESS_2_TRANSFER_WRITE_BIT},
    {VK_PIPELINE_STAGE_2_DRAW_INDIRECT_BIT, VK_ACCESS_2_INDIRECT_COMMAND_READ_BIT},
    {VK_PIPELINE_STAGE_2_VERTEX_INPUT_BIT, VK_ACCESS_2_INDEX_READ_BIT},
    {VK_PIPELINE_STAGE_2_COMPUTE_SHADER_BIT, shader_reads},
    {VK_PIPELINE_STAGE_2_COMPUTE_SHADER_BIT, shader_reads | VK_ACCESS_2_SHADER_WRITE_BIT},
    {VK_PIPELINE_STAGE_2_ALL_GRAPHICS_BIT, shader_reads},
    {VK_PIPELINE_STAGE_2_COLOR_ATTACHMENT_OUTPUT_BIT,
     VK_ACCESS_2_COLOR_ATTACHMENT_READ_BIT | VK_ACCESS_2_COLOR_ATTACHMENT_WRITE_BIT},
    {VK_PIPELINE_STAGE_2_EARLY_FRAGMENT_TESTS_BIT | VK_PIPELINE_STAGE_2_LATE_FRAGMENT_TESTS_BIT,
     VK_ACCESS_2_DEPTH_STENCIL_ATTACHMENT_READ_BIT | VK_ACCESS_2_DEPTH_STENCIL_ATTACHMENT_WRITE_BIT},
    {VK_PIPELINE_STAGE_2_HOST_BIT, VK_ACCESS_2_HOST_READ_BIT},
}};

void for_each_kind(gpu::Access access, const auto& visit) {
    for (; access != 0; access &= access - 1) visit(std::countr_zero(access));
}

Scope scope_of(gpu::Access access) {
    Scope scope;
    for_each_kind(access, [&](int kind) {
        scope.stages |= scopes[kind].stages;
        scope.access |= scopes[kind].access;
    });
    return scope;
}

LastAccesses& last_accesses(gpu::Resource& resource) {
    return resource.as_texture() ? static_cast<Texture&>(resource).last_accesses
                                 : static_cast<Buffer&>(resource).last_accesses;
}

/// The change of layout is ordered after all earlier uses, and before any that the new layout allows.
VkImageMemoryBarrier2 change_layout(Texture& texture, gpu::Access access) {
    const Scope before = scope_of(std::exchange(texture.last_accesses.kinds, 0));
    const Scope after =
        scope_of((access & gpu::access::shader_read) != 0 ? access | gpu::access::shader_read : access);
    const VkImageLayout layout = texture.layout_for(access);
    const VkImageLayout old_layout = std::exchange(texture.layout, layout);
    return {VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER_2, nullptr, before.stages, before.access, after.stages,
            after.access,
            // Every pass starts its targets afresh.
            layout == VK_IMAGE_LAYOUT_ATTACHMENT_OPTIMAL ? VK_IMAGE_LAYOUT_UNDEFINED : old_layout, layout,
            VK_QUEUE_FAMILY_IGNORED, VK_QUEUE_FAMILY_IGNORED, texture.handle(), texture.range()};
}

void record_barrier(VkCommandBuffer commands, gpu::Access earlier, gpu::Access later,
                    std::span<const VkImageMemoryBarrier2> images) {
    if (earlier == 0 && images.empty()) return;
    const Scope before = scope_of(earlier);
    const Scope after = scope_of(later);
    const VkMemoryBarrier2 memory{VK_STRUCTURE_TYPE_MEMORY_BARRIER_2,
                                  nullptr,
                                  before.stages,
                                  before.access,
                                  after.stages,
                                  after.access};
    const VkDependencyInfo info{.sType = VK_STRUCTURE_TYPE_DEPENDENCY_INFO,
                                .memoryBarrierCount = earlier != 0 ? 1U : 0U,
                                .pMemoryBarriers = &memory,
                                .imageMemoryBarrierCount = static_cast<std::uint32_t>(images.size()),
                                .pImageMemoryBarriers = images.data()};
    vkCmdPipelineBarrier2(commands, &info);
}

}  // namespace

gpu::Access Hazards::unordered_before(const LastAccesses& earlier, gpu::Access access) const {
    gpu::Access unordered = 0;
    for_each_kind(access, [&](int second) {
        const bool writes = (1U << second & gpu::access::any_write) != 0;
        for_each_kind(writes ? earlier.kinds : earlier.kinds & gpu::access::any_write, [&](int first) {
            if (ordered_at_[first][second] <= earlier.steps[first]) unordered |= 1U << first;
        });
    });
    return unordered;
}

void Hazards::synchronise(VkCommandBuffer commands, std::span<const gpu::Use> uses) {
    boost::container::static_vector<VkImageMemoryBarrier2, 16> images;
    gpu::Access earlier = 0;
    gpu::Access later = 0;
    for (const auto& [resource, access] : uses) {
        auto* texture = resource->as_texture() ? static_cast<Texture*>(resource) : nullptr;
        if (texture && texture->layout != texture->layout_for(access)) {
            if (images.size() == images.capacity()) {
                record_barrier(commands, 0, 0, {images.data(), images.size()});
                images.clear();
            }
            images.push_back(change_layout(*texture, access));
        } else {
            earlier |= unordered_before(last_accesses(*resource), access);
        }
        later |= access;
    }
    record_barrier(commands, earlier, later, {images.data(), images.size()});
    ++step_;
    // What may write in a compute shader may read there too.
    for (gpu::Access* side : {&earlier, &later})
        if ((*side & gpu::access::compute_write) != 0) *side |= gpu::access::compute_read;
    for_each_kind(earlier, [&](int first) {
        for_each_kind(later, [&](int second) { ordered_at_[first][second] = step_; });
    });
    note(uses);
}

void Hazards::note(std::span<const gpu::Use> uses) const {
    for (const gpu::Use& use : uses) {
        LastAccesses& last = last_accesses(*use.resource);
        if ((use.access & gpu::access::any_write) != 0) last.kinds = 0;
        // The host waits for a frame before it reads, so no later command need wait for that.
        const gpu::Access kinds = use.access & ~gpu::access::cpu_read;
        last.kinds |= kinds;
        for_each_kind(kinds, [&](int kind) { last.steps[kind] = step_; });
    }
}

}  // namespace talus::vulkan
