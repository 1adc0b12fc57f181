#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>

#include "talus/d3d12/api.hpp"

namespace talus::d3d12 {

struct HostDevice {
    /// Of feature level 11_0 or later. What Talus makes with it holds a reference to it.
    ID3D12Device* device = nullptr;
    /// From the queue's `GetTimestampFrequency`. With 0, passes are not timed.
    std::uint64_t timestamp_ticks_per_s = 0;
    /// For WARP and its like: `Tuning::automatic` means `cpu`, and layers get no anisotropic filter.
    bool is_software = false;
    /// What `Renderer::pipeline_cache` gave in an earlier run. It is read only while a renderer is created.
    /// Bytes that are damaged, or of another adapter or driver, are ignored.
    std::span<const std::byte> pipeline_cache;
};

struct DeviceInfo {
    std::string name;
    bool is_software = false;
};

}  // namespace talus::d3d12
