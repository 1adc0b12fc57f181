#pragma once

#include "gpu/block_allocator.hpp"
#include "gpu/d3d12/com.hpp"
#include "gpu/resources.hpp"

namespace talus::d3d12 {

DXGI_FORMAT dxgi_format(gpu::Format format);
/// The format that a texture is made with. One with views of two formats has none of its own.
DXGI_FORMAT stored_format(const gpu::TextureDescription& texture);

Com<ID3D12DescriptorHeap> make_descriptor_heap(ID3D12Device& device,
                                               const D3D12_DESCRIPTOR_HEAP_DESC& description);

/// What a buffer and a texture share. It lies in one of a few large heaps, unless it is a target: those are
/// few, and a placed one would have to be discarded before its first use.
class PlacedResource {
public:
    PlacedResource(ID3D12Device& device, gpu::BlockAllocator& heaps, D3D12_HEAP_TYPE heap_type,
                   const D3D12_RESOURCE_DESC& description, DXGI_FORMAT target_format = DXGI_FORMAT_UNKNOWN);

    ID3D12Resource* get() const { return resource_.get(); }

    /// That which the commands recorded so far leave it in.
    D3D12_RESOURCE_STATES state = D3D12_RESOURCE_STATE_COMMON;

private:
    gpu::MemoryRange memory_;
    Com<ID3D12Resource> resource_;
};

class Buffer final : public gpu::Buffer, public PlacedResource {
public:
    Buffer(ID3D12Device& device, gpu::BlockAllocator& heaps, std::size_t size_bytes, gpu::BufferKind kind);

    std::byte* bytes() override;

private:
    void* mapped_ = nullptr;
};

class Texture final : public gpu::Texture, public PlacedResource {
public:
    Texture(ID3D12Device& device, gpu::BlockAllocator& heaps, const gpu::TextureDescription& description);

    /// Of a target.
    D3D12_CPU_DESCRIPTOR_HANDLE target_view() const { return cpu_start(*target_heap_); }

private:
    Com<ID3D12DescriptorHeap> target_heap_;
};

/// All resources of a Direct3D device are of the two classes above.
inline PlacedResource& native(gpu::Resource& resource) {
    if (resource.as_texture()) return static_cast<Texture&>(resource);
    return static_cast<Buffer&>(resource);
}

}  // namespace talus::d3d12
