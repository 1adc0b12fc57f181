#include "gpu/d3d12/pipeline.hpp"

#include <algorithm>
#include <deque>

#include "core/checksum.hpp"
#include "gpu/d3d12/system.hpp"

namespace talus::d3d12 {
namespace {

/// By `gpu::Stage`.
constexpr std::array visibilities{D3D12_SHADER_VISIBILITY_ALL, D3D12_SHADER_VISIBILITY_VERTEX,
                                  D3D12_SHADER_VISIBILITY_HULL, D3D12_SHADER_VISIBILITY_DOMAIN,
                                  D3D12_SHADER_VISIBILITY_PIXEL};
/// By `gpu::SlotKind`.
constexpr std::array range_types{D3D12_DESCRIPTOR_RANGE_TYPE_CBV, D3D12_DESCRIPTOR_RANGE_TYPE_SRV,
                                 D3D12_DESCRIPTOR_RANGE_TYPE_UAV, D3D12_DESCRIPTOR_RANGE_TYPE_SRV,
                                 D3D12_DESCRIPTOR_RANGE_TYPE_UAV, D3D12_DESCRIPTOR_RANGE_TYPE_SAMPLER};

D3D12_SHADER_BYTECODE bytecode(gpu::Code code) {
    return {code.first, code.words().size_bytes()};
}

D3D12_GRAPHICS_PIPELINE_STATE_DESC describe_drawing(const gpu::PipelineDescription& wanted,
                                                    ID3D12RootSignature* root_signature) {
    constexpr D3D12_DEPTH_STENCILOP_DESC kept{D3D12_STENCIL_OP_KEEP, D3D12_STENCIL_OP_KEEP,
                                              D3D12_STENCIL_OP_KEEP, D3D12_COMPARISON_FUNC_ALWAYS};
    const D3D12_RENDER_TARGET_BLEND_DESC over{wanted.blends ? TRUE : FALSE,
                                              FALSE,
                                              D3D12_BLEND_ONE,
                                              D3D12_BLEND_INV_SRC_ALPHA,
                                              D3D12_BLEND_OP_ADD,
                                              D3D12_BLEND_ONE,
                                              D3D12_BLEND_INV_SRC_ALPHA,
                                              D3D12_BLEND_OP_ADD,
                                              D3D12_LOGIC_OP_NOOP,
                                              D3D12_COLOR_WRITE_ENABLE_ALL};
    const gpu::Attachments& attachments = wanted.attachments;
    return {.pRootSignature = root_signature,
            .VS = bytecode(wanted.vertex),
            .PS = bytecode(wanted.pixel),
            .DS = bytecode(wanted.domain),
            .HS = bytecode(wanted.hull),
            .BlendState = {.RenderTarget = {over}},
            .SampleMask = ~0U,
            .RasterizerState = {.FillMode =
                                    wanted.is_wireframe ? D3D12_FILL_MODE_WIREFRAME : D3D12_FILL_MODE_SOLID,
                                .CullMode = wanted.culling == gpu::Culling::back ? D3D12_CULL_MODE_BACK
                                                                                 : D3D12_CULL_MODE_NONE,
                                .FrontCounterClockwise = wanted.is_front_clockwise ? FALSE : TRUE,
                                .SlopeScaledDepthBias = wanted.depth_bias_slope(),
                                .DepthClipEnable = TRUE},
            .DepthStencilState = {.DepthEnable = attachments.depth_format != 0 ? TRUE : FALSE,
                                  .DepthWriteMask = wanted.is_decal ? D3D12_DEPTH_WRITE_MASK_ZERO
                                                                    : D3D12_DEPTH_WRITE_MASK_ALL,
                                  .DepthFunc = wanted.reversed_depth ? D3D12_COMPARISON_FUNC_GREATER_EQUAL
                                                                     : D3D12_COMPARISON_FUNC_LESS_EQUAL,
                                  .FrontFace = kept,
                                  .BackFace = kept},
            .PrimitiveTopologyType =
                wanted.hull ? D3D12_PRIMITIVE_TOPOLOGY_TYPE_PATCH : D3D12_PRIMITIVE_TOPOLOGY_TYPE_TRIANGLE,
            .NumRenderTargets = attachments.color_format != 0 ? 1U : 0U,
            .RTVFormats = {static_cast<DXGI_FORMAT>(attachments.color_format)},
            .DSVFormat = static_cast<DXGI_FORMAT>(attachments.depth_format),
            .SampleDesc = {static_cast<UINT>(attachments.samples), 0}};
}

/// The same in every run. The runtime refuses a blob that does not suit, so a clash costs only time.
std::uint64_t key_of(const gpu::PipelineDescription& wanted) {
    const gpu::Attachments& attachments = wanted.attachments;
    const auto bit = [](bool is_set) { return is_set ? 1U : 0U; };
    const std::array state{attachments.color_format,
                           attachments.depth_format,
                           static_cast<std::uint32_t>(attachments.samples),
                           static_cast<std::uint32_t>(wanted.culling),
                           bit(wanted.is_front_clockwise),
                           bit(wanted.is_wireframe),
                           bit(wanted.reversed_depth),
                           bit(wanted.is_decal),
                           bit(wanted.blends)};
    std::uint64_t key = checksum(std::as_bytes(std::span(state)));
    for (const gpu::Stage stage : gpu::all_stages)
        key = checksum(std::as_bytes(wanted.code(stage).words()), key);
    return key;
}

}  // namespace

Pipeline::Pipeline(ID3D12Device& device, const gpu::CachedBlobs& cache,
                   const gpu::PipelineDescription& wanted)
    : cache_key(key_of(wanted)), device_(device), cache_(cache) {
    make_root_signature(device, wanted);
}

Pipeline::Pipeline(const Pipeline* first)
    : views(first->views),
      tables(first->tables),
      pushed_words(first->pushed_words),
      cache_key(first->cache_key),
      device_(first->device_),
      cache_(first->cache_),
      first_(first) {
    slots = first->slots;
}

bool Pipeline::has_variant(gpu::PipelineDescription wanted) const {
    wanted.specialisation = description.specialisation;
    wanted.written_format = description.written_format;
    return wanted == description;
}

void Pipeline::compile() {
    if (first_ != this) return;
    state_ = create<ID3D12PipelineState>("create a pipeline", [&](const IID& id, void** made) {
        const auto create_from = [&](D3D12_CACHED_PIPELINE_STATE blob) {
            if (description.compute) {
                const D3D12_COMPUTE_PIPELINE_STATE_DESC kernel{root_signature(),
                                                               bytecode(description.compute), 0, blob};
                return device_.CreateComputePipelineState(&kernel, id, made);
            }
            D3D12_GRAPHICS_PIPELINE_STATE_DESC drawing = describe_drawing(description, root_signature());
            drawing.CachedPSO = blob;
            return device_.CreateGraphicsPipelineState(&drawing, id, made);
        };
        // A blob of another adapter or driver is refused.
        const auto cached = cache_.find(cache_key);
        if (cached != cache_.end() && SUCCEEDED(create_from({cached->second.data(), cached->second.size()})))
            return S_OK;
        return create_from({});
    });
}

std::size_t Pipeline::slot_for(const gpu::Slot& slot) {
    const std::size_t index = std::ranges::find(slots, slot.name, &gpu::Slot::name) - slots.begin();
    if (index == slots.size()) slots.push_back(slot);
    return index;
}

void Pipeline::make_root_signature(ID3D12Device& device, const gpu::PipelineDescription& wanted) {
    std::deque<std::vector<D3D12_DESCRIPTOR_RANGE>> ranges;
    std::vector<D3D12_ROOT_PARAMETER> parameters;
    D3D12_ROOT_PARAMETER pushed{D3D12_ROOT_PARAMETER_TYPE_32BIT_CONSTANTS};
    for (const gpu::Stage stage : gpu::all_stages) {
        if (!wanted.code(stage)) continue;
        const auto add_table = [&](Table table, std::vector<D3D12_DESCRIPTOR_RANGE> its_ranges) {
            const auto& kept = ranges.emplace_back(std::move(its_ranges));
            D3D12_ROOT_PARAMETER& parameter = parameters.emplace_back();
            parameter.DescriptorTable = {static_cast<UINT>(kept.size()), kept.data()};
            parameter.ShaderVisibility = visibilities[static_cast<std::size_t>(stage)];
            tables.push_back(table);
        };
        const std::size_t first_view = views.size();
        std::vector<D3D12_DESCRIPTOR_RANGE> view_ranges;
        for (const auto& [slot, shader_register, stride_bytes] : reflect_dxbc(wanted.code(stage).words())) {
            const D3D12_DESCRIPTOR_RANGE_TYPE type = range_types[static_cast<std::size_t>(slot.kind)];
            if (slot.name == "Draw") {
                pushed_words = gpu::max_push_bytes / 4;
                pushed.Constants = {shader_register, 0, pushed_words};
            } else if (slot.kind == gpu::SlotKind::sampler) {
                add_table({true, slot_for(slot)}, {{type, 1, shader_register}});
            } else {
                view_ranges.push_back({type, 1, shader_register, 0, static_cast<UINT>(view_ranges.size())});
                views.push_back(
                    {slot.name == "Variant" ? std::nullopt : std::optional(slot_for(slot)), stride_bytes});
            }
        }
        if (!view_ranges.empty()) add_table({false, first_view}, std::move(view_ranges));
    }
    if (pushed_words > 0) parameters.push_back(pushed);
    const Com<ID3DBlob> blob = serialise({static_cast<UINT>(parameters.size()), parameters.data()});
    root_signature_ = create<ID3D12RootSignature>("create a root signature", [&](const IID& id, void** made) {
        return device.CreateRootSignature(0, blob->GetBufferPointer(), blob->GetBufferSize(), id, made);
    });
}

}  // namespace talus::d3d12
