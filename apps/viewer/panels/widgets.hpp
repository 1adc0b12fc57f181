#pragma once

#include <string>
#include <vector>

#include <glm/vec3.hpp>

#include "viewer/panels/theme.hpp"

namespace talus::viewer {

/// A window that is pinned in place and fits its contents. Widgets go into it while it lives.
class Pinned {
public:
    /// `corner` is from (0, 0), the top left, to (1, 1). A width of 0 fits the contents too.
    /// It scrolls rather than reach into `spared_height`, which is another window's.
    Pinned(const char* name, ImVec2 corner, float width = 0, ImGuiWindowFlags flags = 0,
           float spared_height = 0);
    Pinned(const Pinned&) = delete;
    Pinned& operator=(const Pinned&) = delete;
    ~Pinned();
};

void text(const std::string& words, ImU32 color = ImGui::GetColorU32(ImGuiCol_Text));
void dim_text(const std::string& words);
void wrapped_text(const std::string& words, ImU32 color = ImGui::GetColorU32(ImGuiCol_TextDisabled));
/// A heading that folds what is under it. True if that is showing.
bool section(const char* title, bool open_at_first = true);
/// A square of colour, before the text that names it.
void swatch(ImU32 color);
/// For the widget just made.
void tooltip(const std::string& words);
/// Starts a row. The next widget fills the rest of it.
void label(const char* words);
/// One of `count` that share the rest of the row; `count` falls to 1 for the last.
bool row_button(const char* words, int count, bool lit = false);
/// The last of a row. Esc presses it too.
bool cancel_button();

struct SliderRange {
    double low = 0;
    double high = 1;
    const char* format = "%.2f";
    bool logarithmic = false;
};

/// With `leaves_room`, an `unset_button` must follow it.
bool slider(const char* words, double& value, const SliderRange& range, bool leaves_room = false);
bool unset_button(const char* words, bool is_enabled);
bool combo(const char* words, int& index, const std::vector<std::string>& options);
/// The picker works in sRGB, as the eye does. A colour may be brighter than white, up to `most`.
bool color_row(const char* words, glm::dvec3& linear, double most);

}  // namespace talus::viewer
