#pragma once

#include <optional>

#include "gpu/d3d12/com.hpp"
#include "gpu/d3d12/dxbc_reflection.hpp"
#include "gpu/pipeline_cache.hpp"

namespace talus::d3d12 {

/// Its root signature has just what its shaders name: for each stage a table of views and one for each
/// sampler, and then the pushed constants.
class Pipeline final : public gpu::Pipeline {
public:
    struct Descriptor {
        std::optional<std::size_t> slot;  ///< None for the constant buffer of its specialisation.
        std::uint32_t stride_bytes;
    };
    /// A root parameter.
    struct Table {
        bool is_sampler;
        std::size_t first;  ///< Among `views`, or a sampler's slot.
    };

    /// The device and the cache must last until it is compiled.
    Pipeline(ID3D12Device& device, const gpu::CachedBlobs& cache, const gpu::PipelineDescription& wanted);
    /// Another variant of `first`, which does the compiling for both and must be kept as long.
    explicit Pipeline(const Pipeline* first);

    /// Whether that differs only in what Direct3D leaves to a constant buffer and to a view.
    bool has_variant(gpu::PipelineDescription wanted) const;
    void compile() override;

    ID3D12PipelineState* state() const { return first_->state_.get(); }
    ID3D12RootSignature* root_signature() const { return first_->root_signature_.get(); }

    std::vector<Descriptor> views;
    std::vector<Table> tables;
    UINT pushed_words = 0;  ///< Their root parameter follows the tables.
    std::uint64_t cache_key = 0;

private:
    std::size_t slot_for(const gpu::Slot& slot);
    void make_root_signature(ID3D12Device& device, const gpu::PipelineDescription& wanted);

    ID3D12Device& device_;
    const gpu::CachedBlobs& cache_;
    const Pipeline* first_ = this;
    Com<ID3D12RootSignature> root_signature_;
    Com<ID3D12PipelineState> state_;
};

}  // namespace talus::d3d12
