#pragma once

#include "gpu/d3d12/device.hpp"

namespace talus::d3d12 {

/// The descriptor tables of one frame in flight, in a heap that only grows.
class DescriptorHeap {
public:
    void write(Device& device, std::span<const gpu::BindingSet> sets, std::span<const gpu::Binding> bindings);
    void rewrite(Device& device, const Pipeline& pipeline, gpu::SlotInSet place,
                 const gpu::Binding& binding) const;

    ID3D12DescriptorHeap* get() const { return heap_.get(); }
    /// For one of the root parameters of a set's pipeline.
    D3D12_GPU_DESCRIPTOR_HANDLE table(std::size_t set, std::size_t parameter) const {
        return tables_[first_tables_[set] + parameter];
    }

private:
    Com<ID3D12DescriptorHeap> heap_;
    std::size_t capacity_ = 0;
    std::shared_ptr<gpu::Buffer> specialisations_;  // One for each set.
    std::vector<D3D12_GPU_DESCRIPTOR_HANDLE> tables_;
    std::vector<std::size_t> first_tables_;
    std::vector<std::size_t> first_views_;
};

}  // namespace talus::d3d12
