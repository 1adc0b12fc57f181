#include "gpu/d3d12/system.hpp"

#include <algorithm>
#include <future>

#include <vkd3d.h>

#include "core/failure.hpp"

namespace talus::d3d12 {
namespace {

/// An event is a promise, which whoever signals it frees.
HRESULT signal_event(HANDLE event) {
    std::unique_ptr<std::promise<void>>(static_cast<std::promise<void>*>(event))->set_value();
    return S_OK;
}

Adapter adapter_of(VkPhysicalDevice device) {
    VkPhysicalDeviceProperties properties;
    vkGetPhysicalDeviceProperties(device, &properties);
    const bool is_software = properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU;
    return {{fmt::format("{}, through vkd3d", std::data(properties.deviceName)), is_software},
            (is_software ? 0 : 1) + (properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU ? 1 : 0)};
}

}  // namespace

Com<ID3DBlob> serialise(const D3D12_ROOT_SIGNATURE_DESC& description) {
    ID3DBlob* blob = nullptr;
    check(vkd3d_serialize_root_signature(&description, D3D_ROOT_SIGNATURE_VERSION_1_0, &blob, nullptr),
          "write a root signature");
    return Com<ID3DBlob>(blob);
}

OpenDevice open_device(const std::string& choice) {
    const vkd3d_instance_create_info instance_info{.type = VKD3D_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                                   .pfn_signal_event = signal_event,
                                                   .wchar_size = sizeof(WCHAR),
                                                   .pfn_vkGetInstanceProcAddr = vkGetInstanceProcAddr};
    vkd3d_instance* made_instance = nullptr;
    if (FAILED(vkd3d_create_instance(&instance_info, &made_instance)))
        fail("vkd3d finds no Vulkan driver to run Direct3D 12 on; install one, such as mesa-vulkan-drivers");
    const std::unique_ptr<vkd3d_instance, decltype(&vkd3d_instance_decref)> instance(made_instance,
                                                                                     vkd3d_instance_decref);

    std::uint32_t count = 0;
    vkEnumeratePhysicalDevices(vkd3d_instance_get_vk_instance(made_instance), &count, nullptr);
    std::vector<VkPhysicalDevice> devices(count);
    vkEnumeratePhysicalDevices(vkd3d_instance_get_vk_instance(made_instance), &count, devices.data());
    std::vector<Adapter> adapters(count);
    std::ranges::transform(std::span(devices).first(count), adapters.begin(), adapter_of);

    const std::size_t chosen = choose_adapter(adapters, choice);
    const vkd3d_device_create_info device_info{.type = VKD3D_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                               .minimum_feature_level = D3D_FEATURE_LEVEL_11_0,
                                               .instance = made_instance,
                                               .vk_physical_device = devices[chosen]};
    return {adapters[chosen].info, create<ID3D12Device>("create a device", [&](const IID& id, void** made) {
                return vkd3d_create_device(&device_info, id, made);
            })};
}

void wait_for(ID3D12CommandQueue& queue, ID3D12Fence& fence, std::uint64_t value) {
    auto event = std::make_unique<std::promise<void>>();
    const std::future<void> done = event->get_future();
    check(fence.SetEventOnCompletion(value, event.get()), "wait for a frame");
    std::ignore = event.release();
    // Once its Vulkan device is lost, vkd3d neither signals a fence nor says why.
    while (done.wait_for(std::chrono::seconds(1)) == std::future_status::timeout) {
        const VkResult result = vkQueueWaitIdle(vkd3d_acquire_vk_queue(&queue));
        vkd3d_release_vk_queue(&queue);
        if (result != VK_SUCCESS) check(device_removed, "wait for a frame");
    }
}

}  // namespace talus::d3d12
