#pragma once

// What differs between Windows and vkd3d.

#include <string>
#include <vector>

#include "gpu/d3d12/com.hpp"
#include "talus/d3d12/host_device.hpp"

namespace talus::d3d12 {

Com<ID3DBlob> serialise(const D3D12_ROOT_SIGNATURE_DESC& description);

struct Adapter {
    DeviceInfo info;
    int rank;  ///< The most capable has the greatest.
};

struct OpenDevice {
    DeviceInfo info;
    Com<ID3D12Device> device;
};

/// As `OffscreenSettings::device`.
OpenDevice open_device(const std::string& choice);
/// The index of the one that is meant. Fails if there is none.
std::size_t choose_adapter(const std::vector<Adapter>& adapters, const std::string& choice);

/// For a queue of a device from `open_device`.
void wait_for(ID3D12CommandQueue& queue, ID3D12Fence& fence, std::uint64_t value);

}  // namespace talus::d3d12
