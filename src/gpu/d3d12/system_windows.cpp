#include "gpu/d3d12/system.hpp"

#include <filesystem>

#include <dxgi1_2.h>

namespace talus::d3d12 {

Com<ID3DBlob> serialise(const D3D12_ROOT_SIGNATURE_DESC& description) {
    ID3DBlob* blob = nullptr;
    check(D3D12SerializeRootSignature(&description, D3D_ROOT_SIGNATURE_VERSION_1_0, &blob, nullptr),
          "write a root signature");
    return Com<ID3DBlob>(blob);
}

OpenDevice open_device(const std::string& choice) {
    const Com<IDXGIFactory1> factory = create<IDXGIFactory1>("list the adapters", CreateDXGIFactory1);
    std::vector<Com<IDXGIAdapter1>> handles;
    std::vector<Adapter> adapters;
    for (IDXGIAdapter1* next = nullptr;
         SUCCEEDED(factory->EnumAdapters1(static_cast<UINT>(handles.size()), &next));) {
        handles.push_back(Com<IDXGIAdapter1>(next));
        DXGI_ADAPTER_DESC1 description{};
        check(next->GetDesc1(&description), "describe an adapter");
        const std::u8string name = std::filesystem::path(description.Description).u8string();
        const bool is_software = (description.Flags & DXGI_ADAPTER_FLAG_SOFTWARE) != 0;
        const bool is_able =
            SUCCEEDED(D3D12CreateDevice(next, D3D_FEATURE_LEVEL_11_0, id_of<ID3D12Device>(), nullptr));
        const int rank = is_software ? 1 : 2 + static_cast<int>(description.DedicatedVideoMemory >> 20);
        adapters.push_back({{{name.begin(), name.end()}, is_software}, is_able ? rank : 0});
    }
    const std::size_t chosen = choose_adapter(adapters, choice);
    return {adapters[chosen].info, create<ID3D12Device>("create a device", [&](const IID& id, void** made) {
                return D3D12CreateDevice(handles[chosen].get(), D3D_FEATURE_LEVEL_11_0, id, made);
            })};
}

void wait_for(ID3D12CommandQueue& /*queue*/, ID3D12Fence& fence, std::uint64_t value) {
    // With no event, the call itself waits. A device that is removed sets all of its fences to the greatest
    // value.
    check(fence.SetEventOnCompletion(value, nullptr), "wait for a frame");
    if (fence.GetCompletedValue() == UINT64_MAX) check(device_removed, "wait for a frame");
}

}  // namespace talus::d3d12
