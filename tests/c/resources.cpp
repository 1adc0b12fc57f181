#include "c/resources.hpp"

#include <dlfcn.h>
#include <link.h>

#include <cstdlib>
#include <filesystem>
#include <new>
#include <span>
#include <string_view>

namespace talus::test {
namespace {

bool is_in_libtalus(const void* address) {
    dl_find_object object{};
    return _dl_find_object(const_cast<void*>(address), &object) == 0 &&
           std::string_view(object.dlfo_link_map->l_name).find("libtalus.so") != std::string_view::npos;
}

void* counted_new(std::size_t size_bytes, std::size_t alignment, const void* caller) {
    void* memory = nullptr;
    if ((is_in_libtalus(caller) && new_fuse.fails_this_call()) ||
        posix_memalign(&memory, alignment, size_bytes) != 0)
        throw std::bad_alloc();
    ++live_new_blocks;
    return memory;
}

[[gnu::noinline]] void counted_delete(void* memory) {
    if (memory) --live_new_blocks;
    std::free(memory);
}

/// The loader's function of the same name as ours.
#define REAL(function) real<function>(#function)
template <auto Function>
auto real(const char* name) {
    static const auto found = reinterpret_cast<decltype(Function)>(dlsym(RTLD_NEXT, name));
    return found;
}

VkResult unless_failing(auto function, auto... arguments) {
    return vulkan_fuse.fails_this_call() ? vulkan_failure : function(arguments...);
}

VkResult counted_create(auto function, auto... arguments) {
    const VkResult result = unless_failing(function, arguments...);
    live_vulkan_objects += result == VK_SUCCESS ? 1 : 0;
    made_vulkan_objects += result == VK_SUCCESS ? 1 : 0;
    return result;
}

VkPipeline skipped_pipeline() {
    return reinterpret_cast<VkPipeline>(&skips_shaders);
}

VkResult skip_pipeline(VkPipeline* pipeline) {
    *pipeline = skipped_pipeline();
    return VK_SUCCESS;
}

std::int64_t entries_in(const char* folder) {
    return std::distance(std::filesystem::directory_iterator(folder), {});
}

}  // namespace

Resources resources_in_use() {
    // The driver's compiler keeps some blocks for as long as it likes.
    return {skips_shaders ? live_new_blocks.load() : 0, live_vulkan_objects, entries_in("/proc/self/fd"),
            entries_in("/proc/self/task")};
}

}  // namespace talus::test

using namespace talus::test;

// NOLINTBEGIN(readability-inconsistent-*, readability-named-parameter, bugprone-macro-parentheses)
[[gnu::noinline]] void* operator new(std::size_t size_bytes) {
    return counted_new(size_bytes, alignof(std::max_align_t), __builtin_return_address(0));
}

[[gnu::noinline]] void* operator new(std::size_t size_bytes, std::align_val_t alignment) {
    return counted_new(size_bytes, std::max(static_cast<std::size_t>(alignment), sizeof(void*)),
                       __builtin_return_address(0));
}

// AddressSanitizer's own would not match the deletes below.
void* operator new(std::size_t size_bytes, const std::nothrow_t&) noexcept {
    ++live_new_blocks;
    return std::malloc(std::max<std::size_t>(size_bytes, 1));
}

void operator delete(void* memory) noexcept {
    counted_delete(memory);
}

void operator delete(void* memory, std::size_t) noexcept {
    counted_delete(memory);
}

void operator delete(void* memory, std::align_val_t) noexcept {
    counted_delete(memory);
}

void operator delete(void* memory, std::size_t, std::align_val_t) noexcept {
    counted_delete(memory);
}

#define COUNT_OBJECTS(create, destroy, Info, Handle)                                                       \
    VkResult create(VkDevice device, const Info* info, const VkAllocationCallbacks* own, Handle* handle) { \
        return counted_create(REAL(create), device, info, own, handle);                                    \
    }                                                                                                      \
    void destroy(VkDevice device, Handle handle, const VkAllocationCallbacks* own) {                       \
        if (handle) --live_vulkan_objects;                                                                 \
        REAL(destroy)(device, handle, own);                                                                \
    }
#define COUNT_KIND(Kind) COUNT_OBJECTS(vkCreate##Kind, vkDestroy##Kind, Vk##Kind##CreateInfo, Vk##Kind)

COUNT_OBJECTS(vkAllocateMemory, vkFreeMemory, VkMemoryAllocateInfo, VkDeviceMemory)
COUNT_KIND(Buffer)
COUNT_KIND(CommandPool)
COUNT_KIND(DescriptorPool)
COUNT_KIND(DescriptorSetLayout)
COUNT_KIND(Fence)
COUNT_KIND(Image)
COUNT_KIND(ImageView)
COUNT_KIND(PipelineCache)
COUNT_KIND(PipelineLayout)
COUNT_KIND(QueryPool)
COUNT_KIND(Sampler)
COUNT_KIND(ShaderModule)

VkResult vkCreateInstance(const VkInstanceCreateInfo* info, const VkAllocationCallbacks* own,
                          VkInstance* instance) {
    return counted_create(REAL(vkCreateInstance), info, own, instance);
}

void vkDestroyInstance(VkInstance instance, const VkAllocationCallbacks* own) {
    if (instance) --live_vulkan_objects;
    REAL(vkDestroyInstance)(instance, own);
}

VkResult vkCreateDevice(VkPhysicalDevice physical, const VkDeviceCreateInfo* info,
                        const VkAllocationCallbacks* own, VkDevice* device) {
    return counted_create(REAL(vkCreateDevice), physical, info, own, device);
}

void vkDestroyDevice(VkDevice device, const VkAllocationCallbacks* own) {
    if (device) --live_vulkan_objects;
    REAL(vkDestroyDevice)(device, own);
}

VkResult vkCreateComputePipelines(VkDevice device, VkPipelineCache cache, std::uint32_t count,
                                  const VkComputePipelineCreateInfo* info, const VkAllocationCallbacks* own,
                                  VkPipeline* pipeline) {
    return skips_shaders
               ? counted_create(skip_pipeline, pipeline)
               : counted_create(REAL(vkCreateComputePipelines), device, cache, count, info, own, pipeline);
}

VkResult vkCreateGraphicsPipelines(VkDevice device, VkPipelineCache cache, std::uint32_t count,
                                   const VkGraphicsPipelineCreateInfo* info, const VkAllocationCallbacks* own,
                                   VkPipeline* pipeline) {
    return skips_shaders
               ? counted_create(skip_pipeline, pipeline)
               : counted_create(REAL(vkCreateGraphicsPipelines), device, cache, count, info, own, pipeline);
}

void vkDestroyPipeline(VkDevice device, VkPipeline pipeline, const VkAllocationCallbacks* own) {
    if (pipeline) --live_vulkan_objects;
    if (pipeline != skipped_pipeline()) REAL(vkDestroyPipeline)(device, pipeline, own);
}

void vkCmdBindPipeline(VkCommandBuffer commands, VkPipelineBindPoint point, VkPipeline pipeline) {
    if (pipeline != skipped_pipeline()) REAL(vkCmdBindPipeline)(commands, point, pipeline);
}

VkResult vkQueueSubmit(VkQueue queue, std::uint32_t count, const VkSubmitInfo* submits, VkFence fence) {
    return unless_failing(REAL(vkQueueSubmit), queue, skips_shaders ? 0 : count, submits, fence);
}

VkResult vkWaitForFences(VkDevice device, std::uint32_t count, const VkFence* fences, VkBool32 all,
                         std::uint64_t timeout_ns) {
    return unless_failing(REAL(vkWaitForFences), device, count, fences, all, timeout_ns);
}
// NOLINTEND(readability-inconsistent-*, readability-named-parameter, bugprone-macro-parentheses)
