#pragma once

#include <imgui.h>

namespace talus::viewer {

inline constexpr ImU32 accent_color = IM_COL32(240, 176, 84, 255);
inline constexpr ImU32 problem_color = IM_COL32(255, 138, 122, 255);
inline constexpr ImU32 frozen_color = IM_COL32(120, 214, 255, 255);

/// Gives the current context its font, sizes and colours.
void apply_theme(float scale);

/// Lengths are in heights of the font, so that they follow the desktop's scale.
inline float em(float count) {
    return count * ImGui::GetFontSize();
}

}  // namespace talus::viewer
