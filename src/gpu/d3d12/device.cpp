#include "gpu/d3d12/device.hpp"

#include "core/failure.hpp"
#include "gpu/d3d12/encoder.hpp"

namespace talus::d3d12 {
namespace {

void check_attachment(ID3D12Device& device, std::uint32_t format, D3D12_FORMAT_SUPPORT1 use, const char* name,
                      int samples) {
    if (format == DXGI_FORMAT_UNKNOWN) return;
    D3D12_FEATURE_DATA_FORMAT_SUPPORT support{static_cast<DXGI_FORMAT>(format)};
    if (FAILED(device.CheckFeatureSupport(D3D12_FEATURE_FORMAT_SUPPORT, &support, sizeof support)) ||
        (support.Support1 & use) == 0)
        fail("this device cannot draw with DXGI format {} as its {} format; name that of the target's view",
             format, name);
    D3D12_FEATURE_DATA_MULTISAMPLE_QUALITY_LEVELS levels{support.Format, static_cast<UINT>(samples)};
    if (samples > 1 && (FAILED(device.CheckFeatureSupport(D3D12_FEATURE_MULTISAMPLE_QUALITY_LEVELS, &levels,
                                                          sizeof levels)) ||
                        levels.NumQualityLevels == 0))
        fail("this device cannot draw with {} samples a pixel; every device can with 1 or 4", samples);
}

/// Of the formats that a host's images are written in.
DXGI_FORMAT typeless_format(gpu::Format format) {
    switch (format) {
        case gpu::Format::rgba8_unorm:
            return DXGI_FORMAT_R8G8B8A8_TYPELESS;
        case gpu::Format::bgra8_unorm:
            return DXGI_FORMAT_B8G8R8A8_TYPELESS;
        case gpu::Format::rgb10a2_unorm:
            return DXGI_FORMAT_R10G10B10A2_TYPELESS;
        case gpu::Format::rgba16_float:
            return DXGI_FORMAT_R16G16B16A16_TYPELESS;
        case gpu::Format::r32_float:
        case gpu::Format::depth32_float:
            return DXGI_FORMAT_R32_TYPELESS;
        default:
            return dxgi_format(format);
    }
}

gpu::DeviceKind device_kind(const HostDevice& host) {
    if (host.is_software) return gpu::DeviceKind::software;
    D3D12_FEATURE_DATA_ARCHITECTURE architecture{};
    check(host.device->CheckFeatureSupport(D3D12_FEATURE_ARCHITECTURE, &architecture, sizeof architecture),
          "describe the device");
    return architecture.UMA != FALSE ? gpu::DeviceKind::other : gpu::DeviceKind::discrete;
}

D3D12_SAMPLER_DESC describe_sampler(gpu::Sampler kind, bool is_software) {
    constexpr std::array modes{D3D12_TEXTURE_ADDRESS_MODE_WRAP, D3D12_TEXTURE_ADDRESS_MODE_CLAMP,
                               D3D12_TEXTURE_ADDRESS_MODE_MIRROR};
    const std::array filters{D3D12_FILTER_MIN_MAG_LINEAR_MIP_POINT,
                             is_software ? D3D12_FILTER_MIN_MAG_MIP_LINEAR : D3D12_FILTER_ANISOTROPIC,
                             D3D12_FILTER_MIN_LINEAR_MAG_POINT_MIP_LINEAR};
    return {.Filter = filters[static_cast<std::size_t>(kind.filter)],
            .AddressU = modes[static_cast<std::size_t>(kind.along_u)],
            .AddressV = modes[static_cast<std::size_t>(kind.along_v)],
            .AddressW = D3D12_TEXTURE_ADDRESS_MODE_CLAMP,
            .MaxAnisotropy = gpu::Sampler::max_anisotropy,
            .ComparisonFunc = D3D12_COMPARISON_FUNC_NEVER,
            .MaxLOD = D3D12_FLOAT32_MAX};
}

}  // namespace

Device::Device(const HostDevice& host) : cached_pipelines_(gpu::unpack_cache(host.pipeline_cache)) {
    if (!host.device) fail("the host's Direct3D 12 device is null; create it first");
    device_ = another_reference(*host.device);
    check(device_->GetDeviceRemovedReason(), "set up a renderer");
    // Feature level 11_0 fixes every limit.
    capabilities_ = {.kind = device_kind(host),
                     .has_timestamps = host.timestamp_ticks_per_s != 0,
                     .compiles_in_parallel = !host.is_software,
                     .max_texture_side = 16'384,
                     .max_array_layers = 2048,
                     .max_buffer_bytes = std::size_t{2} << 30,
                     .offset_alignment_bytes = D3D12_TEXTURE_DATA_PLACEMENT_ALIGNMENT,
                     .row_alignment_bytes = D3D12_TEXTURE_DATA_PITCH_ALIGNMENT};
    if (capabilities_.has_timestamps) ms_per_tick_ = 1e3 / static_cast<double>(host.timestamp_ticks_per_s);
    for (std::size_t type = 0; type < signatures_.size(); ++type) {
        const D3D12_INDIRECT_ARGUMENT_DESC argument{static_cast<D3D12_INDIRECT_ARGUMENT_TYPE>(type)};
        const D3D12_COMMAND_SIGNATURE_DESC description{sizeof(D3D12_DRAW_INDEXED_ARGUMENTS), 1, &argument};
        signatures_[type] =
            create<ID3D12CommandSignature>("create a command signature", [&](const IID& id, void** made) {
                return device_->CreateCommandSignature(&description, nullptr, id, made);
            });
    }
    make_samplers();
}

void Device::make_samplers() {
    sampler_heap_ = make_descriptor_heap(get(), {D3D12_DESCRIPTOR_HEAP_TYPE_SAMPLER, gpu::Sampler::kind_count,
                                                 D3D12_DESCRIPTOR_HEAP_FLAG_SHADER_VISIBLE});
    const UINT stride = device_->GetDescriptorHandleIncrementSize(D3D12_DESCRIPTOR_HEAP_TYPE_SAMPLER);
    for (std::size_t index = 0; index < gpu::Sampler::kind_count; ++index) {
        const D3D12_SAMPLER_DESC description =
            describe_sampler(gpu::Sampler::at(index), capabilities_.kind == gpu::DeviceKind::software);
        device_->CreateSampler(&description, {cpu_start(*sampler_heap_).ptr + index * stride});
    }
}

D3D12_GPU_DESCRIPTOR_HANDLE Device::sampler(gpu::Sampler kind) const {
    return {gpu_start(*sampler_heap_).ptr +
            kind.index() * device_->GetDescriptorHandleIncrementSize(D3D12_DESCRIPTOR_HEAP_TYPE_SAMPLER)};
}

std::shared_ptr<gpu::Buffer> Device::create_buffer(std::size_t size_bytes, gpu::BufferKind kind) {
    return std::make_shared<Buffer>(get(), heaps_, size_bytes, kind);
}

std::shared_ptr<gpu::Texture> Device::create_texture(const gpu::TextureDescription& description) {
    check_texture_size(description.size);
    return std::make_shared<Texture>(get(), heaps_, description);
}

std::unique_ptr<gpu::Encoder> Device::create_encoder() {
    return std::make_unique<Encoder>(*this);
}

std::unique_ptr<gpu::Pipeline> Device::create_pipeline(const gpu::PipelineDescription& description) {
    for (const std::unique_ptr<gpu::Pipeline>& made : pipelines())
        if (const auto* first = static_cast<const Pipeline*>(made.get()); first->has_variant(description))
            return std::make_unique<Pipeline>(first);
    return std::make_unique<Pipeline>(get(), cached_pipelines_, description);
}

std::vector<std::byte> Device::save_pipeline_cache() const {
    // Only those in use, since nothing tells the blobs of an earlier version's shaders from the rest.
    gpu::CachedBlobs blobs;
    for (const std::unique_ptr<gpu::Pipeline>& made : compiled_pipelines()) {
        const auto& pipeline = static_cast<const Pipeline&>(*made);
        ID3DBlob* given = nullptr;
        // vkd3d has none to give.
        if (FAILED(pipeline.state()->GetCachedBlob(&given))) continue;
        const Com<ID3DBlob> blob(given);
        const auto* bytes = static_cast<const std::byte*>(blob->GetBufferPointer());
        blobs[pipeline.cache_key].assign(bytes, bytes + blob->GetBufferSize());
    }
    return gpu::pack_cache(blobs);
}

bool Device::stores(gpu::Format format) const {
    D3D12_FEATURE_DATA_FORMAT_SUPPORT support{dxgi_format(format)};
    return SUCCEEDED(device_->CheckFeatureSupport(D3D12_FEATURE_FORMAT_SUPPORT, &support, sizeof support)) &&
           (support.Support1 & D3D12_FORMAT_SUPPORT1_TYPED_UNORDERED_ACCESS_VIEW) != 0;
}

void Device::check_written(const gpu::HostTexture& texture, glm::ivec2 size, const char* name) const {
    const D3D12_RESOURCE_DESC given = description_of(*static_cast<ID3D12Resource*>(texture.handle));
    const bool is_copied = texture.format == gpu::Format::depth32_float;
    if (given.Dimension != D3D12_RESOURCE_DIMENSION_TEXTURE2D || given.SampleDesc.Count != 1)
        fail("the {} is no 2D texture with one sample a pixel; give one that is", name);
    if (given.Format != dxgi_format(texture.format) && given.Format != typeless_format(texture.format))
        fail("the {} has DXGI format {}; give one of format {}, or a typeless one", name,
             static_cast<int>(given.Format), static_cast<int>(dxgi_format(texture.format)));
    if (!is_copied && (given.Flags & D3D12_RESOURCE_FLAG_ALLOW_UNORDERED_ACCESS) == 0)
        fail("the {} does not allow unordered access; create it with that flag", name);
    // A copy into a depth buffer must cover all of it.
    const glm::ivec2 has(given.Width, given.Height);
    if (is_copied ? has != size : glm::min(has, size) != size)
        fail("the {} has {}x{} pixels and the picture {}x{}; give one of the picture's size", name, has.x,
             has.y, size.x, size.y);
}

void Device::check_attachments(const gpu::Attachments& attachments) const {
    check_attachment(get(), attachments.color_format, D3D12_FORMAT_SUPPORT1_RENDER_TARGET, "colour",
                     attachments.samples);
    check_attachment(get(), attachments.depth_format, D3D12_FORMAT_SUPPORT1_DEPTH_STENCIL, "depth",
                     attachments.samples);
}

void Device::check_commands(gpu::NativeCommands commands) const {
    if (!commands) fail("the command list is null; pass one that is recording");
    if (static_cast<Commands*>(commands)->GetType() != D3D12_COMMAND_LIST_TYPE_DIRECT)
        fail("the command list is not a direct one; pass one that is");
    check(device_->GetDeviceRemovedReason(), "record a frame");
}

}  // namespace talus::d3d12
