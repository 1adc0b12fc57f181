#include "gpu/d3d12/encoder.hpp"

#include <cstring>
#include <utility>

#include "gpu/d3d12/barriers.hpp"

namespace talus::d3d12 {
namespace {

D3D12_RECT rectangle(const gpu::Area& area) {
    const glm::ivec2 end_px = area.corner_px + area.size_px;
    return {area.corner_px.x, area.corner_px.y, end_px.x, end_px.y};
}

D3D12_CPU_DESCRIPTOR_HANDLE target_view(gpu::Texture& target) {
    return static_cast<Texture&>(target).target_view();
}

D3D12_TEXTURE_COPY_LOCATION place_in(gpu::Texture& texture, const gpu::TextureRegion& region) {
    D3D12_TEXTURE_COPY_LOCATION place{native(texture).get(), D3D12_TEXTURE_COPY_TYPE_SUBRESOURCE_INDEX};
    place.SubresourceIndex = region.layer * texture.description().mip_levels + region.mip_level;
    return place;
}

D3D12_TEXTURE_COPY_LOCATION place_in(gpu::Buffer& buffer, const gpu::TextureDescription& texture,
                                     const gpu::TextureRegion& region) {
    // A compressed level takes a whole block however small it is.
    const glm::uvec2 size = glm::max(region.size, gpu::block_side(texture.format));
    D3D12_TEXTURE_COPY_LOCATION place{native(buffer).get(), D3D12_TEXTURE_COPY_TYPE_PLACED_FOOTPRINT};
    place.PlacedFootprint = {
        region.offset_bytes,
        {stored_format(texture), size.x, size.y, 1, static_cast<UINT>(region.row_bytes)}};
    return place;
}

D3D_PRIMITIVE_TOPOLOGY topology_of(const gpu::PipelineDescription& drawing) {
    if (!drawing.hull) return D3D_PRIMITIVE_TOPOLOGY_TRIANGLELIST;
    return static_cast<D3D_PRIMITIVE_TOPOLOGY>(D3D_PRIMITIVE_TOPOLOGY_1_CONTROL_POINT_PATCHLIST +
                                               drawing.control_points - 1);
}

}  // namespace

Encoder::Encoder(Device& device)
    : device_(device),
      dispatch_arguments_(
          device.create_buffer(sizeof(D3D12_DRAW_INDEXED_ARGUMENTS), gpu::BufferKind::storage)) {
    if (!device.capabilities().has_timestamps) return;
    const D3D12_QUERY_HEAP_DESC description{D3D12_QUERY_HEAP_TYPE_TIMESTAMP, max_timestamps};
    queries_ = create<ID3D12QueryHeap>("create a query heap", [&](const IID& id, void** made) {
        return device.get().CreateQueryHeap(&description, id, made);
    });
    ticks_ = device.create_buffer(max_timestamps * sizeof(UINT64), gpu::BufferKind::readback);
}

void Encoder::record_into(gpu::NativeCommands commands) {
    commands_ = static_cast<Commands*>(commands);
    pipeline_ = nullptr;
}

void Encoder::synchronise(std::span<const gpu::Use> uses) {
    Barriers barriers(*commands_);
    for (const gpu::Use& use : uses) barriers.add(use);
}

void Encoder::copy(const gpu::BufferCopy& copy) {
    commands_->CopyBufferRegion(native(*copy.to).get(), copy.to_bytes, native(*copy.from).get(),
                                copy.from_bytes, copy.size_bytes);
}

void Encoder::copy(gpu::Buffer& from, gpu::Texture& to, const gpu::TextureRegion& region) {
    const D3D12_TEXTURE_COPY_LOCATION source = place_in(from, to.description(), region);
    const D3D12_TEXTURE_COPY_LOCATION destination = place_in(to, region);
    commands_->CopyTextureRegion(&destination, region.first.x, region.first.y, 0, &source, nullptr);
}

void Encoder::copy(gpu::Texture& from, gpu::Buffer& to, const gpu::TextureRegion& region) {
    const D3D12_TEXTURE_COPY_LOCATION source = place_in(from, region);
    const D3D12_TEXTURE_COPY_LOCATION destination = place_in(to, from.description(), region);
    commands_->CopyTextureRegion(&destination, 0, 0, 0, &source, nullptr);
}

void Encoder::copy(gpu::Buffer& from, const gpu::HostTexture& to, const gpu::TextureRegion& region) {
    const D3D12_TEXTURE_COPY_LOCATION source = place_in(from, {.format = to.format}, region);
    const D3D12_TEXTURE_COPY_LOCATION destination{static_cast<ID3D12Resource*>(to.handle),
                                                  D3D12_TEXTURE_COPY_TYPE_SUBRESOURCE_INDEX};
    commands_->CopyTextureRegion(&destination, 0, 0, 0, &source, nullptr);
}

void Encoder::copy(gpu::Texture& from, gpu::Texture& to) {
    for (int layer = 0; layer < from.description().layer_count(); ++layer) {
        const D3D12_TEXTURE_COPY_LOCATION source = place_in(from, {.layer = layer});
        const D3D12_TEXTURE_COPY_LOCATION destination = place_in(to, {.layer = layer});
        commands_->CopyTextureRegion(&destination, 0, 0, 0, &source, nullptr);
    }
}

void Encoder::begin_pass(const gpu::PassTargets& targets) {
    targets_ = targets;
    const D3D12_CPU_DESCRIPTOR_HANDLE depth = target_view(*targets.depth);
    if (targets.clears) commands_->ClearDepthStencilView(depth, D3D12_CLEAR_FLAG_DEPTH, 0, 0, 0, nullptr);
    if (!targets.color) {
        commands_->OMSetRenderTargets(0, nullptr, FALSE, &depth);
        return;
    }
    const D3D12_CPU_DESCRIPTOR_HANDLE color = target_view(*targets.color);
    constexpr std::array<float, 4> zero{};
    if (targets.clears) commands_->ClearRenderTargetView(color, zero.data(), 0, nullptr);
    commands_->OMSetRenderTargets(1, &color, FALSE, &depth);
}

void Encoder::clear_depth(const gpu::Area& area, float depth) {
    const D3D12_RECT where = rectangle(area);
    commands_->ClearDepthStencilView(target_view(*targets_.depth), D3D12_CLEAR_FLAG_DEPTH, depth, 0, 1,
                                     &where);
}

void Encoder::end_pass() {
    commands_->OMSetRenderTargets(0, nullptr, FALSE, nullptr);
    if (!targets_.resolved) return;
    {
        Barriers barriers(*commands_);
        barriers.transition(native(*targets_.color), D3D12_RESOURCE_STATE_RESOLVE_SOURCE);
        barriers.transition(native(*targets_.resolved), D3D12_RESOURCE_STATE_RESOLVE_DEST);
    }
    commands_->ResolveSubresource(native(*targets_.resolved).get(), 0, native(*targets_.color).get(), 0,
                                  dxgi_format(targets_.color->description().format));
}

void Encoder::set_viewport(const gpu::Area& area) {
    const glm::vec2 size(area.size_px);
    const glm::vec2 corner(area.corner_px);
    const D3D12_VIEWPORT viewport{corner.x, corner.y, size.x, size.y, 0, 1};
    const D3D12_RECT scissor = rectangle(area);
    commands_->RSSetViewports(1, &viewport);
    commands_->RSSetScissorRects(1, &scissor);
}

void Encoder::bind(const gpu::Pipeline& pipeline, std::size_t set) {
    if (!pipeline_) {
        const std::array heaps{descriptors_.get(), &device_.sampler_heap()};
        commands_->SetDescriptorHeaps(heaps.size(), heaps.data());
    }
    const auto& own = static_cast<const Pipeline&>(pipeline);
    const bool is_compute = static_cast<bool>(own.description.compute);
    if (std::exchange(pipeline_, &own) != &own) {
        commands_->SetPipelineState(own.state());
        if (is_compute) {
            commands_->SetComputeRootSignature(own.root_signature());
        } else {
            commands_->SetGraphicsRootSignature(own.root_signature());
            commands_->IASetPrimitiveTopology(topology_of(own.description));
        }
    }
    for (UINT parameter = 0; parameter < own.tables.size(); ++parameter) {
        if (is_compute) {
            commands_->SetComputeRootDescriptorTable(parameter, descriptors_.table(set, parameter));
        } else {
            commands_->SetGraphicsRootDescriptorTable(parameter, descriptors_.table(set, parameter));
        }
    }
}

void Encoder::push(std::span<const std::byte> constants) {
    if (pipeline_->pushed_words == 0) return;
    const auto parameter = static_cast<UINT>(pipeline_->tables.size());
    const auto word_count = static_cast<UINT>(constants.size() / 4);
    if (pipeline_->description.compute) {
        commands_->SetComputeRoot32BitConstants(parameter, word_count, constants.data(), 0);
    } else {
        commands_->SetGraphicsRoot32BitConstants(parameter, word_count, constants.data(), 0);
    }
}

void Encoder::dispatch(const gpu::Indirect& arguments) {
    ID3D12CommandSignature* signature = device_.signature(D3D12_INDIRECT_ARGUMENT_TYPE_DISPATCH);
    PlacedResource& source = native(*arguments.buffer);
    if (source.state != D3D12_RESOURCE_STATE_UNORDERED_ACCESS) {
        commands_->ExecuteIndirect(signature, 1, source.get(), arguments.offset_bytes, nullptr, 0);
        return;
    }
    // No state lets a dispatch write the buffer that has its arguments, so those are copied out first.
    PlacedResource& copied = native(*dispatch_arguments_);
    const auto transition_both = [&](D3D12_RESOURCE_STATES of_source, D3D12_RESOURCE_STATES of_copy) {
        Barriers barriers(*commands_);
        barriers.transition(source, of_source);
        barriers.transition(copied, of_copy);
    };
    transition_both(D3D12_RESOURCE_STATE_COPY_SOURCE, D3D12_RESOURCE_STATE_COPY_DEST);
    commands_->CopyBufferRegion(copied.get(), 0, source.get(), arguments.offset_bytes,
                                sizeof(D3D12_DISPATCH_ARGUMENTS));
    transition_both(D3D12_RESOURCE_STATE_UNORDERED_ACCESS, D3D12_RESOURCE_STATE_INDIRECT_ARGUMENT);
    commands_->ExecuteIndirect(signature, 1, copied.get(), 0, nullptr, 0);
}

void Encoder::set_indices(gpu::Buffer& indices) {
    const D3D12_INDEX_BUFFER_VIEW view{native(indices).get()->GetGPUVirtualAddress(),
                                       static_cast<UINT>(indices.size_bytes()), DXGI_FORMAT_R16_UINT};
    commands_->IASetIndexBuffer(&view);
}

void Encoder::draw(const gpu::Draw& draw) {
    if (!draw.indices) {
        commands_->DrawInstanced(draw.vertex_count, draw.instance_count, 0, 0);
        return;
    }
    set_indices(*draw.indices);
    commands_->DrawIndexedInstanced(draw.vertex_count, draw.instance_count, draw.first_index, 0, 0);
}

void Encoder::draw(const gpu::Indirect& arguments) {
    if (arguments.indices) set_indices(*arguments.indices);
    commands_->ExecuteIndirect(device_.signature(arguments.indices ? D3D12_INDIRECT_ARGUMENT_TYPE_DRAW_INDEXED
                                                                   : D3D12_INDIRECT_ARGUMENT_TYPE_DRAW),
                               1, native(*arguments.buffer).get(), arguments.offset_bytes, nullptr, 0);
}

void Encoder::write_timestamp(int index) {
    if (queries_) commands_->EndQuery(queries_.get(), D3D12_QUERY_TYPE_TIMESTAMP, index);
}

int Encoder::finish_timestamps(int count, bool is_in_hosts_pass) {
    // A render pass allows no reading back of timestamps, and any host may have begun one.
    if (!queries_ || is_in_hosts_pass) return resolved_count_;
    commands_->ResolveQueryData(queries_.get(), D3D12_QUERY_TYPE_TIMESTAMP, resolved_count_,
                                count - resolved_count_, native(*ticks_).get(),
                                resolved_count_ * sizeof(UINT64));
    return resolved_count_ = count;
}

bool Encoder::read_intervals(std::span<double> intervals_ms) {
    std::array<std::uint64_t, max_timestamps> ticks{};
    std::memcpy(ticks.data(), ticks_->bytes(), sizeof ticks);
    for (std::size_t index = 0; index < intervals_ms.size(); ++index)
        intervals_ms[index] = static_cast<double>(ticks[index + 1] - ticks[index]) * device_.ms_per_tick();
    return true;
}

}  // namespace talus::d3d12
