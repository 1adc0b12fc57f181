#include "gpu/d3d12/barriers.hpp"

#include <utility>

namespace talus::d3d12 {
namespace {

constexpr UINT sampled =
    UINT{D3D12_RESOURCE_STATE_NON_PIXEL_SHADER_RESOURCE} | UINT{D3D12_RESOURCE_STATE_PIXEL_SHADER_RESOURCE};

/// A state that writes allows nothing else. `Encoder::dispatch` sees to arguments that are also written.
UINT state_for(gpu::Access access, bool is_constants) {
    const auto has = [&](gpu::Access kinds) { return (access & kinds) != 0; };
    if (has(gpu::access::compute_write)) return D3D12_RESOURCE_STATE_UNORDERED_ACCESS;
    if (has(gpu::access::copy_write)) return D3D12_RESOURCE_STATE_COPY_DEST;
    if (has(gpu::access::color_target)) return D3D12_RESOURCE_STATE_RENDER_TARGET;
    if (has(gpu::access::depth_target)) return D3D12_RESOURCE_STATE_DEPTH_WRITE;
    if (is_constants) return D3D12_RESOURCE_STATE_VERTEX_AND_CONSTANT_BUFFER;
    return (has(gpu::access::shader_read) ? sampled : 0) |
           (has(gpu::access::copy_read) ? UINT{D3D12_RESOURCE_STATE_COPY_SOURCE} : 0) |
           (has(gpu::access::arguments) ? UINT{D3D12_RESOURCE_STATE_INDIRECT_ARGUMENT} : 0) |
           (has(gpu::access::indices) ? UINT{D3D12_RESOURCE_STATE_INDEX_BUFFER} : 0);
}

}  // namespace

void Barriers::add(const gpu::Use& use) {
    const auto* buffer = use.resource->as_texture() ? nullptr : static_cast<const Buffer*>(use.resource);
    // What the CPU sees stays in one state.
    if (buffer && (buffer->kind() == gpu::BufferKind::upload || buffer->kind() == gpu::BufferKind::readback))
        return;
    PlacedResource& resource = native(*use.resource);
    const UINT now = resource.state;
    UINT wanted = state_for(use.access, buffer != nullptr && buffer->kind() == gpu::BufferKind::constants);
    constexpr UINT any_read = D3D12_RESOURCE_STATE_GENERIC_READ;
    if (buffer && ((now | wanted) & ~any_read) == 0) wanted |= now;
    if (wanted == now && now == D3D12_RESOURCE_STATE_UNORDERED_ACCESS) {
        D3D12_RESOURCE_BARRIER& barrier = next();
        barrier.Type = D3D12_RESOURCE_BARRIER_TYPE_UAV;
        barrier.UAV = {resource.get()};
        return;
    }
    if (wanted == now && now == D3D12_RESOURCE_STATE_COPY_DEST) {
        // Only a change of state orders one copy before another.
        transition(resource, D3D12_RESOURCE_STATE_COMMON);
        flush();
    }
    // NOLINTNEXTLINE(clang-analyzer-optin.core.EnumCastOutOfRange): the states are flags, which combine.
    transition(resource, static_cast<D3D12_RESOURCE_STATES>(wanted));
}

void Barriers::transition(PlacedResource& resource, D3D12_RESOURCE_STATES to) {
    if (resource.state != to)
        next().Transition = {resource.get(), D3D12_RESOURCE_BARRIER_ALL_SUBRESOURCES,
                             std::exchange(resource.state, to), to};
}

D3D12_RESOURCE_BARRIER& Barriers::next() {
    if (barriers_.size() == barriers_.capacity()) flush();
    return barriers_.emplace_back();
}

void Barriers::flush() {
    if (!barriers_.empty()) commands_.ResourceBarrier(static_cast<UINT>(barriers_.size()), barriers_.data());
    barriers_.clear();
}

}  // namespace talus::d3d12
