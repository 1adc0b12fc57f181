#include "save_dialog.hpp"

#include <fmt/core.h>
#include <imgui.h>
#include <imgui_stdlib.h>

#include "exports.hpp"
#include "talus/url.hpp"
#include "widgets.hpp"

namespace talus::viewer {

void SaveDialog::start(Document& document, bool always_ask) {
    const std::filesystem::path file = document.scene_file();
    if (!always_ask && !file.empty() && !document.would_overwrite(file)) {
        document.save(file);
        return;
    }
    name_ =
        (file.empty() ? unused_name(file_name_of(document.scene().terrain).stem(), ".toml") : file).string();
    open_ = true;
}

void SaveDialog::draw(Document& document) {
    if (!open_) return;
    const Pinned window("Save", {0.5f, 0.4f}, em(24));
    text("Save the scene as");
    if (ImGui::IsWindowAppearing()) ImGui::SetKeyboardFocusHere();
    ImGui::SetNextItemWidth(-FLT_MIN);
    const bool entered = ImGui::InputText(
        "##name", &name_, ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);

    const std::filesystem::path file = is_scene_file(name_) ? name_ : name_ + ".toml";
    const bool overwrites = document.would_overwrite(file);
    if (overwrites) {
        ImGui::PushTextWrapPos();
        text(fmt::format("{} exists. Replacing it loses all that it holds.", file.filename().string()),
             problem_color);
        ImGui::PopTextWrapPos();
    }
    // Replacing takes a click: Enter may have been pressed before the warning was read.
    if ((row_button(overwrites ? "Replace it" : "Save", 2) || (entered && !overwrites)) && !name_.empty())
        open_ = !document.save(file);
    if (row_button("Cancel", 1) || ImGui::IsKeyPressed(ImGui::GetKeyIndex(ImGuiKey_Escape))) open_ = false;
}

}  // namespace talus::viewer
