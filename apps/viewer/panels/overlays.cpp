#include "viewer/panels/overlays.hpp"

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "talus/url.hpp"
#include "viewer/panels/widgets.hpp"
#include "viewer/tools/sketch.hpp"
#include "viewer/window/controls.hpp"

namespace talus::viewer {
namespace {

constexpr ImGuiWindowFlags passive = ImGuiWindowFlags_NoInputs | ImGuiWindowFlags_NoFocusOnAppearing;

}  // namespace

float show_legend(const Legend& legend) {
    if (legend.entries.empty()) return 0;
    const Pinned window("Legend", {1, 1}, 0, passive);
    text(legend.title);
    // In two columns where one would crowd the cost panel.
    const std::size_t rows =
        legend.entries.size() > 5 ? (legend.entries.size() + 1) / 2 : legend.entries.size();
    for (std::size_t first = 0; first < legend.entries.size(); first += rows) {
        if (first > 0) ImGui::SameLine(0, em(1));
        ImGui::BeginGroup();
        for (const auto& [words, color] :
             std::span(legend.entries).subspan(first, std::min(rows, legend.entries.size() - first))) {
            swatch(IM_COL32(color.r, color.g, color.b, 255));
            dim_text(words);
        }
        ImGui::EndGroup();
    }
    return ImGui::GetWindowHeight() + ImGui::GetStyle().WindowPadding.x;
}

void show_notices(const std::deque<Notice>& notices) {
    if (notices.empty()) return;
    const Pinned window("Notices", {0.5f, 1}, 0, passive | ImGuiWindowFlags_Tooltip);
    const float width = ImGui::GetIO().DisplaySize.x;
    ImGui::PushTextWrapPos(std::min(std::max(width - em(43), em(24)), width - em(2)));
    for (const Notice& notice : notices)
        text(notice.text, notice.is_problem ? problem_color : ImGui::GetColorU32(ImGuiCol_Text));
    ImGui::PopTextWrapPos();
}

void show_status(const Document& document, std::optional<double> recorded_s) {
    const std::filesystem::path loading = document.loading();
    const std::optional<double> saved_share = document.editor.saved_share();
    if (!document.frozen_camera && !recorded_s && loading.empty() && !saved_share) return;
    const Pinned window("Status", {0.5f, 0}, 0, passive);
    if (document.frozen_camera) text("Selection frozen. F lets it go", frozen_color);
    if (recorded_s) text(fmt::format("Recording, {:.0f} s. R stops", *recorded_s), problem_color);
    if (saved_share) text(fmt::format("Saving the world, {:.0f}%", 100 * *saved_share), accent_color);
    if (!loading.empty()) text(fmt::format("Reading {}...", file_name_of(loading).string()), accent_color);
}

void show_keys(bool& open) {
    if (!open) return;
    const Pinned window("Keys", {0.5f, 0.5f});
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {ImGui::GetStyle().ItemSpacing.x, em(0.15f)});
    for (const auto& [keys, action] : key_help()) {
        text(keys, accent_color);
        ImGui::SameLine(em(9.5f));
        text(action);
    }
    ImGui::PopStyleVar();
    ImGui::Separator();
    dim_text(
        "Drop a heightmap, a world, a scene or a model to open it.\nCtrl+click a slider to type its value.");
    if (row_button("Close", 1)) open = false;
}

void show_frustum(const Camera& camera, const Camera& frozen) {
    // This way it keeps its size on the screen.
    const double reach_m = glm::distance(camera.eye_m, frozen.eye_m) / 6;
    if (reach_m == 0) return;
    const glm::dvec2 size_px = frozen.size_px;
    std::array<glm::dvec3, 4> corners_m{};
    std::ranges::transform(
        std::array{glm::dvec2(0), glm::dvec2(size_px.x, 0), size_px, glm::dvec2(0, size_px.y)},
        corners_m.begin(),
        [&](glm::dvec2 corner_px) { return frozen.eye_m + reach_m * frozen.ray(corner_px); });
    const Sketch sketch(camera);
    for (std::size_t corner = 0; corner < corners_m.size(); ++corner) {
        sketch.line(frozen.eye_m, corners_m[corner], frozen_color, em(0.11f));
        sketch.line(corners_m[corner], corners_m[(corner + 1) % corners_m.size()], frozen_color, em(0.11f));
    }
}

}  // namespace talus::viewer
