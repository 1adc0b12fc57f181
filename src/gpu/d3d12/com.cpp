#include "gpu/d3d12/com.hpp"

#include "core/failure.hpp"

namespace talus::d3d12 {

void check(HRESULT result, const char* attempt) {
    if (SUCCEEDED(result)) return;
    const auto code = static_cast<std::uint32_t>(result);
    if (result == E_OUTOFMEMORY)
        fail_as(ErrorKind::out_of_memory,
                "Direct3D 12 cannot {}: out of memory; use a smaller picture or a lower memory limit",
                attempt);
    // DXGI's codes for a device that hung or was reset, and for a fault in its driver.
    if (result == device_removed || code == 0x887a0006 || code == 0x887a0007 || code == 0x887a0020)
        fail_as(ErrorKind::device_lost,
                "Direct3D 12 cannot {}: the device was lost; start again, or update its driver", attempt);
    fail("Direct3D 12 cannot {}: HRESULT {:#010x}; try another device, or update the driver", attempt, code);
}

}  // namespace talus::d3d12
