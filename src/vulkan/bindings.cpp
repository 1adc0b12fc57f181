#include "vulkan/bindings.hpp"

namespace talus::vulkan {
namespace {

constexpr std::uint32_t binding_count = static_cast<std::uint32_t>(Binding::model_shadows) + 1;

VkDescriptorType type_of(Binding binding) {
    switch (binding) {
        case Binding::constants:
        case Binding::displacement_table:
        case Binding::scenery:
            return VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER;
        case Binding::color_storage:
        case Binding::depth_bits:
        case Binding::cascade_storage:
        case Binding::sky_storage:
        case Binding::albedo_storage:
        case Binding::normal_storage:
        case Binding::motion_storage:
        case Binding::smoothed_storage:
            return VK_DESCRIPTOR_TYPE_STORAGE_IMAGE;
        case Binding::linear_clamp:
        case Binding::repeating:
            return VK_DESCRIPTOR_TYPE_SAMPLER;
        case Binding::height_pool:
        case Binding::slope_pool:
        case Binding::depth_target:
        case Binding::color_target:
        case Binding::displacement_pool:
        case Binding::page_pool:
        case Binding::albedo_maps:
        case Binding::normal_maps:
        case Binding::cascade_texels:
        case Binding::host_shadow_maps:
        case Binding::sky_table:
        case Binding::jagged:
        case Binding::water_bed:
        case Binding::water_depth:
        case Binding::model_depth:
        case Binding::model_surface:
        case Binding::model_shadows:
            return VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE;
        default:
            return VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
    }
}

}  // namespace

std::vector<VkDescriptorType> view_binding_types() {
    std::vector<VkDescriptorType> types(binding_count);
    for (std::uint32_t i = 0; i < binding_count; ++i) types[i] = type_of(static_cast<Binding>(i));
    return types;
}

SetLayout::SetLayout(const HostDevice& host, std::span<const VkDescriptorType> binding_types)
    : types(binding_types.begin(), binding_types.end()) {
    std::vector<VkDescriptorSetLayoutBinding> bindings(types.size());
    for (std::uint32_t i = 0; i < types.size(); ++i) bindings[i] = {i, types[i], 1, VK_SHADER_STAGE_ALL};
    const VkDescriptorSetLayoutCreateInfo info{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                                               .bindingCount = static_cast<std::uint32_t>(bindings.size()),
                                               .pBindings = bindings.data()};
    layout =
        create<OwnedSetLayout>(host, vkCreateDescriptorSetLayout, info, "create a descriptor set layout");
}

DescriptorSet::DescriptorSet(const HostDevice& host, const SetLayout& layout)
    : types_(layout.types), device_(host.device) {
    std::vector<VkDescriptorPoolSize> sizes(types_.size());
    for (std::size_t i = 0; i < sizes.size(); ++i) sizes[i] = {types_[i], 1};
    const VkDescriptorPoolCreateInfo pool_info{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                               .maxSets = 1,
                                               .poolSizeCount = static_cast<std::uint32_t>(sizes.size()),
                                               .pPoolSizes = sizes.data()};
    VkDescriptorSetLayout handle = layout.layout.get();
    pool_ = create<OwnedDescriptorPool>(host, vkCreateDescriptorPool, pool_info, "create a descriptor pool");
    const VkDescriptorSetAllocateInfo set_info{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
                                               .descriptorPool = pool_.get(),
                                               .descriptorSetCount = 1,
                                               .pSetLayouts = &handle};
    check(vkAllocateDescriptorSets(device_, &set_info, &set_), "allocate a descriptor set");
}

void DescriptorSet::write(std::uint32_t binding, const VkDescriptorBufferInfo& buffer,
                          const VkDescriptorImageInfo& image) const {
    const VkWriteDescriptorSet change{.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                      .dstSet = set_,
                                      .dstBinding = binding,
                                      .descriptorCount = 1,
                                      .descriptorType = types_[binding],
                                      .pImageInfo = &image,
                                      .pBufferInfo = &buffer};
    vkUpdateDescriptorSets(device_, 1, &change, 0, nullptr);
}

}  // namespace talus::vulkan
