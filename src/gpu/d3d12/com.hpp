#pragma once

#include <memory>

#include "talus/d3d12/api.hpp"

namespace talus::d3d12 {

using Commands = ID3D12GraphicsCommandList;

struct Release {
    void operator()(IUnknown* object) const { object->Release(); }
};

/// One reference to a COM object.
template <class Interface>
using Com = std::unique_ptr<Interface, Release>;

template <class Interface>
Com<Interface> another_reference(Interface& object) {
    object.AddRef();
    return Com<Interface>(&object);
}

/// It needs no INITGUID, so a host is free to define that.
template <class Interface>
const IID& id_of() {
#ifdef _WIN32
    return __uuidof(Interface);
#else
    return __vkd3d_uuidof<Interface>();
#endif
}

/// DXGI_ERROR_DEVICE_REMOVED, which vkd3d does not define.
inline constexpr auto device_removed = static_cast<HRESULT>(0x887a0005);

/// Fails unless `result` is a success. `attempt` ends "Direct3D 12 cannot".
void check(HRESULT result, const char* attempt);

/// `make` takes an interface's id, and where to put the object.
template <class Interface>
Com<Interface> create(const char* attempt, const auto& make) {
    void* made = nullptr;
    check(make(id_of<Interface>(), &made), attempt);
    return Com<Interface>(static_cast<Interface*>(made));
}

// Only MSVC's declarations return structs by value.
#ifdef _MSC_VER
#define TALUS_RETURNED(Struct, object, method, ...) ((object).method(__VA_ARGS__))
#else
#define TALUS_RETURNED(Struct, object, method, ...)            \
    [&] {                                                      \
        Struct returned;                                       \
        (object).method(&returned __VA_OPT__(, ) __VA_ARGS__); \
        return returned;                                       \
    }()
#endif

inline D3D12_CPU_DESCRIPTOR_HANDLE cpu_start(ID3D12DescriptorHeap& heap) {
    return TALUS_RETURNED(D3D12_CPU_DESCRIPTOR_HANDLE, heap, GetCPUDescriptorHandleForHeapStart);
}

inline D3D12_GPU_DESCRIPTOR_HANDLE gpu_start(ID3D12DescriptorHeap& heap) {
    return TALUS_RETURNED(D3D12_GPU_DESCRIPTOR_HANDLE, heap, GetGPUDescriptorHandleForHeapStart);
}

inline D3D12_RESOURCE_DESC description_of(ID3D12Resource& resource) {
    return TALUS_RETURNED(D3D12_RESOURCE_DESC, resource, GetDesc);
}

inline D3D12_RESOURCE_ALLOCATION_INFO allocation_info(ID3D12Device& device,
                                                      const D3D12_RESOURCE_DESC& resource) {
    return TALUS_RETURNED(D3D12_RESOURCE_ALLOCATION_INFO, device, GetResourceAllocationInfo, 0, 1, &resource);
}

#undef TALUS_RETURNED

}  // namespace talus::d3d12
