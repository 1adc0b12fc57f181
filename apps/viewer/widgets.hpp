#pragma once

#include <optional>
#include <string>
#include <vector>

#include "talus/scene.hpp"
#include "theme.hpp"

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
void saved(ImU32 color);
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

inline constexpr SliderRange factor_range{1, max_factor, "%.1f", true};
inline constexpr SliderRange edge_range{0.5, 1000, "%.1f px", true};

bool slider(const char* words, double& value, const SliderRange& range);
bool combo(const char* words, int& index, const std::vector<std::string>& options);
/// The picker works in sRGB, as the eye does. A colour may be brighter than white, up to `most`.
bool color_row(const char* words, glm::dvec3& linear, double most);

/// Widgets for a scene's settings, by their flags' names. Those that have no effect under the scene's rule
/// are left out, and each has its flag's help as a tooltip. Each returns whether the user changed it.
class SettingWidgets {
public:
    explicit SettingWidgets(const Scene& scene) : settings_(describe_settings(scene)) {}

    bool changed() const { return changed_; }
    bool applies(const std::string& name) const { return find(name).has_effect; }
    /// Ends a widget made by the caller.
    bool finish(const std::string& name, bool changed);

    bool toggle(const std::string& name, const char* words, bool& value);
    bool number(const std::string& name, const char* words, double& value, const SliderRange& range);
    /// While empty it stands at `unset_value` and shows `unset_format`. A button empties it again.
    bool optional_number(const std::string& name, const char* words, std::optional<double>& value,
                         const SliderRange& range, double unset_value, const char* unset_format);

    /// The options are the flag's, unless given.
    template <class Enum>
    bool choice(const std::string& name, const char* words, Enum& value,
                std::vector<std::string> options = {}) {
        int index = static_cast<int>(value);
        if (!choose_index(name, words, index, std::move(options))) return false;
        value = static_cast<Enum>(index);
        return true;
    }

private:
    const SettingInfo& find(const std::string& name) const;
    bool choose_index(const std::string& name, const char* words, int& index,
                      std::vector<std::string> options);

    std::vector<SettingInfo> settings_;
    bool changed_ = false;
};

}  // namespace talus::viewer
