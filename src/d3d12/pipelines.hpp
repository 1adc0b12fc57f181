#pragma once

#include <array>

#include "d3d12/pipeline_library.hpp"
#include "frame/steps.hpp"

namespace talus::d3d12 {

struct Technique : FrameTechnique {
    DXGI_FORMAT color_format{};
    DXGI_FORMAT depth_format{};
    int samples = 1;

    bool operator==(const Technique&) const = default;
};

/// What draws the ground's lists.
struct MeshPipelines {
    ID3D12PipelineState* ordinary = nullptr;
    ID3D12PipelineState* sheer = nullptr;  ///< For the slow-path list, if there is one.
};

/// The library's pipelines for one technique and one view. Those that it does not use are null.
struct Pipelines {
    Technique technique;
    Show show = Show::shaded;
    std::array<ID3D12PipelineState*, kernel_count> kernels{};
    MeshPipelines depth;
    ID3D12PipelineState* shade = nullptr;
    /// In the host's pass.
    ID3D12PipelineState* composite = nullptr;
    MeshPipelines overlay;
};

Pipelines find_pipelines(PipelineLibrary& library, const Technique& technique, Show show);

}  // namespace talus::d3d12
