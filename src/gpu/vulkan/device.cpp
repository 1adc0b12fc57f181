#include "gpu/vulkan/device.hpp"

#include "core/failure.hpp"
#include "gpu/pipeline_cache.hpp"
#include "gpu/vulkan/encoder.hpp"
#include "gpu/vulkan/physical_device.hpp"
#include "gpu/vulkan/spirv_reflection.hpp"

namespace talus::vulkan {
namespace {

/// Vulkan has one blob for all pipelines. A driver should ignore another's, but not all survive one.
std::uint64_t blob_key(VkPhysicalDevice device) {
    const VkPhysicalDeviceProperties own = properties(device);
    return std::uint64_t{own.vendorID << 16 ^ own.deviceID} << 32 | own.driverVersion;
}

void check_host(const HostDevice& device) {
    if (!device.physical_device || !device.device) fail("the host's Vulkan device is null; create it first");
    if (const std::string missing = missing_features(device.enabled); !missing.empty())
        fail(
            "the host's Vulkan device does not have {} enabled; create it with that, and say so in `enabled`",
            missing);
    if (const VkAllocationCallbacks* callbacks = device.allocation_callbacks;
        callbacks && (!callbacks->pfnAllocation || !callbacks->pfnReallocation || !callbacks->pfnFree))
        fail(
            "the host's allocation callbacks lack a function; give those that allocate, reallocate and free");
    const auto families = queue_families(device.physical_device);
    if (device.queue_family >= families.size() || !can_draw(families[device.queue_family]))
        fail("queue family {} does not do graphics and compute; name one that does", device.queue_family);
}

}  // namespace

Device::Device(const HostDevice& host) : memory_(host) {
    check_host(host);
    capabilities_ = capabilities_of(host.physical_device, host.enabled);
    // A software driver compiles on first use, and the host's callbacks may expect only the host's thread.
    capabilities_.compiles_in_parallel =
        capabilities_.kind != gpu::DeviceKind::software && host.allocation_callbacks == nullptr;
    if (const std::uint32_t bits =
            queue_families(host.physical_device)[host.queue_family].timestampValidBits) {
        capabilities_.has_timestamps = true;
        tick_mask_ = ~std::uint64_t{0} >> (64 - bits);
        ms_per_tick_ = properties(host.physical_device).limits.timestampPeriod * 1e-6;
    }
    const std::vector<std::byte> blob =
        gpu::unpack_cache(host.pipeline_cache)[blob_key(host.physical_device)];
    const VkPipelineCacheCreateInfo cache{.sType = VK_STRUCTURE_TYPE_PIPELINE_CACHE_CREATE_INFO,
                                          .initialDataSize = blob.size(),
                                          .pInitialData = blob.data()};
    pipeline_cache_ =
        create<OwnedPipelineCache>(host, vkCreatePipelineCache, cache, "create a pipeline cache");
}

std::shared_ptr<gpu::Buffer> Device::create_buffer(std::size_t size_bytes, gpu::BufferKind kind) {
    return std::make_shared<Buffer>(memory_, size_bytes, kind);
}

std::shared_ptr<gpu::Texture> Device::create_texture(const gpu::TextureDescription& description) {
    check_texture_size(description.size);
    return std::make_shared<Texture>(memory_, description);
}

std::unique_ptr<gpu::Encoder> Device::create_encoder() {
    return std::make_unique<Encoder>(*this);
}

std::unique_ptr<gpu::Pipeline> Device::create_pipeline(const gpu::PipelineDescription& description) {
    return std::make_unique<Pipeline>(host(), pipeline_cache_.get(), description);
}

std::vector<std::byte> Device::save_pipeline_cache() const {
    gpu::CachedBlobs blobs;
    std::vector<std::byte>& blob = blobs[blob_key(host().physical_device)];
    std::size_t size_bytes = 0;
    check(vkGetPipelineCacheData(host().device, pipeline_cache_.get(), &size_bytes, nullptr),
          "read the pipeline cache");
    blob.resize(size_bytes);
    check(vkGetPipelineCacheData(host().device, pipeline_cache_.get(), &size_bytes, blob.data()),
          "read the pipeline cache");
    blob.resize(size_bytes);
    return gpu::pack_cache(blobs);
}

bool Device::stores(gpu::Format format) const {
    VkFormatProperties3 offered{VK_STRUCTURE_TYPE_FORMAT_PROPERTIES_3};
    VkFormatProperties2 all{VK_STRUCTURE_TYPE_FORMAT_PROPERTIES_2, &offered};
    vkGetPhysicalDeviceFormatProperties2(host().physical_device, vulkan_format(format), &all);
    const VkFormatFeatureFlags2 needed =
        VK_FORMAT_FEATURE_2_STORAGE_IMAGE_BIT |
        (is_named_in_spirv(format) ? 0 : VK_FORMAT_FEATURE_2_STORAGE_WRITE_WITHOUT_FORMAT_BIT);
    return (offered.optimalTilingFeatures & needed) == needed;
}

void Device::check_attachments(const gpu::Attachments& attachments) const {
    VkPhysicalDevice device = host().physical_device;
    check_format(device, static_cast<VkFormat>(attachments.color_format), Attachment::color);
    check_format(device, static_cast<VkFormat>(attachments.depth_format), Attachment::depth);
    check_format(device, static_cast<VkFormat>(attachments.stencil_format), Attachment::stencil);
    const VkPhysicalDeviceLimits limits = properties(device).limits;
    if ((limits.framebufferColorSampleCounts & limits.framebufferDepthSampleCounts & attachments.samples) ==
        0)
        fail("this device cannot draw with {} samples a pixel; every device can with 1 or 4",
             attachments.samples);
}

void Device::check_commands(gpu::NativeCommands commands) const {
    if (!commands) fail("the command buffer is null; pass one that is recording");
}

VkSampler Device::sampler(gpu::Sampler kind) {
    OwnedSampler& sampler = samplers_[kind.index()];
    if (sampler) return sampler.get();
    constexpr std::array modes{VK_SAMPLER_ADDRESS_MODE_REPEAT, VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
                               VK_SAMPLER_ADDRESS_MODE_MIRRORED_REPEAT};
    const bool has_mipmaps = kind.filter != gpu::Filter::bilinear;
    const bool is_anisotropic = kind.filter == gpu::Filter::anisotropic &&
                                host().enabled.sampler_anisotropy &&
                                capabilities_.kind != gpu::DeviceKind::software;
    const VkSamplerCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
        .magFilter = kind.filter == gpu::Filter::pixelated ? VK_FILTER_NEAREST : VK_FILTER_LINEAR,
        .minFilter = VK_FILTER_LINEAR,
        .mipmapMode = has_mipmaps ? VK_SAMPLER_MIPMAP_MODE_LINEAR : VK_SAMPLER_MIPMAP_MODE_NEAREST,
        .addressModeU = modes[static_cast<std::size_t>(kind.along_u)],
        .addressModeV = modes[static_cast<std::size_t>(kind.along_v)],
        .anisotropyEnable = is_anisotropic ? VK_TRUE : VK_FALSE,
        .maxAnisotropy = std::min(properties(host().physical_device).limits.maxSamplerAnisotropy,
                                  float{gpu::Sampler::max_anisotropy}),
        .maxLod = has_mipmaps ? VK_LOD_CLAMP_NONE : 0};
    sampler = create<OwnedSampler>(host(), vkCreateSampler, info, "create a sampler");
    return sampler.get();
}

}  // namespace talus::vulkan
