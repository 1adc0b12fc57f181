#include "viewer/panels/widgets.hpp"

#include <algorithm>

#include <fmt/core.h>
#include <glm/gtc/color_space.hpp>
#include <glm/gtc/type_ptr.hpp>

namespace talus::viewer {
namespace {

std::string hidden_id(const char* words) {
    return fmt::format("##{}", words);
}

}  // namespace

Pinned::Pinned(const char* name, ImVec2 corner, float width, ImGuiWindowFlags flags, float spared_height) {
    const float margin = ImGui::GetStyle().WindowPadding.x;
    const ImVec2 room(ImGui::GetIO().DisplaySize.x - 2 * margin, ImGui::GetIO().DisplaySize.y - 2 * margin);
    ImGui::SetNextWindowPos({margin + corner.x * room.x, margin + corner.y * room.y}, ImGuiCond_Always,
                            corner);
    ImGui::SetNextWindowSizeConstraints(
        {width, 0}, {width > 0 ? width : FLT_MAX, std::max(room.y - spared_height, 0.0f)});
    ImGui::Begin(name, nullptr,
                 flags | ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoMove |
                     ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoNav);
}

Pinned::~Pinned() {
    ImGui::End();
}

void text(const std::string& words, ImU32 color) {
    ImGui::PushStyleColor(ImGuiCol_Text, color);
    ImGui::TextUnformatted(words.c_str());
    ImGui::PopStyleColor();
}

void dim_text(const std::string& words) {
    text(words, ImGui::GetColorU32(ImGuiCol_TextDisabled));
}

void wrapped_text(const std::string& words, ImU32 color) {
    ImGui::PushTextWrapPos();
    text(words, color);
    ImGui::PopTextWrapPos();
}

bool section(const char* title, bool open_at_first) {
    return ImGui::CollapsingHeader(title, open_at_first ? ImGuiTreeNodeFlags_DefaultOpen : 0);
}

void swatch(ImU32 color) {
    ImGui::Dummy({em(0.85f), em(1)});
    const ImVec2 corner = ImGui::GetItemRectMin();
    ImGui::GetWindowDrawList()->AddRectFilled({corner.x, corner.y + em(0.15f)}, ImGui::GetItemRectMax(),
                                              color);
    ImGui::SameLine();
}

void tooltip(const std::string& words) {
    if (!ImGui::IsItemHovered() || ImGui::IsAnyItemActive()) return;
    ImGui::BeginTooltip();
    ImGui::PushTextWrapPos(em(22));
    text(words);
    ImGui::PopTextWrapPos();
    ImGui::EndTooltip();
}

void label(const char* words) {
    ImGui::AlignTextToFramePadding();
    text(words);
    ImGui::SameLine(em(8));
    ImGui::SetNextItemWidth(-FLT_MIN);
}

bool row_button(const char* words, int count, bool lit) {
    const float gap = ImGui::GetStyle().ItemSpacing.x;
    const float width = (ImGui::GetContentRegionAvail().x + gap) / static_cast<float>(count) - gap;
    ImGui::PushStyleColor(ImGuiCol_Button, ImGui::GetColorU32(lit ? ImGuiCol_SliderGrab : ImGuiCol_Button));
    ImGui::PushStyleColor(ImGuiCol_ButtonHovered,
                          ImGui::GetColorU32(lit ? ImGuiCol_SliderGrabActive : ImGuiCol_ButtonHovered));
    const bool pressed = ImGui::Button(words, {width, 0});
    ImGui::PopStyleColor(2);
    if (count > 1) ImGui::SameLine();
    return pressed;
}

bool cancel_button() {
    return row_button("Cancel (Esc)", 1) || ImGui::IsKeyPressed(ImGui::GetKeyIndex(ImGuiKey_Escape));
}

bool slider(const char* words, double& value, const SliderRange& range, bool leaves_room) {
    label(words);
    if (leaves_room) ImGui::SetNextItemWidth(-ImGui::GetFrameHeight() - ImGui::GetStyle().ItemSpacing.x);
    return ImGui::SliderScalar(
        hidden_id(words).c_str(), ImGuiDataType_Double, &value, &range.low, &range.high, range.format,
        ImGuiSliderFlags_AlwaysClamp | (range.logarithmic ? ImGuiSliderFlags_Logarithmic : 0));
}

bool unset_button(const char* words, bool is_enabled) {
    ImGui::SameLine();
    ImGui::BeginDisabled(!is_enabled);
    const bool pressed = ImGui::Button(("\u00d7" + hidden_id(words)).c_str(), {ImGui::GetFrameHeight(), 0});
    ImGui::EndDisabled();
    tooltip("Unset");
    return pressed;
}

bool combo(const char* words, int& index, const std::vector<std::string>& options) {
    label(words);
    bool chosen = false;
    if (ImGui::BeginCombo(hidden_id(words).c_str(), options.at(index).c_str())) {
        for (int option = 0; option < std::ssize(options); ++option) {
            if (!ImGui::Selectable(options[option].c_str(), option == index)) continue;
            index = option;
            chosen = true;
        }
        ImGui::EndCombo();
    }
    return chosen;
}

bool color_row(const char* words, glm::dvec3& linear, double most) {
    label(words);
    const double brightness = std::max({linear.r, linear.g, linear.b, 1.0});
    glm::vec3 shown = glm::convertLinearToSRGB(linear / brightness);
    ImGui::PushID(words);
    const bool changed = ImGui::ColorEdit3("##color", glm::value_ptr(shown), ImGuiColorEditFlags_NoOptions);
    ImGui::PopID();
    if (changed) linear = glm::clamp(glm::convertSRGBToLinear(glm::dvec3(shown)) * brightness, 0.0, most);
    return changed;
}

}  // namespace talus::viewer
