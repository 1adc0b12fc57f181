#include "d3d12/root_signature.hpp"

#include <algorithm>
#include <array>

#include "d3d12/system.hpp"

namespace talus::d3d12 {
namespace {

struct TableEntry {
    D3D12_DESCRIPTOR_RANGE_TYPE type;
    Binding binding;

    bool operator==(const TableEntry&) const = default;
};

constexpr auto cbv = D3D12_DESCRIPTOR_RANGE_TYPE_CBV;
constexpr auto srv = D3D12_DESCRIPTOR_RANGE_TYPE_SRV;
constexpr auto uav = D3D12_DESCRIPTOR_RANGE_TYPE_UAV;

constexpr auto table_entries = std::to_array<TableEntry>({
    {cbv, Binding::constants},       {cbv, Binding::displacement_table}, {srv, Binding::patch_list},
    {srv, Binding::counters},        {srv, Binding::height_pool},        {srv, Binding::record_pool},
    {srv, Binding::view_tiles},      {srv, Binding::slope_pool},         {srv, Binding::page_table},
    {srv, Binding::depth_target},    {srv, Binding::color_target},       {srv, Binding::importance_table},
    {srv, Binding::reference_pages}, {srv, Binding::hole_pool},          {srv, Binding::displacement_pool},
    {srv, Binding::page_pool},       {srv, Binding::albedo_maps},        {srv, Binding::normal_maps},
    {srv, Binding::cascade_texels},  {srv, Binding::sky_table},          {uav, Binding::split_rows},
    {uav, Binding::patch_list},      {uav, Binding::counters},           {uav, Binding::color_storage},
    {uav, Binding::patch_notes},     {uav, Binding::cascade_storage},    {uav, Binding::sky_storage},
});

D3D12_STATIC_SAMPLER_DESC sampler_at(Binding binding, D3D12_FILTER filter,
                                     D3D12_TEXTURE_ADDRESS_MODE beyond) {
    return {.Filter = filter,
            .AddressU = beyond,
            .AddressV = beyond,
            .AddressW = beyond,
            .MaxAnisotropy = 8,
            .ComparisonFunc = D3D12_COMPARISON_FUNC_NEVER,
            .MaxLOD = D3D12_FLOAT32_MAX,
            .ShaderRegister = static_cast<UINT>(binding)};
}

UINT element_count(const Buffer& buffer, UINT stride_bytes) {
    return static_cast<UINT>(buffer.size_bytes() / stride_bytes);
}

}  // namespace

RootConstants::RootConstants(const Variant& variant)
    : shown(variant.shown),
      shading_cost(variant.shading_cost),
      morphs(variant.morphs),
      budgeted(variant.budgeted),
      run_length(variant.run_length),
      holed(variant.holed),
      displaced(variant.displaced),
      layer_count(variant.layer_count),
      color_mapped(variant.color_mapped),
      has_decals(variant.has_decals) {}

Com<ID3D12RootSignature> make_root_signature(ID3D12Device& device, bool is_anisotropic) {
    std::array<D3D12_DESCRIPTOR_RANGE, table_entries.size()> ranges{};
    for (UINT index = 0; index < ranges.size(); ++index)
        ranges[index] = {table_entries[index].type, 1, static_cast<UINT>(table_entries[index].binding), 0,
                         index};
    std::array<D3D12_ROOT_PARAMETER, 2> parameters{};
    parameters[table_parameter].ParameterType = D3D12_ROOT_PARAMETER_TYPE_DESCRIPTOR_TABLE;
    parameters[table_parameter].DescriptorTable = {ranges.size(), ranges.data()};
    parameters[constants_parameter].ParameterType = D3D12_ROOT_PARAMETER_TYPE_32BIT_CONSTANTS;
    parameters[constants_parameter].Constants = {.ShaderRegister = 1, .Num32BitValues = root_constant_count};
    const std::array samplers{
        sampler_at(Binding::linear_clamp, D3D12_FILTER_MIN_MAG_LINEAR_MIP_POINT,
                   D3D12_TEXTURE_ADDRESS_MODE_CLAMP),
        sampler_at(Binding::repeating,
                   is_anisotropic ? D3D12_FILTER_ANISOTROPIC : D3D12_FILTER_MIN_MAG_MIP_LINEAR,
                   D3D12_TEXTURE_ADDRESS_MODE_WRAP)};

    const Com<ID3DBlob> blob =
        serialise({parameters.size(), parameters.data(), samplers.size(), samplers.data()});
    return create<ID3D12RootSignature>("create a root signature", [&](const IID& id, void** made) {
        return device.CreateRootSignature(0, blob->GetBufferPointer(), blob->GetBufferSize(), id, made);
    });
}

DescriptorTable::DescriptorTable(ID3D12Device& device)
    : device_(device),
      heap_(make_descriptor_heap(device, {D3D12_DESCRIPTOR_HEAP_TYPE_CBV_SRV_UAV, table_entries.size(),
                                          D3D12_DESCRIPTOR_HEAP_FLAG_SHADER_VISIBLE})) {}

D3D12_CPU_DESCRIPTOR_HANDLE DescriptorTable::place_of(D3D12_DESCRIPTOR_RANGE_TYPE type,
                                                      Binding binding) const {
    const std::size_t index =
        std::ranges::find(table_entries, TableEntry{type, binding}) - table_entries.begin();
    return {cpu_start(*heap_).ptr +
            index * device_.GetDescriptorHandleIncrementSize(D3D12_DESCRIPTOR_HEAP_TYPE_CBV_SRV_UAV)};
}

void DescriptorTable::bind_constants(Binding binding, const Buffer& buffer) const {
    const D3D12_CONSTANT_BUFFER_VIEW_DESC view{buffer.get()->GetGPUVirtualAddress(),
                                               static_cast<UINT>(buffer.size_bytes())};
    device_.CreateConstantBufferView(&view, place_of(cbv, binding));
}

void DescriptorTable::bind_for_reading(Binding binding, const Buffer& buffer, UINT stride_bytes) const {
    D3D12_SHADER_RESOURCE_VIEW_DESC view{DXGI_FORMAT_UNKNOWN, D3D12_SRV_DIMENSION_BUFFER,
                                         D3D12_DEFAULT_SHADER_4_COMPONENT_MAPPING};
    view.Buffer = {0, element_count(buffer, stride_bytes), stride_bytes};
    device_.CreateShaderResourceView(buffer.get(), &view, place_of(srv, binding));
}

void DescriptorTable::bind_for_writing(Binding binding, const Buffer& buffer, UINT stride_bytes) const {
    D3D12_UNORDERED_ACCESS_VIEW_DESC view{DXGI_FORMAT_UNKNOWN, D3D12_UAV_DIMENSION_BUFFER};
    view.Buffer = {0, element_count(buffer, stride_bytes), stride_bytes};
    device_.CreateUnorderedAccessView(buffer.get(), nullptr, &view, place_of(uav, binding));
}

void DescriptorTable::bind_for_reading(Binding binding, const Texture& texture) const {
    const TextureSettings& settings = texture.settings();
    D3D12_SHADER_RESOURCE_VIEW_DESC view{
        settings.format == DXGI_FORMAT_D32_FLOAT ? DXGI_FORMAT_R32_FLOAT : settings.format,
        D3D12_SRV_DIMENSION_TEXTURE2D, D3D12_DEFAULT_SHADER_4_COMPONENT_MAPPING};
    const auto mip_levels = static_cast<UINT>(settings.mip_levels);
    if (settings.array_layers == 0) {
        view.Texture2D = {.MipLevels = mip_levels};
    } else {
        view.ViewDimension = D3D12_SRV_DIMENSION_TEXTURE2DARRAY;
        view.Texture2DArray = {.MipLevels = mip_levels,
                               .ArraySize = static_cast<UINT>(settings.array_layers)};
    }
    device_.CreateShaderResourceView(texture.get(), &view, place_of(srv, binding));
}

void DescriptorTable::bind_for_writing(Binding binding, const Texture& texture) const {
    const TextureSettings& settings = texture.settings();
    D3D12_UNORDERED_ACCESS_VIEW_DESC view{settings.format, D3D12_UAV_DIMENSION_TEXTURE2D};
    if (settings.array_layers != 0) {
        view.ViewDimension = D3D12_UAV_DIMENSION_TEXTURE2DARRAY;
        view.Texture2DArray = {.ArraySize = static_cast<UINT>(settings.array_layers)};
    }
    device_.CreateUnorderedAccessView(texture.get(), nullptr, &view, place_of(uav, binding));
}

}  // namespace talus::d3d12
