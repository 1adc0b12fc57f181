#pragma once

// What the commands find out, and its form as JSON. Scripts rely on the keys.

#include <string>
#include <vector>

#include "inputs.hpp"
#include "talus/check.hpp"
#include "talus/viewpoints.hpp"
#include "talus/vulkan/devices.hpp"

namespace talus::tool {

struct CheckedView {
    NamedViewpoint view;
    Verdict verdict;
    FrameStatistics statistics;
};

struct Spread {
    std::string name;
    double median = 0;
    double p99 = 0;
};

struct BenchReport {
    std::string device;
    Path path = Path::automatic;
    std::string motion;  ///< "still", "path" or "flight".
    glm::ivec2 size_px{0, 0};
    double pixel_error = 0;
    int frame_count = 0;
    bool bound_met = true;  ///< In every frame.
    std::uint64_t gpu_bytes = 0;
    std::vector<Spread> totals;
    std::vector<Spread> passes;
};

const char* name_of(Fault fault);

std::string info_json(const WorldInfo& info);
std::string frame_json(const std::string& device, std::size_t frame, const TimedView& view,
                       const FrameStatistics& statistics);
std::string check_json(const std::string& device, double pixel_error, const std::vector<CheckedView>& views);
std::string bench_json(const BenchReport& report);
std::string doctor_json(const std::vector<vulkan::DeviceInfo>& devices);

}  // namespace talus::tool
