#include "overlays.hpp"

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "controls.hpp"
#include "talus/url.hpp"
#include "widgets.hpp"

namespace talus::viewer {
namespace {

constexpr ImGuiWindowFlags passive = ImGuiWindowFlags_NoInputs | ImGuiWindowFlags_NoFocusOnAppearing;

void draw_line(const Camera& camera, glm::dvec3 from_m, glm::dvec3 to_m) {
    const glm::dmat4 clip_from_world = camera.clip_from_world();
    glm::dvec4 from = clip_from_world * glm::dvec4(from_m, 1);
    glm::dvec4 to = clip_from_world * glm::dvec4(to_m, 1);
    for (const glm::dvec4& plane : {glm::dvec4(0, 0, -1, 1), glm::dvec4(1, 0, 0, 1), glm::dvec4(-1, 0, 0, 1),
                                    glm::dvec4(0, 1, 0, 1), glm::dvec4(0, -1, 0, 1)}) {
        const double from_inside = glm::dot(from, plane);
        const double to_inside = glm::dot(to, plane);
        if (from_inside < 0 && to_inside < 0) return;
        if (from_inside < 0 || to_inside < 0)
            (from_inside < 0 ? from : to) = glm::mix(from, to, from_inside / (from_inside - to_inside));
    }
    const auto on_screen = [&](const glm::dvec4& clip) {
        const glm::vec2 point_px =
            (glm::dvec2(clip.x, -clip.y) / clip.w + 1.0) / 2.0 * glm::dvec2(camera.size_px);
        return ImVec2(point_px.x, point_px.y);
    };
    ImGui::GetBackgroundDrawList()->AddLine(on_screen(from), on_screen(to), frozen_color, em(0.11f));
}

}  // namespace

void show_legend(const Legend& legend) {
    if (legend.entries.empty()) return;
    const Pinned window("Legend", {1, 1}, 0, passive);
    text(legend.title);
    // In two columns where one would reach the cost panel.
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
    if (!document.frozen_camera && !recorded_s && loading.empty()) return;
    const Pinned window("Status", {0.5f, 0}, 0, passive);
    if (document.frozen_camera) text("Selection frozen. F lets it go", frozen_color);
    if (recorded_s) text(fmt::format("Recording, {:.0f} s. R stops", *recorded_s), problem_color);
    if (!loading.empty()) text(fmt::format("Reading {}...", file_name_of(loading).string()), accent_color);
}

void show_keys(bool& open) {
    if (!open) return;
    const Pinned window("Keys", {0.5f, 0.5f});
    for (const auto& [keys, action] : key_help()) {
        text(keys, accent_color);
        ImGui::SameLine(em(9.5f));
        text(action);
    }
    ImGui::Separator();
    dim_text("Drop a heightmap, a world or a scene to open it.\nCtrl+click a slider to type its value.");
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
    for (std::size_t corner = 0; corner < corners_m.size(); ++corner) {
        draw_line(camera, frozen.eye_m, corners_m[corner]);
        draw_line(camera, corners_m[corner], corners_m[(corner + 1) % corners_m.size()]);
    }
}

}  // namespace talus::viewer
