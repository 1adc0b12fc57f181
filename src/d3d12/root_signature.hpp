#pragma once

#include "d3d12/resources.hpp"
#include "frame/binding.hpp"
#include "frame/variant.hpp"

namespace talus::d3d12 {

/// As in shaders/variant_direct3d.hlsli.
struct RootConstants {
    explicit RootConstants(const Variant& variant);

    std::int32_t shown;
    std::int32_t shading_cost;
    std::int32_t morphs;
    std::int32_t budgeted;
    std::int32_t run_length;
    std::int32_t holed;
    std::int32_t displaced;
    std::int32_t layer_count;
    std::int32_t color_mapped;
    std::int32_t has_decals;
    std::uint32_t first_instance = 0;
    std::int32_t unused = 0;
};

inline constexpr UINT table_parameter = 0;
inline constexpr UINT constants_parameter = 1;
inline constexpr UINT root_constant_count = sizeof(RootConstants) / 4;

/// One serves every pass: a table of all that a view binds, the constants, and the samplers.
Com<ID3D12RootSignature> make_root_signature(ID3D12Device& device, bool is_anisotropic);

/// That table, in a heap of its own.
class DescriptorTable {
public:
    explicit DescriptorTable(ID3D12Device& device);

    ID3D12DescriptorHeap& heap() const { return *heap_; }

    void bind_constants(Binding binding, const Buffer& buffer) const;
    void bind_for_reading(Binding binding, const Buffer& buffer, UINT stride_bytes) const;
    void bind_for_writing(Binding binding, const Buffer& buffer, UINT stride_bytes) const;
    void bind_for_reading(Binding binding, const Texture& texture) const;
    void bind_for_writing(Binding binding, const Texture& texture) const;

private:
    D3D12_CPU_DESCRIPTOR_HANDLE place_of(D3D12_DESCRIPTOR_RANGE_TYPE type, Binding binding) const;

    ID3D12Device& device_;
    Com<ID3D12DescriptorHeap> heap_;
};

}  // namespace talus::d3d12
