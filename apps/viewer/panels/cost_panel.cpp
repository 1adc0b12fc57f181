#include "viewer/panels/cost_panel.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <ranges>

#include <fmt/core.h>

#include "viewer/panels/widgets.hpp"

namespace talus::viewer {
namespace {

constexpr int graph_frames = 90;

struct GraphedPass {
    const char* name;
    double PassTimes::* ms;
    ImU32 color;
    bool is_always_run = true;
};

/// From the bottom of the graph, in Okabe and Ito's colours and three more, which the colour-blind can tell
/// apart.
constexpr std::array graphed_passes{
    GraphedPass{"upload", &PassTimes::upload_ms, IM_COL32(204, 121, 167, 255)},
    GraphedPass{"select", &PassTimes::select_ms, IM_COL32(240, 228, 66, 255)},
    GraphedPass{"occlusion", &PassTimes::occlusion_ms, IM_COL32(0, 158, 115, 255)},
    GraphedPass{"budget", &PassTimes::budget_ms, IM_COL32(0, 114, 178, 255)},
    GraphedPass{"depth", &PassTimes::depth_ms, IM_COL32(86, 180, 233, 255)},
    GraphedPass{"light", &PassTimes::light_ms, IM_COL32(221, 221, 221, 255)},
    GraphedPass{"water", &PassTimes::water_ms, IM_COL32(102, 85, 204, 255), false},
    GraphedPass{"models", &PassTimes::models_ms, IM_COL32(128, 128, 128, 255), false},
    GraphedPass{"shade", &PassTimes::shade_ms, IM_COL32(230, 159, 0, 255)},
    GraphedPass{"composite", &PassTimes::composite_ms, IM_COL32(213, 94, 0, 255)}};

double total_ms(const FrameStatistics& frame) {
    return frame.gpu_ms + frame.passes.composite_ms;
}

std::string grouped(std::uint64_t count) {
    return count < 1000 ? std::to_string(count)
                        : fmt::format("{},{:03}", grouped(count / 1000), count % 1000);
}

std::string milliseconds(double ms) {
    return fmt::format("{:.{}f} ms", ms, ms < 10 ? 2 : 0);
}

std::string megabytes(std::uint64_t bytes) {
    return fmt::format("{:.1f} MB", static_cast<double>(bytes) / (1 << 20));
}

void figure(const char* name, const std::string& value, ImU32 color = ImGui::GetColorU32(ImGuiCol_Text)) {
    dim_text(name);
    ImGui::SameLine(ImGui::GetWindowContentRegionMax().x - ImGui::CalcTextSize(value.c_str()).x);
    text(value, color);
}

void error_row(const FrameStatistics& frame, bool is_frozen) {
    const std::string error = fmt::format("{:.2f} px", frame.selected_error_px);
    if (is_frozen) {
        figure("Error, frozen", error, frozen_color);
        tooltip("As seen from where the selection was frozen");
    } else if (frame.bound_met) {
        figure("Error within", error);
    } else if (frame.is_eye_underground) {
        figure("Error", "underground", problem_color);
        tooltip("Nothing is promised for an eye under the ground");
    } else if (frame.missing_tiles.needed > 0) {
        figure("Error", "loading", accent_color);
    } else {
        figure("Error relaxed", error, problem_color);
        tooltip("The pixel error asked for needs more than the triangle cap or the memory allows");
    }
}

void count_rows(const FrameStatistics& frame, std::size_t cached_bytes, bool is_frozen) {
    figure("Triangles", grouped(frame.triangles), accent_color);
    if (frame.lod == Lod::error) {
        figure("Occluded", grouped(frame.hidden_triangles));
        error_row(frame, is_frozen);
    } else {
        figure("Error", "no bound");
        tooltip("Show 'error' measures it");
        figure("Detail kept", fmt::format("{:.0f}%", 100 * frame.detail_scale));
        tooltip("The share of the rule's detail that the triangle cap leaves");
    }
    if (frame.water_triangles > 0) figure("Water", grouped(frame.water_triangles), accent_color);
    if (frame.model_triangles > 0) figure("Models", grouped(frame.model_triangles), accent_color);
    if (frame.model_detail_scale < 1) {
        figure("Their detail", fmt::format("{:.0f}%", 100 * frame.model_detail_scale));
        tooltip("The share of the models' factors that their cap leaves");
    }
    figure("Path", name_of(frame.path));
    figure("Tiles, draws", fmt::format("{}, {}", frame.tiles, frame.draw_calls));
    figure("Tiles missing", std::to_string(frame.missing_tiles.needed));
    figure("GPU memory", megabytes(frame.gpu_bytes));
    figure("Tiles in RAM", megabytes(cached_bytes));
}

/// The least of 1, 2, 5, 10, 20 and so on that holds nearly all frames. One slow frame should not flatten the
/// rest.
double graph_top_ms(const std::deque<FrameStatistics>& history) {
    std::vector<double> totals_ms(history.size());
    std::ranges::transform(history, totals_ms.begin(), total_ms);
    std::ranges::sort(totals_ms);
    const double most_ms = std::max({totals_ms[totals_ms.size() * 9 / 10], total_ms(history.back()), 0.01});
    const double decade_ms = std::pow(10, std::floor(std::log10(most_ms)));
    for (const double step : {1, 2, 5})
        if (most_ms <= step * decade_ms) return step * decade_ms;
    return 10 * decade_ms;
}

void pass_graph(const std::deque<FrameStatistics>& history) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const ImVec2 size(ImGui::GetContentRegionAvail().x, em(4.5f));
    ImGui::Dummy(size);
    ImDrawList& shapes = *ImGui::GetWindowDrawList();
    shapes.AddRectFilled(corner, ImGui::GetItemRectMax(), IM_COL32(0, 0, 0, 110));

    const double top_ms = graph_top_ms(history);
    const float bar_width = size.x / graph_frames;
    float left = corner.x + size.x - bar_width * static_cast<float>(history.size());
    for (const FrameStatistics& frame : history) {
        float bottom = corner.y + size.y;
        for (const GraphedPass& pass : graphed_passes) {
            const float top =
                std::max(bottom - static_cast<float>(frame.passes.*pass.ms / top_ms) * size.y, corner.y);
            shapes.AddRectFilled({left, top}, {left + bar_width, bottom}, pass.color);
            bottom = top;
        }
        left += bar_width;
    }
    const std::string scale = fmt::format("{:g} ms", top_ms);
    const ImVec2 scale_size = ImGui::CalcTextSize(scale.c_str());
    shapes.AddRectFilled(corner, {corner.x + scale_size.x + 6, corner.y + scale_size.y},
                         IM_COL32(0, 0, 0, 160));
    shapes.AddText({corner.x + 3, corner.y}, ImGui::GetColorU32(ImGuiCol_Text), scale.c_str());
}

/// Over the frames that were drawn lately. A still view has none.
std::string frame_rate(const std::deque<CostPanel::Clock::time_point>& arrivals) {
    const auto recent = std::ranges::lower_bound(arrivals, CostPanel::Clock::now() - std::chrono::seconds(2));
    const auto intervals = static_cast<double>(arrivals.end() - recent - 1);
    if (intervals < 1) return "idle";
    const double per_s = intervals / std::chrono::duration<double>(arrivals.back() - *recent).count();
    return fmt::format("{:.{}f} /s", per_s, per_s < 10 ? 1 : 0);
}

void time_rows(const std::deque<FrameStatistics>& history) {
    const FrameStatistics& frame = history.back();
    figure("CPU", milliseconds(frame.cpu_ms));
    figure("GPU", milliseconds(total_ms(frame)), accent_color);
    pass_graph(history);
    for (const auto& pass : std::views::reverse(graphed_passes)) {
        const bool has_scenery = frame.water_triangles + frame.model_triangles > 0;
        if (!pass.is_always_run && !has_scenery) continue;
        swatch(pass.color);
        figure(pass.name, milliseconds(frame.passes.*pass.ms));
    }
}

}  // namespace

void CostPanel::add(const FrameStatistics& statistics) {
    if (!history_.empty() && history_.back().frame == statistics.frame) return;
    history_.push_back(statistics);
    arrivals_.push_back(Clock::now());
    if (history_.size() <= graph_frames) return;
    history_.pop_front();
    arrivals_.pop_front();
}

void CostPanel::draw(std::size_t cached_bytes, bool is_frozen, float spared_height) {
    const Pinned window("Cost", {1, 0}, em(14), 0, spared_height);
    if (!ImGui::CollapsingHeader("Cost", ImGuiTreeNodeFlags_DefaultOpen) || history_.empty()) return;
    tooltip(device_name_);
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {ImGui::GetStyle().ItemSpacing.x, em(0.15f)});
    count_rows(history_.back(), cached_bytes, is_frozen);
    ImGui::Separator();
    figure("Frames", frame_rate(arrivals_));
    time_rows(history_);
    ImGui::PopStyleVar();
    ImGui::Checkbox("Time a still view", &keeps_drawing_);
    tooltip("Draw the terrain in every frame, even when nothing has changed");
}

}  // namespace talus::viewer
