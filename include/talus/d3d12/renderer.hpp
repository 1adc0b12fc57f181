#pragma once

// Drawing inside a Direct3D 12 host's frame. talus/renderer.hpp has each contract.

#include "talus/d3d12/host_device.hpp"
#include "talus/renderer.hpp"

namespace talus::d3d12 {

/// The types that Talus's templates take from Direct3D 12.
struct Api {
    using HostDevice = d3d12::HostDevice;
    using DeviceInfo = d3d12::DeviceInfo;
    using Commands = ID3D12GraphicsCommandList*;  ///< A direct one.
    using Format = DXGI_FORMAT;
    using SampleCount = int;
    using RenderPass = std::nullptr_t;
    using DepthArray = ID3D12Resource*;
    using StorageImage = ID3D12Resource*;  ///< A 2D one that allows unordered access.
    using DepthBuffer = ID3D12Resource*;
    enum class Layout : std::uint8_t {};
    using Image = ID3D12Resource*;

    static constexpr Format usual_color_format = DXGI_FORMAT_R8G8B8A8_UNORM_SRGB;
    static constexpr Format usual_depth_format = DXGI_FORMAT_D32_FLOAT;
    static constexpr Layout readable_layout{};
};

using RendererSettings = BasicRendererSettings<Api>;
using Renderer = RendererOn<Api>;
using View = ViewOn<Api>;
using HostShadows = HostShadowsOn<Api>;
using CasterPass = CasterPassOn<Api>;
using Targets = TargetsOn<Api>;
using ViewImages = ViewImagesOn<Api>;

/// Says whether these settings could work on any Direct3D 12 device.
[[nodiscard]] Result<> validate(const RendererSettings& settings);

}  // namespace talus::d3d12
