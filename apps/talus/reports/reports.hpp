#pragma once

// What the commands find out, and its form as JSON. Scripts rely on the keys.

#include <array>
#include <string>
#include <utility>
#include <vector>

#include "inputs/inputs.hpp"
#include "inputs/views.hpp"
#include "talus/check.hpp"
#include "talus/lonlat.hpp"
#include "talus/viewpoints.hpp"
#include "talus/vulkan/devices.hpp"

namespace talus::tool {

struct NamedPlace {
    std::string name;
    LonLat lonlat;
};

struct PlaceReport {
    Georeference georeference;
    std::string crs_name;
    std::vector<NamedPlace> places;  ///< None without GDAL, or a coordinate system on Earth.
    double curve_drop_m = 0;         ///< Of the corners, under the level plane through the centre.
};

struct CheckedView {
    NamedViewpoint view;
    ErrorReport errors;
    FrameStatistics statistics;
};

/// By their keys in JSON, in the order that they run.
inline constexpr auto timed_passes =
    std::to_array<std::pair<const char*, double PassTimes::*>>({{"upload_ms", &PassTimes::upload_ms},
                                                                {"select_ms", &PassTimes::select_ms},
                                                                {"occlusion_ms", &PassTimes::occlusion_ms},
                                                                {"budget_ms", &PassTimes::budget_ms},
                                                                {"depth_ms", &PassTimes::depth_ms},
                                                                {"light_ms", &PassTimes::light_ms},
                                                                {"water_ms", &PassTimes::water_ms},
                                                                {"models_ms", &PassTimes::models_ms},
                                                                {"shade_ms", &PassTimes::shade_ms},
                                                                {"composite_ms", &PassTimes::composite_ms}});

struct Spread {
    std::string name;
    double median = 0;
    double p99 = 0;
    double mean = 0;
};

struct BenchReport {
    std::string device;
    Path path = Path::automatic;
    std::string rule;
    bool morph = false;
    std::string motion;  ///< "still", "path" or "flight".
    glm::ivec2 size_px{0, 0};
    double pixel_error = 0;
    int frame_count = 0;
    bool bound_met = true;         ///< In every frame.
    double selected_error_px = 0;  ///< The greatest of any frame.
    double detail_scale = 1;       ///< The least.
    double model_detail_scale = 1;
    std::uint64_t gpu_bytes = 0;
    double setup_ms = 0;
    std::vector<Spread> totals;
    std::vector<Spread> passes;
};

struct ComparedRule {
    Lod lod = Lod::error;
    Path path = Path::automatic;
    bool morph = false;
    std::string obstacle;  ///< Why it cannot run; empty if it did.
    FrameStatistics statistics;
    ErrorReport errors;
    double gpu_ms = 0;  ///< The median.
};

struct Comparison {
    std::string device;
    LookAt view;
    double pixel_error = 0;
    int frame_count = 0;
    std::vector<ComparedRule> rules;
};

const char* name_of(Fault fault);
/// The pixels over the error, as a share of those drawn.
double failed_share(const ErrorReport& errors);
/// A check passes only if some view had ground to measure.
bool has_checked_ground(const std::vector<CheckedView>& views);
/// The flags that show a view again.
std::string flags_of(const LookAt& view);
/// To end a frame's line: what it had to give up to fit, if anything.
std::string shortfall_of(const FrameStatistics& statistics);

/// What a `.talus` file says of itself.
struct FileReport {
    int format_version = 0;
    Provenance provenance;
};

std::string info_json(const WorldInfo& info, const AppearanceInfo& appearance,
                      const std::optional<FileReport>& file, const std::optional<PlaceReport>& place);
std::string info_json(const ModelInfo& info);
std::string frame_json(const std::string& device, const char* rule, std::size_t frame, const TimedView& view,
                       const FrameStatistics& statistics);
std::string check_json(const std::string& device, double pixel_error, const std::vector<CheckedView>& views);
std::string bench_json(const BenchReport& report);
std::string comparison_json(const Comparison& comparison);
std::string doctor_json(const std::vector<vulkan::DeviceInfo>& devices);

}  // namespace talus::tool
