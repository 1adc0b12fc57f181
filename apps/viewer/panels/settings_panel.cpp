#include "viewer/panels/settings_panel.hpp"

#include <fmt/core.h>
#include <imgui.h>
#include <imgui_stdlib.h>

#include "viewer/document/scene_edits.hpp"
#include "viewer/panels/scene_rows.hpp"
#include "viewer/panels/tool_rows.hpp"

namespace talus::viewer {
namespace {

void command_buttons(const Document& document, bool recording, bool shows_tools,
                     std::vector<Command>& commands) {
    const auto button = [&](const char* words, int count, Command command, const char* help,
                            bool lit = false) {
        if (row_button(words, count, lit)) commands.push_back(command);
        tooltip(help);
    };
    const CameraMode mode = document.camera.mode();
    button("Fly", 5, Command::fly, "Move freely (1)", mode == CameraMode::fly);
    button("Orbit", 4, Command::orbit, "Go round the ground in the middle of the view (2)",
           mode == CameraMode::orbit);
    button("Walk", 3, Command::walk, "Stay at head height (3)", mode == CameraMode::walk);
    button("Freeze", 2, Command::toggle_freeze, "Keep these triangles, and fly out to look at them (F)",
           document.frozen_camera.has_value());
    button("Tools", 1, Command::toggle_tools, "Edit the ground, and walk an agent over it (T)", shows_tools);
    const bool is_unsaved = document.has_unsaved_changes();
    button(is_unsaved ? "Save*###save" : "Save###save", 5, Command::save,
           "Save the ground, the settings and the camera (Ctrl+S; with Shift, by a new name)", is_unsaved);
    button("Photo", 4, Command::screenshot, "Write a screenshot, without the panels (P)");
    button("Copy", 3, Command::copy_command, "Copy this view as a 'talus render' command (Ctrl+C)");
    button("Record", 2, Command::toggle_recording, "Record a camera path (R)", recording);
    button("Keys", 1, Command::toggle_keys, "List the keys (H)");
}

/// Those that would be refused, or stand for another.
void hide_choices(const Scene& scene, SettingRows& rows) {
    const bool is_model = shows_model(scene);
    if (!is_model || !scene.subject.recipe.displaces()) rows.hide_choice("lod", name_of(MeshRule::texels));
    for (const Lod lod : {Lod::error, Lod::chunks})
        if (is_model) rows.hide_choice("lod", name_of(lod));
    for (const Path path : {Path::tessellation, Path::grid, Path::compute})
        if (!validate(drawn_detail(scene).lod, path)) rows.hide_choice("path", name_of(path));
}

void camera_rows(CameraRig& camera) {
    slider("Field of view", camera.fov_degrees, {min_fov_degrees, max_fov_degrees, "%.0f\u00b0"});
    slider("Pace", camera.pace, {min_pace, max_pace, "%.2f\u00d7", true});
    const glm::dvec3 eye_m = camera.view().eye_m;
    label("Eye");
    dim_text(fmt::format("{:.0f}, {:.0f}, {:.0f} m", eye_m.x, eye_m.y, eye_m.z));
    label("Above ground");
    dim_text(fmt::format("{:.1f} m", camera.altitude_m()));
    label("Speed");
    dim_text(fmt::format("{:.1f} m/s", camera.speed_m_per_s()));
}

}  // namespace

void SettingsPanel::draw(Document& document, Toolbox& toolbox, SceneryUpdater& scenery_updater,
                         bool recording, Actions& actions) {
    const Pinned window("Settings", {0, 0}, em(21));
    command_buttons(document, recording, shows_tools, actions.commands);
    if (scenery_updater.scenery()->moves()) time_row(document.time_s, document.is_paused);
    if (shows_tools) {
        tool_rows(document, toolbox, actions);
    } else {
        setting_rows(document, scenery_updater.models());
    }
}

void SettingsPanel::setting_rows(Document& document, std::span<const MadeModel> made) {
    Scene scene = document.scene();
    const WorldInfo& map = document.world().info();
    const bool is_model = shows_model(scene);
    SettingRows rows(
        fields_of(scene), map,
        is_model ? std::nullopt : std::optional(factor_reach(scene.renderer.detail.factors, map.shape)));
    hide_choices(scene, rows);
    const auto group = [&](const char* title, bool is_open_at_first = true) {
        const bool shows = rows.has_group(title) && section(title, is_open_at_first);
        if (shows) rows.draw_group(title);
        return shows;
    };
    if (group("Model") &&
        animation_row(scene.subject.animation, find_model(made, models_of(scene).front().recipe)))
        rows.finish("animation", true);
    group("Detail");
    if (group("Factors") && !is_model) importance_row(document, scene, rows);
    group("Look");
    group("Air", false);
    const bool has_materials =
        !scene.materials.empty() || (!is_model && !document.world().appearance_info().layers.empty());
    if (has_materials && section("Layers")) layer_rows(scene.materials, document.world(), chosen_layer_);
    group("Water", scene.water.is_on());
    if (!scene.models.empty() && section("Models")) model_rows(scene.models, made, map, chosen_model_);
    group("Drawing");
    if (section("Camera", false)) camera_rows(document.camera);

    follow_change(scene, rows.changed(), map);
    if (!rows.changed().empty() || scene.materials != document.scene().materials ||
        scene.models != document.scene().models)
        document.change(scene);
}

void SettingsPanel::importance_row(Document& document, Scene& scene, SettingRows& rows) {
    if (std::exchange(shown_importance_, scene.importance_file) != scene.importance_file)
        typed_importance_ = scene.importance_file.string();
    label("Importance");
    const bool entered =
        ImGui::InputTextWithHint("##importance", "drop a PNG here", &typed_importance_,
                                 ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
    importance_min_px_ = {ImGui::GetWindowPos().x, ImGui::GetItemRectMin().y};
    importance_max_px_ = {ImGui::GetItemRectMax().x, ImGui::GetItemRectMax().y};
    importance_frame_ = ImGui::GetFrameCount();
    rows.finish("importance", entered && typed_importance_.empty());
    if (entered && typed_importance_.empty()) {
        scene.importance_file.clear();
        scene.renderer.detail.factors.importance.reset();
    } else if (entered) {
        document.open_importance(typed_importance_);
    }
    if (scene.renderer.detail.factors.importance) rows.draw_group("Importance");
}

bool SettingsPanel::is_on_importance(glm::vec2 point_px) const {
    return importance_frame_ == ImGui::GetFrameCount() &&
           glm::clamp(point_px, importance_min_px_, importance_max_px_) == point_px;
}

}  // namespace talus::viewer
