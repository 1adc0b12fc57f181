#include "gpu/d3d12/descriptor_heap.hpp"

#include <cstring>

namespace talus::d3d12 {
namespace {

constexpr std::size_t constants_stride = D3D12_CONSTANT_BUFFER_DATA_PLACEMENT_ALIGNMENT;
static_assert(sizeof(gpu::Specialisation) <= constants_stride);

/// Shaders read depth as a colour.
DXGI_FORMAT readable_format(DXGI_FORMAT stored) {
    switch (stored) {
        case DXGI_FORMAT_R32_TYPELESS:
        case DXGI_FORMAT_D32_FLOAT:
            return DXGI_FORMAT_R32_FLOAT;
        case DXGI_FORMAT_R16_TYPELESS:
        case DXGI_FORMAT_D16_UNORM:
            return DXGI_FORMAT_R16_UNORM;
        case DXGI_FORMAT_R24G8_TYPELESS:
        case DXGI_FORMAT_D24_UNORM_S8_UINT:
            return DXGI_FORMAT_R24_UNORM_X8_TYPELESS;
        case DXGI_FORMAT_R32G8X24_TYPELESS:
        case DXGI_FORMAT_D32_FLOAT_S8X24_UINT:
            return DXGI_FORMAT_R32_FLOAT_X8X24_TYPELESS;
        default:
            return stored;
    }
}

void write_constants(ID3D12Device& device, gpu::Resource& buffer, std::size_t offset_bytes,
                     std::size_t size_bytes, D3D12_CPU_DESCRIPTOR_HANDLE place) {
    const D3D12_CONSTANT_BUFFER_VIEW_DESC view{native(buffer).get()->GetGPUVirtualAddress() + offset_bytes,
                                               static_cast<UINT>(aligned(size_bytes, constants_stride))};
    device.CreateConstantBufferView(&view, place);
}

void write_sampled(ID3D12Device& device, ID3D12Resource& texture, bool is_array,
                   D3D12_CPU_DESCRIPTOR_HANDLE place) {
    const D3D12_RESOURCE_DESC stored = description_of(texture);
    D3D12_SHADER_RESOURCE_VIEW_DESC view{readable_format(stored.Format), D3D12_SRV_DIMENSION_TEXTURE2D,
                                         D3D12_DEFAULT_SHADER_4_COMPONENT_MAPPING};
    if (is_array) {
        view.ViewDimension = D3D12_SRV_DIMENSION_TEXTURE2DARRAY;
        view.Texture2DArray = {.MipLevels = stored.MipLevels, .ArraySize = stored.DepthOrArraySize};
    } else {
        view.Texture2D = {.MipLevels = stored.MipLevels};
    }
    device.CreateShaderResourceView(&texture, &view, place);
}

void write_view(ID3D12Device& device, const gpu::Binding& binding, gpu::SlotKind kind, UINT stride_bytes,
                D3D12_CPU_DESCRIPTOR_HANDLE place) {
    if (const auto* hosts = std::get_if<gpu::HostTexture>(&binding)) {
        auto* texture = static_cast<ID3D12Resource*>(hosts->handle);
        if (kind == gpu::SlotKind::texture) {
            write_sampled(device, *texture, true, place);
        } else {
            const D3D12_UNORDERED_ACCESS_VIEW_DESC view{dxgi_format(hosts->format),
                                                        D3D12_UAV_DIMENSION_TEXTURE2D};
            device.CreateUnorderedAccessView(texture, nullptr, &view, place);
        }
        return;
    }
    gpu::Resource& resource = *std::get<gpu::Resource*>(binding);
    const gpu::TextureDescription* texture = resource.as_texture();
    const auto element_count = [&] { return static_cast<UINT>(resource.size_bytes() / stride_bytes); };
    if (kind == gpu::SlotKind::constants) {
        write_constants(device, resource, 0, resource.size_bytes(), place);
    } else if (kind == gpu::SlotKind::texture) {
        write_sampled(device, *native(resource).get(), texture->array_layers > 0, place);
    } else if (kind == gpu::SlotKind::buffer) {
        D3D12_SHADER_RESOURCE_VIEW_DESC view{DXGI_FORMAT_UNKNOWN, D3D12_SRV_DIMENSION_BUFFER,
                                             D3D12_DEFAULT_SHADER_4_COMPONENT_MAPPING};
        view.Buffer = {0, element_count(), stride_bytes};
        device.CreateShaderResourceView(native(resource).get(), &view, place);
    } else {
        D3D12_UNORDERED_ACCESS_VIEW_DESC view{texture ? dxgi_format(texture->format) : DXGI_FORMAT_UNKNOWN,
                                              D3D12_UAV_DIMENSION_TEXTURE2D};
        if (!texture) {
            view.ViewDimension = D3D12_UAV_DIMENSION_BUFFER;
            view.Buffer = {0, element_count(), stride_bytes};
        } else if (texture->array_layers > 0) {
            view.ViewDimension = D3D12_UAV_DIMENSION_TEXTURE2DARRAY;
            view.Texture2DArray = {.ArraySize = static_cast<UINT>(texture->array_layers)};
        }
        device.CreateUnorderedAccessView(native(resource).get(), nullptr, &view, place);
    }
}

}  // namespace

void DescriptorHeap::write(Device& device, std::span<const gpu::BindingSet> sets,
                           std::span<const gpu::Binding> bindings) {
    std::size_t needed = 1;
    for (const gpu::BindingSet& set : sets)
        needed += static_cast<const Pipeline*>(set.pipeline)->views.size();
    if (needed > capacity_) {
        heap_ = make_descriptor_heap(
            device.get(), {D3D12_DESCRIPTOR_HEAP_TYPE_CBV_SRV_UAV, static_cast<UINT>(needed + needed / 2),
                           D3D12_DESCRIPTOR_HEAP_FLAG_SHADER_VISIBLE});
        capacity_ = needed + needed / 2;
    }
    if (!specialisations_ || specialisations_->size_bytes() < sets.size() * constants_stride)
        specialisations_ = device.create_buffer(2 * sets.size() * constants_stride, gpu::BufferKind::upload);

    const std::size_t stride =
        device.get().GetDescriptorHandleIncrementSize(D3D12_DESCRIPTOR_HEAP_TYPE_CBV_SRV_UAV);
    tables_.clear();
    first_tables_.clear();
    first_views_.clear();
    std::size_t next = 0;
    for (const gpu::BindingSet& set : sets) {
        const auto& pipeline = static_cast<const Pipeline&>(*set.pipeline);
        const std::span<const gpu::Binding> own = bindings.subspan(set.first_binding);
        const std::size_t constants_offset = first_tables_.size() * constants_stride;
        std::memcpy(specialisations_->bytes() + constants_offset, pipeline.description.specialisation.data(),
                    sizeof(gpu::Specialisation));
        first_tables_.push_back(tables_.size());
        first_views_.push_back(next);
        for (const auto& [is_sampler, first] : pipeline.tables)
            tables_.push_back(
                is_sampler ? device.sampler(std::get<gpu::Sampler>(own[first]))
                           : D3D12_GPU_DESCRIPTOR_HANDLE{gpu_start(*heap_).ptr + (next + first) * stride});
        for (const auto& [slot, stride_bytes] : pipeline.views) {
            const D3D12_CPU_DESCRIPTOR_HANDLE place{cpu_start(*heap_).ptr + next++ * stride};
            if (slot) {
                write_view(device.get(), own[*slot], pipeline.slots[*slot].kind, stride_bytes, place);
            } else {
                write_constants(device.get(), *specialisations_, constants_offset, constants_stride, place);
            }
        }
    }
}

void DescriptorHeap::rewrite(Device& device, const Pipeline& pipeline, gpu::SlotInSet place,
                             const gpu::Binding& binding) const {
    const std::size_t stride =
        device.get().GetDescriptorHandleIncrementSize(D3D12_DESCRIPTOR_HEAP_TYPE_CBV_SRV_UAV);
    // Each stage that names it has a view of its own.
    for (std::size_t view = 0; view < pipeline.views.size(); ++view)
        if (pipeline.views[view].slot == place.slot)
            write_view(device.get(), binding, pipeline.slots[place.slot].kind, 0,
                       {cpu_start(*heap_).ptr + (first_views_[place.set] + view) * stride});
}

}  // namespace talus::d3d12
