#include "gpu/d3d12/resources.hpp"

#include <array>

namespace talus::d3d12 {
namespace {

constexpr D3D12_RANGE no_bytes{0, 0};

struct Heap final : gpu::MemoryBlock {
    Heap(ID3D12Device& device, const D3D12_HEAP_DESC& description)
        : MemoryBlock(description.SizeInBytes),
          heap(create<ID3D12Heap>("allocate memory", [&](const IID& id, void** made) {
              return device.CreateHeap(&description, id, made);
          })) {}

    Com<ID3D12Heap> heap;
};

D3D12_HEAP_TYPE heap_type_for(gpu::BufferKind kind) {
    if (kind == gpu::BufferKind::upload) return D3D12_HEAP_TYPE_UPLOAD;
    return kind == gpu::BufferKind::readback ? D3D12_HEAP_TYPE_READBACK : D3D12_HEAP_TYPE_DEFAULT;
}

D3D12_RESOURCE_DESC describe_buffer(std::size_t size_bytes, gpu::BufferKind kind) {
    return {.Dimension = D3D12_RESOURCE_DIMENSION_BUFFER,
            .Width = aligned(size_bytes, D3D12_CONSTANT_BUFFER_DATA_PLACEMENT_ALIGNMENT),
            .Height = 1,
            .DepthOrArraySize = 1,
            .MipLevels = 1,
            .SampleDesc = {1, 0},
            .Layout = D3D12_TEXTURE_LAYOUT_ROW_MAJOR,
            .Flags = kind == gpu::BufferKind::storage ? D3D12_RESOURCE_FLAG_ALLOW_UNORDERED_ACCESS
                                                      : D3D12_RESOURCE_FLAG_NONE};
}

D3D12_RESOURCE_DESC describe_texture(const gpu::TextureDescription& texture) {
    const std::array flags{D3D12_RESOURCE_FLAG_NONE, D3D12_RESOURCE_FLAG_ALLOW_UNORDERED_ACCESS,
                           texture.format == gpu::Format::depth32_float
                               ? D3D12_RESOURCE_FLAG_ALLOW_DEPTH_STENCIL
                               : D3D12_RESOURCE_FLAG_ALLOW_RENDER_TARGET};
    return {.Dimension = D3D12_RESOURCE_DIMENSION_TEXTURE2D,
            .Width = static_cast<UINT64>(texture.size.x),
            .Height = static_cast<UINT>(texture.size.y),
            .DepthOrArraySize = static_cast<UINT16>(texture.layer_count()),
            .MipLevels = static_cast<UINT16>(texture.mip_levels),
            .Format = stored_format(texture),
            .SampleDesc = {static_cast<UINT>(texture.samples), 0},
            .Flags = flags[static_cast<std::size_t>(texture.kind)]};
}

}  // namespace

DXGI_FORMAT dxgi_format(gpu::Format format) {
    constexpr std::array formats{DXGI_FORMAT_UNKNOWN,
                                 DXGI_FORMAT_R16_UNORM,
                                 DXGI_FORMAT_R32_FLOAT,
                                 DXGI_FORMAT_R32_SINT,
                                 DXGI_FORMAT_R32_UINT,
                                 DXGI_FORMAT_R16G16_FLOAT,
                                 DXGI_FORMAT_R32G32_FLOAT,
                                 DXGI_FORMAT_R32G32_UINT,
                                 DXGI_FORMAT_R8G8B8A8_UNORM_SRGB,
                                 DXGI_FORMAT_R8G8B8A8_UNORM,
                                 DXGI_FORMAT_R16G16B16A16_FLOAT,
                                 DXGI_FORMAT_R16G16B16A16_UNORM,
                                 DXGI_FORMAT_B8G8R8A8_UNORM_SRGB,
                                 DXGI_FORMAT_B8G8R8A8_UNORM,
                                 DXGI_FORMAT_R10G10B10A2_UNORM,
                                 DXGI_FORMAT_R11G11B10_FLOAT,
                                 DXGI_FORMAT_BC3_UNORM_SRGB,
                                 DXGI_FORMAT_BC3_UNORM,
                                 DXGI_FORMAT_D24_UNORM_S8_UINT,
                                 DXGI_FORMAT_D32_FLOAT_S8X24_UINT,
                                 DXGI_FORMAT_D32_FLOAT};
    static_assert(formats.size() == gpu::format_count);
    return formats[static_cast<std::size_t>(format)];
}

DXGI_FORMAT stored_format(const gpu::TextureDescription& texture) {
    const bool has_two_formats = texture.format == gpu::Format::depth32_float || texture.is_read_as_float;
    return has_two_formats ? DXGI_FORMAT_R32_TYPELESS : dxgi_format(texture.format);
}

Com<ID3D12DescriptorHeap> make_descriptor_heap(ID3D12Device& device,
                                               const D3D12_DESCRIPTOR_HEAP_DESC& description) {
    return create<ID3D12DescriptorHeap>("create a descriptor heap", [&](const IID& id, void** made) {
        return device.CreateDescriptorHeap(&description, id, made);
    });
}

PlacedResource::PlacedResource(ID3D12Device& device, gpu::BlockAllocator& heaps, D3D12_HEAP_TYPE heap_type,
                               const D3D12_RESOURCE_DESC& description, DXGI_FORMAT target_format) {
    if (heap_type == D3D12_HEAP_TYPE_UPLOAD) state = D3D12_RESOURCE_STATE_GENERIC_READ;
    if (heap_type == D3D12_HEAP_TYPE_READBACK) state = D3D12_RESOURCE_STATE_COPY_DEST;
    const D3D12_HEAP_PROPERTIES properties{.Type = heap_type};
    if (target_format != DXGI_FORMAT_UNKNOWN) {
        const D3D12_CLEAR_VALUE zero{.Format = target_format};
        resource_ = create<ID3D12Resource>("allocate a target", [&](const IID& id, void** made) {
            return device.CreateCommittedResource(&properties, D3D12_HEAP_FLAG_NONE, &description, state,
                                                  &zero, id, made);
        });
        return;
    }
    // The first tier of heaps keeps buffers and textures apart.
    const D3D12_HEAP_FLAGS flags = description.Dimension == D3D12_RESOURCE_DIMENSION_BUFFER
                                       ? D3D12_HEAP_FLAG_ALLOW_ONLY_BUFFERS
                                       : D3D12_HEAP_FLAG_ALLOW_ONLY_NON_RT_DS_TEXTURES;
    const D3D12_RESOURCE_ALLOCATION_INFO need = allocation_info(device, description);
    memory_ = heaps.allocate(
        UINT{flags} << 4 | UINT{heap_type}, need.SizeInBytes, need.Alignment, [&](std::size_t size_bytes) {
            size_bytes = aligned(size_bytes, D3D12_DEFAULT_RESOURCE_PLACEMENT_ALIGNMENT);
            return std::make_shared<Heap>(device, D3D12_HEAP_DESC{size_bytes, properties, 0, flags});
        });
    resource_ = create<ID3D12Resource>("create a buffer or a texture", [&](const IID& id, void** made) {
        return device.CreatePlacedResource(static_cast<Heap&>(memory_.block()).heap.get(),
                                           memory_.offset_bytes(), &description, state, nullptr, id, made);
    });
}

Buffer::Buffer(ID3D12Device& device, gpu::BlockAllocator& heaps, std::size_t size_bytes, gpu::BufferKind kind)
    : gpu::Buffer(kind),
      PlacedResource(device, heaps, heap_type_for(kind), describe_buffer(size_bytes, kind)) {
    size_bytes_ = size_bytes;
    if (heap_type_for(kind) != D3D12_HEAP_TYPE_DEFAULT)
        check(get()->Map(0, &no_bytes, &mapped_), "map a buffer");
}

std::byte* Buffer::bytes() {
    // It stays mapped, but mapping it once more is what refreshes the CPU's cache.
    const D3D12_RANGE all{0, size_bytes_};
    if (void* again = nullptr; kind() == gpu::BufferKind::readback && SUCCEEDED(get()->Map(0, &all, &again)))
        get()->Unmap(0, &no_bytes);
    return static_cast<std::byte*>(mapped_);
}

Texture::Texture(ID3D12Device& device, gpu::BlockAllocator& heaps, const gpu::TextureDescription& description)
    : gpu::Texture(description),
      PlacedResource(device, heaps, D3D12_HEAP_TYPE_DEFAULT, describe_texture(description),
                     description.kind == gpu::TextureKind::target ? dxgi_format(description.format)
                                                                  : DXGI_FORMAT_UNKNOWN) {
    size_bytes_ = allocation_info(device, describe_texture(description)).SizeInBytes;
    if (description.kind != gpu::TextureKind::target) return;
    const bool is_depth = description.format == gpu::Format::depth32_float;
    target_heap_ = make_descriptor_heap(
        device, {is_depth ? D3D12_DESCRIPTOR_HEAP_TYPE_DSV : D3D12_DESCRIPTOR_HEAP_TYPE_RTV, 1});
    if (is_depth) {
        const D3D12_DEPTH_STENCIL_VIEW_DESC view{DXGI_FORMAT_D32_FLOAT, description.samples > 1
                                                                            ? D3D12_DSV_DIMENSION_TEXTURE2DMS
                                                                            : D3D12_DSV_DIMENSION_TEXTURE2D};
        device.CreateDepthStencilView(get(), &view, target_view());
    } else {
        device.CreateRenderTargetView(get(), nullptr, target_view());
    }
}

}  // namespace talus::d3d12
