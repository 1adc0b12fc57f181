#include "viewer/panels/save_dialog.hpp"

#include <fmt/core.h>
#include <imgui.h>
#include <imgui_stdlib.h>

#include "viewer/panels/widgets.hpp"

namespace talus::viewer {

void SaveDialog::start(SaveSubject subject, bool asks_name) {
    subject_ = subject;
    asks_name_ = asks_name;
    // A stroke that is still being applied may be all that there is to save.
    state_ = State::waiting_for_editor;
    if (!document_.editor.is_busy()) begin();
}

void SaveDialog::begin() {
    const std::optional<SaveFiles> usual = document_.usual_files(subject_);
    if (usual && !asks_name_) {
        if (!document_.objection_to(*usual)) {
            document_.save(*usual);
            state_ = State::closed;
            return;
        }
        // The name to offer is that of the file which is in the way.
        subject_ = document_.objection_to({.world = usual->world}) ? SaveSubject::world : SaveSubject::scene;
    }
    std::filesystem::path file;
    if (usual) file = subject_ == SaveSubject::scene ? usual->scene : usual->world;
    name_ = (file.empty() ? document_.suggested_name(subject_) : file).string();
    check_name();
    state_ = State::asking;
}

void SaveDialog::check_name() {
    // The extension also keeps either kind from replacing a heightmap.
    const bool is_scene = subject_ == SaveSubject::scene;
    const bool has_extension = is_scene ? is_scene_file(name_) : name_.ends_with(".talus");
    files_ = document_.files_named(has_extension ? name_ : name_ + (is_scene ? ".toml" : ".talus"));
    objection_ = document_.objection_to(files_);
}

void SaveDialog::confirm() {
    const std::string seen = objection_ ? objection_->cause : "";
    check_name();
    if (objection_ && (objection_->cause != seen || !objection_->can_be_overruled)) return;
    if (document_.save(files_, objection_.has_value())) state_ = State::closed;
}

void SaveDialog::draw() {
    if (state_ == State::waiting_for_editor && !document_.editor.is_busy()) begin();
    if (state_ != State::asking) return;
    const Pinned window("Save", {0.5f, 0.4f}, em(24));
    const bool is_scene = subject_ == SaveSubject::scene;
    text(is_scene ? "Save the scene as" : "Save the world as");
    if (ImGui::IsWindowAppearing()) ImGui::SetKeyboardFocusHere();
    ImGui::SetNextItemWidth(-FLT_MIN);
    const std::string before = name_;
    const bool entered = ImGui::InputText(
        "##name", &name_, ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
    if (name_ != before) check_name();

    if (const std::filesystem::path& other = is_scene ? files_.world : files_.scene; !other.empty())
        wrapped_text(fmt::format("The {} goes to {}.", is_scene ? "ground" : "scene", other.string()));
    if (objection_) wrapped_text(objection_->cause + ".", problem_color);
    const bool is_possible =
        !name_.empty() && !document_.editor.is_busy() && (!objection_ || objection_->can_be_overruled);
    ImGui::BeginDisabled(!is_possible);
    const bool clicked = row_button(objection_ && objection_->can_be_overruled ? "Replace it" : "Save", 2);
    ImGui::EndDisabled();
    // Replacing takes a click: Enter may have been pressed before the warning was read.
    if (is_possible && (clicked || (entered && !objection_))) confirm();
    if (cancel_button()) state_ = State::closed;
}

}  // namespace talus::viewer
