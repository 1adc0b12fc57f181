#include "viewer/panels/theme.hpp"

#include <cmath>
#include <fstream>

namespace talus::viewer {
namespace {

void load_font(float scale) {
    ImFontConfig config;
    config.SizePixels = std::round(14 * scale);
    ImFontAtlas& fonts = *ImGui::GetIO().Fonts;
    if (std::ifstream(TALUS_VIEWER_FONT).good()) {
        fonts.AddFontFromFileTTF(TALUS_VIEWER_FONT, config.SizePixels, nullptr,
                                 fonts.GetGlyphRangesCyrillic());
    } else {
        fonts.AddFontDefault(&config);
    }
}

void set_colors(ImGuiStyle& style) {
    const auto set = [&](std::initializer_list<ImGuiCol> parts, ImU32 color) {
        for (const ImGuiCol part : parts) style.Colors[part] = ImGui::ColorConvertU32ToFloat4(color);
    };
    set({ImGuiCol_Text}, IM_COL32(232, 234, 238, 255));
    set({ImGuiCol_TextDisabled}, IM_COL32(156, 163, 174, 255));
    set({ImGuiCol_WindowBg}, IM_COL32(22, 25, 30, 232));
    set({ImGuiCol_PopupBg}, IM_COL32(32, 36, 43, 252));
    set({ImGuiCol_Header, ImGuiCol_FrameBg}, IM_COL32(255, 255, 255, 22));
    set({ImGuiCol_Button}, IM_COL32(255, 255, 255, 34));
    set({ImGuiCol_HeaderHovered, ImGuiCol_FrameBgHovered, ImGuiCol_ButtonHovered},
        IM_COL32(255, 255, 255, 56));
    set({ImGuiCol_HeaderActive, ImGuiCol_FrameBgActive, ImGuiCol_ButtonActive}, IM_COL32(255, 255, 255, 72));
    set({ImGuiCol_CheckMark}, accent_color);
    // Dark enough that a value stays legible on top.
    set({ImGuiCol_SliderGrab, ImGuiCol_TextSelectedBg}, IM_COL32(166, 114, 44, 255));
    set({ImGuiCol_SliderGrabActive}, IM_COL32(196, 138, 58, 255));
    set({ImGuiCol_ScrollbarBg}, IM_COL32(0, 0, 0, 0));
    set({ImGuiCol_ModalWindowDimBg}, IM_COL32(0, 0, 0, 110));
}

}  // namespace

void apply_theme(float scale) {
    load_font(scale);
    ImGuiStyle& style = ImGui::GetStyle();
    style.WindowPadding = {8, 8};
    style.FramePadding = {6, 3};
    style.ItemSpacing = {6, 4};
    style.WindowBorderSize = 0;
    style.WindowRounding = 6;
    style.FrameRounding = style.GrabRounding = style.PopupRounding = 3;
    style.GrabMinSize = 7;
    style.ScrollbarSize = 10;
    style.ScaleAllSizes(scale);
    set_colors(style);
}

}  // namespace talus::viewer
