#include <algorithm>

#include "commands/commands.hpp"
#include "errors.hpp"
#include "reports/reports.hpp"
#include "terminal/console.hpp"

namespace talus::tool {
namespace {

const char* yes_or_no(bool value) {
    return value ? "yes" : "no";
}

void print_device(const vulkan::DeviceInfo& device) {
    const vulkan::Features& features = device.features;
    print_line("{}: {}{}", device.index, device.name, device.is_default ? " (default)" : "");
    print_line("   kind      {}, {} MB", device.kind, device.memory_bytes >> 20);
    print_line("   driver    {}, Vulkan {}", device.driver, device.vulkan_version);
    print_line(
        "   features  tessellation {}, wireframe {}, dynamic rendering {}, synchronization2 {}, "
        "timestamps {}",
        yes_or_no(features.tessellation_shader), yes_or_no(features.fill_mode_non_solid),
        yes_or_no(features.dynamic_rendering), yes_or_no(features.synchronization2),
        yes_or_no(device.timestamps));
    if (!device.obstacle.empty()) {
        print_result("   path      none: " + device.obstacle);
        return;
    }
    print_line("   path      {}: {}", name_of(device.deferred_path.path), device.deferred_path.grounds);
    print_line("   with MSAA {}: {}", name_of(device.forward_path.path), device.forward_path.grounds);
    print_line("   tier      {0}: recommended for a smooth flight, with --quality {0}",
               name_of(device.quality));
}

}  // namespace

void run_doctor(const Options& options) {
    const std::vector<vulkan::DeviceInfo> devices = take(vulkan::list_devices());
    if (options.json) {
        print_result(doctor_json(devices));
    } else {
        std::ranges::for_each(devices, print_device);
    }
    if (std::ranges::none_of(devices,
                             [](const vulkan::DeviceInfo& device) { return device.obstacle.empty(); }))
        throw std::runtime_error("no device here can draw; update a driver, or install mesa-vulkan-drivers");
}

}  // namespace talus::tool
