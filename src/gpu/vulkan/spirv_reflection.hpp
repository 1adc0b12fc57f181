#pragma once

#include <vulkan/vulkan_core.h>

#include "gpu/pipeline.hpp"

namespace talus::vulkan {

struct SpirvResource {
    gpu::Slot slot;
    std::size_t binding_word;  ///< Where the module has its binding's number, for a pipeline to renumber it.
};

struct SpirvInterface {
    std::vector<SpirvResource> resources;
    bool has_push_constants = false;
    std::uint32_t group_size = 0;     ///< Of a compute shader.
    std::size_t open_image_word = 0;  ///< Where it declares a storage image's type as rgba32f, if it does.
};

/// Reads a module's declarations, from which the compiler has dropped those that it does not use. The module
/// must still have its names. Fails if it is damaged.
SpirvInterface reflect_spirv(std::span<const std::uint32_t> words);

/// Gives the image at `SpirvInterface::open_image_word` a format. That may move every word.
void set_image_format(std::vector<std::uint32_t>& words, std::size_t image_word, gpu::Format format);
/// Any other format is written as an unknown one, which not every device can do.
bool is_named_in_spirv(gpu::Format format);

VkDescriptorType descriptor_type(gpu::SlotKind kind);

}  // namespace talus::vulkan
