#include "gpu/vulkan/descriptor_sets.hpp"

#include <algorithm>

#include <boost/container/small_vector.hpp>

#include "gpu/vulkan/pipeline.hpp"
#include "gpu/vulkan/spirv_reflection.hpp"

namespace talus::vulkan {
namespace {

/// Vulkan reads the one of these that suits a slot.
struct Descriptor {
    VkDescriptorImageInfo image{};
    VkDescriptorBufferInfo buffer{};
};

Descriptor describe(Device& device, const gpu::Binding& binding, gpu::SlotKind kind) {
    if (const auto* sampler = std::get_if<gpu::Sampler>(&binding)) return {{device.sampler(*sampler)}};
    if (const auto* hosts = std::get_if<gpu::HostTexture>(&binding))
        return {{VK_NULL_HANDLE, static_cast<VkImageView>(hosts->handle),
                 kind == gpu::SlotKind::texture ? static_cast<VkImageLayout>(hosts->layout)
                                                : VK_IMAGE_LAYOUT_GENERAL}};
    const gpu::Resource& resource = *std::get<gpu::Resource*>(binding);
    if (!resource.as_texture())
        return {{}, {static_cast<const Buffer&>(resource).handle(), 0, VK_WHOLE_SIZE}};
    const auto& texture = static_cast<const Texture&>(resource);
    return {{VK_NULL_HANDLE, kind == gpu::SlotKind::texture ? texture.sampled_view() : texture.view(),
             texture.layout_for(gpu::access::shader_read)}};
}

VkWriteDescriptorSet write_of(const Descriptor& descriptor, gpu::SlotKind kind, VkDescriptorSet set,
                              std::size_t slot) {
    return {.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
            .dstSet = set,
            .dstBinding = static_cast<std::uint32_t>(slot),
            .descriptorCount = 1,
            .descriptorType = descriptor_type(kind),
            .pImageInfo = &descriptor.image,
            .pBufferInfo = &descriptor.buffer};
}

}  // namespace

void DescriptorSets::empty_pool(const HostDevice& host, std::span<const gpu::BindingSet> sets) {
    Counts needed{};
    needed.back() = static_cast<std::uint32_t>(sets.size());
    for (const gpu::BindingSet& set : sets)
        for (const gpu::Slot& slot : set.pipeline->slots) ++needed[descriptor_type(slot.kind)];
    if (pool_ && std::ranges::equal(needed, capacity_, std::less_equal())) {
        check(vkResetDescriptorPool(host.device, pool_.get(), 0), "reset a descriptor pool");
        return;
    }
    pool_.reset();
    for (std::size_t type = 0; type < needed.size(); ++type)
        capacity_[type] = std::max(capacity_[type], 2 * needed[type] + 1);
    std::array<VkDescriptorPoolSize, std::tuple_size_v<Counts> - 1> sizes{};
    for (std::size_t type = 0; type < sizes.size(); ++type)
        sizes[type] = {static_cast<VkDescriptorType>(type), capacity_[type]};
    const VkDescriptorPoolCreateInfo info{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                          .maxSets = capacity_.back(),
                                          .poolSizeCount = sizes.size(),
                                          .pPoolSizes = sizes.data()};
    pool_ = create<OwnedDescriptorPool>(host, vkCreateDescriptorPool, info, "create a descriptor pool");
}

void DescriptorSets::write(Device& device, std::span<const gpu::BindingSet> sets,
                           std::span<const gpu::Binding> bindings) {
    empty_pool(device.host(), sets);
    sets_.resize(sets.size());
    for (std::size_t index = 0; index < sets.size(); ++index) {
        const auto& pipeline = static_cast<const Pipeline&>(*sets[index].pipeline);
        VkDescriptorSetLayout layout = pipeline.set_layout();
        const VkDescriptorSetAllocateInfo info{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
                                               .descriptorPool = pool_.get(),
                                               .descriptorSetCount = 1,
                                               .pSetLayouts = &layout};
        check(vkAllocateDescriptorSets(device.host().device, &info, &sets_[index]),
              "allocate a descriptor set");

        constexpr std::size_t usual_slots = 48;
        const auto count = static_cast<std::uint32_t>(pipeline.slots.size());
        boost::container::small_vector<Descriptor, usual_slots> descriptors(count);
        boost::container::small_vector<VkWriteDescriptorSet, usual_slots> writes(count);
        for (std::uint32_t slot = 0; slot < count; ++slot) {
            const gpu::SlotKind kind = pipeline.slots[slot].kind;
            descriptors[slot] = describe(device, bindings[sets[index].first_binding + slot], kind);
            writes[slot] = write_of(descriptors[slot], kind, sets_[index], slot);
        }
        vkUpdateDescriptorSets(device.host().device, count, writes.data(), 0, nullptr);
    }
}

void DescriptorSets::rewrite(Device& device, gpu::SlotKind kind, gpu::SlotInSet place,
                             const gpu::Binding& binding) const {
    const Descriptor descriptor = describe(device, binding, kind);
    const VkWriteDescriptorSet write = write_of(descriptor, kind, sets_[place.set], place.slot);
    vkUpdateDescriptorSets(device.host().device, 1, &write, 0, nullptr);
}

}  // namespace talus::vulkan
