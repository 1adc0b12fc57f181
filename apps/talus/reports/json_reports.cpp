#include <algorithm>

#include "errors.hpp"
#include "reports/json_text.hpp"
#include "reports/reports.hpp"

namespace talus::tool {
namespace {

Json camera_json(const LookAt& view) {
    const Camera camera = take<UsageError>(make_camera(view));
    return {{"eye", array_of(view.eye_m)}, {"look", array_of(view.target_m)}, {"up", array_of(view.up)},
            {"fov", fov_degrees_of(view)}, {"size", array_of(view.size_px)},  {"fx", camera.focal_px.x},
            {"fy", camera.focal_px.y},     {"cx", camera.centre_px.x},        {"cy", camera.centre_px.y}};
}

/// JSON has no infinity.
double finite_error_px(const ErrorReport& errors) {
    return std::min(errors.worst.error_px, 1e30);
}

void add_spreads(Json& json, const std::vector<Spread>& spreads) {
    for (const Spread& spread : spreads)
        json[spread.name] = {{"median", spread.median}, {"p99", spread.p99}, {"mean", spread.mean}};
}

}  // namespace

std::string frame_json(const std::string& device, const char* rule, std::size_t frame, const TimedView& view,
                       const FrameStatistics& statistics) {
    Json passes;
    for (const auto& [name, time_ms] : timed_passes) passes[name] = statistics.passes.*time_ms;
    return text_of({{"device", device},
                    {"path", name_of(statistics.path)},
                    {"lod", rule},
                    {"triangles", statistics.triangles},
                    {"hidden_triangles", statistics.hidden_triangles},
                    {"water_triangles", statistics.water_triangles},
                    {"model_triangles", statistics.model_triangles},
                    {"draw_calls", statistics.draw_calls},
                    {"gpu_ms", statistics.gpu_ms},
                    {"cpu_ms", statistics.cpu_ms},
                    {"gpu_bytes", statistics.gpu_bytes},
                    {"bound_met", statistics.bound_met},
                    {"selected_error", statistics.selected_error_px},
                    {"detail_scale", statistics.detail_scale},
                    {"model_detail_scale", statistics.model_detail_scale},
                    {"tiles", statistics.tiles},
                    {"uploaded_tiles", statistics.uploaded_tiles},
                    {"passes", passes},
                    {"frame", frame},
                    {"time", view.time_s},
                    {"camera", camera_json(view.look_at)}});
}

std::string check_json(const std::string& device, double pixel_error, const std::vector<CheckedView>& views) {
    Json list = Json::array();
    double worst_px = 0;
    bool passed = has_checked_ground(views);
    for (const auto& [view, errors, statistics] : views) {
        worst_px = std::max(worst_px, finite_error_px(errors));
        passed = passed && errors.failed_pixels == 0;
        list.push_back({{"name", view.name},
                        {"camera", camera_json(view.look_at)},
                        {"worst_error", finite_error_px(errors)},
                        {"fault", name_of(errors.worst.fault)},
                        {"pixel", array_of(errors.worst.pixel)},
                        {"position", array_of(errors.worst.position_m)},
                        {"drawn_pixels", errors.drawn_pixels},
                        {"checked_pixels", errors.checked_pixels},
                        {"failed_pixels", errors.failed_pixels},
                        {"failed_share", failed_share(errors)},
                        {"exempt_pixels", errors.exempt_pixels},
                        {"path", name_of(statistics.path)},
                        {"triangles", statistics.triangles},
                        {"bound_met", statistics.bound_met},
                        {"selected_error", statistics.selected_error_px},
                        {"detail_scale", statistics.detail_scale}});
    }
    return text_of({{"passed", passed},
                    {"error", pixel_error},
                    {"worst_error", worst_px},
                    {"device", device},
                    {"lod", device.empty() ? Json() : Json(name_of(views.front().statistics.lod))},
                    {"views", list}});
}

std::string bench_json(const BenchReport& report) {
    Json json{{"device", report.device},
              {"path", name_of(report.path)},
              {"lod", report.rule},
              {"morph", report.morph},
              {"motion", report.motion},
              {"size", array_of(report.size_px)},
              {"error", report.pixel_error},
              {"frames", report.frame_count},
              {"bound_met", report.bound_met},
              {"selected_error", report.selected_error_px},
              {"detail_scale", report.detail_scale},
              {"model_detail_scale", report.model_detail_scale},
              {"gpu_bytes", report.gpu_bytes},
              {"setup_ms", report.setup_ms}};
    add_spreads(json, report.totals);
    add_spreads(json["passes"], report.passes);
    return text_of(json);
}

std::string comparison_json(const Comparison& comparison) {
    Json list = Json::array();
    for (const ComparedRule& rule : comparison.rules) {
        Json& row =
            list.emplace_back(Json{{"lod", name_of(rule.lod)},
                                   {"path", name_of(rule.path)},
                                   {"morph", rule.morph},
                                   {"obstacle", rule.obstacle.empty() ? Json() : Json(rule.obstacle)}});
        if (!rule.obstacle.empty()) continue;
        row.update({{"triangles", rule.statistics.triangles},
                    {"gpu_ms", rule.gpu_ms},
                    {"worst_error", finite_error_px(rule.errors)},
                    {"failed_share", failed_share(rule.errors)},
                    {"bound_met", rule.statistics.bound_met},
                    {"selected_error", rule.statistics.selected_error_px},
                    {"detail_scale", rule.statistics.detail_scale}});
    }
    return text_of({{"device", comparison.device},
                    {"camera", camera_json(comparison.view)},
                    {"error", comparison.pixel_error},
                    {"frames", comparison.frame_count},
                    {"rules", list}});
}

std::string doctor_json(const std::vector<vulkan::DeviceInfo>& devices) {
    Json list = Json::array();
    for (const vulkan::DeviceInfo& device : devices) {
        const bool usable = device.obstacle.empty();
        list.push_back({{"index", device.index},
                        {"name", device.name},
                        {"kind", device.kind},
                        {"driver", device.driver},
                        {"vulkan", device.vulkan_version},
                        {"memory_bytes", device.memory_bytes},
                        {"features",
                         {{"tessellation", device.features.tessellation_shader},
                          {"dynamic_rendering", device.features.dynamic_rendering},
                          {"synchronization2", device.features.synchronization2},
                          {"wireframe", device.features.fill_mode_non_solid},
                          {"timestamps", device.timestamps}}},
                        {"default", device.is_default},
                        {"path", usable ? Json(name_of(device.deferred_path.path)) : Json()},
                        {"path_grounds", usable ? Json(device.deferred_path.grounds) : Json()},
                        {"forward_path", usable ? Json(name_of(device.forward_path.path)) : Json()},
                        {"quality", usable ? Json(name_of(device.quality)) : Json()},
                        {"obstacle", usable ? Json() : Json(device.obstacle)}});
    }
    return text_of({{"devices", list}});
}

}  // namespace talus::tool
