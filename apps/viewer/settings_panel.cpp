#include "settings_panel.hpp"

#include <bit>
#include <cmath>

#include <fmt/core.h>
#include <imgui.h>
#include <imgui_stdlib.h>

#include "look_rows.hpp"
#include "scene_edits.hpp"
#include "scenery_rows.hpp"
#include "tool_rows.hpp"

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

void reach_rows(FactorSettings& factors, const GridShape& shape, SettingWidgets& widgets) {
    const FactorReach reach = factor_reach(factors, shape);
    const double side_m = std::max(shape.extent_m().x, shape.extent_m().y);
    const bool small = side_m < 1000;
    const SliderRange metres{std::max(side_m / 1000, min_spacing_m), std::min(8 * side_m, max_coordinate_m),
                             small ? "%.3f m" : "%.0f m", true};
    const char* automatic = small ? "auto: %.3f m" : "auto: %.0f m";
    widgets.optional_number("near-distance", "Near", factors.near_m, metres, reach.near_m, automatic);
    widgets.optional_number("far-distance", "Far", factors.far_m, metres, reach.far_m, automatic);
    widgets.choice("distance-curve", "Curve", factors.curve);
    widgets.optional_number("falloff", "Falloff", factors.falloff_per_m,
                            {0.1 / side_m, 100 / side_m, "%.7f /m", true}, reach.falloff_per_m, "auto: %.7f");
    widgets.number("edge-pixels", "Edge length", factors.edge_px, edge_range);
    widgets.optional_number("cutoff-distance", "Cut-off", factors.cutoff_m, metres, reach.cutoff_m,
                            automatic);
}

void budget_row(const char* name, const char* words, std::uint64_t& triangles, SettingWidgets& widgets) {
    const SliderRange budgets{min_triangle_budget, 2e7, "%.0f", true};
    std::optional<double> budget;
    if (triangles > 0) budget = static_cast<double>(triangles);
    if (widgets.optional_number(name, words, budget, budgets, budgets.high, "none"))
        triangles = std::llround(budget.value_or(0));
}

void tier_rows(Scene& scene, SettingWidgets& widgets) {
    if (widgets.choice("quality", "Quality", scene.quality)) choose_quality(scene, scene.quality);
    budget_row("max-triangles", "Triangle cap", scene.detail.max_triangles, widgets);
}

void detail_rows(Scene& scene, const GridShape& shape, SettingWidgets& widgets) {
    Detail& detail = scene.detail;
    std::vector<std::string> rules;
    for (int lod = 0; lod <= static_cast<int>(Lod::chunks); ++lod)
        rules.emplace_back(name_of(static_cast<Lod>(lod)));
    if (widgets.choice("lod", "Rule", detail.lod, rules)) choose_rule(scene, detail.lod);
    widgets.number("error", "Pixel error", scene.pixel_error,
                   {min_pixel_error, max_pixel_error, "%.2f px", true});
    widgets.number("chunk-distance", "Split within", detail.chunk_distance,
                   {min_chunk_distance, max_chunk_distance, "%.2f widths", true});
    widgets.number("factor", "Factor", detail.factors.fixed, factor_range);
    reach_rows(detail.factors, shape, widgets);
    tier_rows(scene, widgets);
    widgets.toggle("morph", "Morphing", detail.morph);
    if (widgets.applies("morph") && widgets.applies("occlusion")) ImGui::SameLine(em(8));
    widgets.toggle("occlusion", "Occlusion culling", scene.occlusion_culling);
}

void factor_rows(FactorSettings& factors, const GridShape& shape, SettingWidgets& widgets) {
    if (widgets.number("min-factor", "Least", factors.least, factor_range))
        factors.greatest = std::max(factors.greatest, factors.least);
    if (widgets.number("max-factor", "Greatest", factors.greatest, factor_range))
        factors.least = std::min(factors.least, factors.greatest);
    widgets.choice("factor-spacing", "Spacing", factors.spacing);
    widgets.choice("inside", "Inside", factors.inside);
    widgets.number("inside-scale", "Inside scale", factors.inside_scale, {0.1, 4, "%.2f", true});
    std::optional<double> patches = factors.patches_across;
    if (widgets.optional_number("patches", "Patches across", patches, {1, max_patches_across, "%.0f", true},
                                factor_reach(factors, shape).patches_across, "auto: %.0f"))
        factors.patches_across = patches ? std::optional<int>(std::lround(*patches)) : std::nullopt;
    widgets.number("normal-boost", "Normal boost", factors.normal_boost, {0, 100, "%.1f", true});
}

void drawing_rows(Scene& scene, SettingWidgets& widgets) {
    if (const Path needed = path_needed_by(drawn_detail(scene).lod); needed == Path::automatic) {
        widgets.choice("path", "Path", scene.path);
    } else {
        label("Path");
        dim_text(name_of(needed));
        tooltip("This rule runs on no other");
    }
    int shading = scene.shading ? static_cast<int>(*scene.shading) + 1 : 0;
    if (widgets.choice("shading", "Shading", shading, {"auto", "deferred", "forward"}))
        scene.shading = shading == 0 ? std::nullopt : std::optional(static_cast<Shading>(shading - 1));
    widgets.choice("shading-cost", "Shading cost", scene.detail.shading_cost);
    int doublings = std::countr_zero(static_cast<unsigned>(scene.msaa_samples));
    if (widgets.choice("msaa", "MSAA", doublings, {"off", "2", "4", "8"}))
        scene.msaa_samples = 1 << doublings;
    widgets.choice("normals", "Normals", scene.normals);
    widgets.toggle("fxaa", "FXAA", scene.fxaa);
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
    SettingWidgets widgets(scene);
    const bool is_model = shows_model(scene);
    const bool has_factors = !is_model && is_factor_rule(scene.detail.lod);
    bool edits_subject = false;
    if (is_model && section("Model")) {
        edits_subject = subject_rows(scene, made);
        tier_rows(scene, widgets);
    }
    if (!is_model && section("Detail")) detail_rows(scene, document.world().info().shape, widgets);
    if (has_factors && section("Factors")) {
        factor_rows(scene.detail.factors, document.world().info().shape, widgets);
        importance_row(document, scene, widgets);
    }
    if (section("Look")) look_rows(scene.look, widgets);
    if (section("Air", false)) air_rows(scene.look, document.world().info(), widgets);
    const bool has_materials =
        !scene.materials.empty() || (!is_model && !document.world().appearance_info().layers.empty());
    if (has_materials && section("Layers")) layer_rows(scene.materials, document.world(), chosen_layer_);
    if (section("Water", scene.water.is_on())) water_rows(scene.water, document.world().info(), widgets);
    if (!scene.models.empty() && section("Models")) {
        model_rows(scene.models, made, chosen_model_);
        budget_row("max-model-triangles", "Cap for all", scene.detail.max_model_triangles, widgets);
    }
    if (section("Drawing")) drawing_rows(scene, widgets);
    if (section("Camera", false)) camera_rows(document.camera);
    if (widgets.changed() || edits_subject || scene.materials != document.scene().materials ||
        scene.models != document.scene().models)
        document.change(scene);
}

void SettingsPanel::importance_row(Document& document, Scene& scene, SettingWidgets& widgets) {
    if (std::exchange(shown_importance_, scene.importance_file) != scene.importance_file)
        typed_importance_ = scene.importance_file.string();
    label("Importance");
    const bool entered =
        ImGui::InputTextWithHint("##importance", "drop a PNG here", &typed_importance_,
                                 ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
    importance_min_px_ = {ImGui::GetWindowPos().x, ImGui::GetItemRectMin().y};
    importance_max_px_ = {ImGui::GetItemRectMax().x, ImGui::GetItemRectMax().y};
    importance_frame_ = ImGui::GetFrameCount();
    if (widgets.finish("importance", entered && typed_importance_.empty())) {
        scene.importance_file.clear();
        scene.detail.factors.importance.reset();
    } else if (entered) {
        document.open_importance(typed_importance_);
    }
    if (scene.detail.factors.importance)
        widgets.number("importance-strength", "Strength", scene.detail.factors.importance_strength,
                       factor_range);
}

bool SettingsPanel::is_on_importance(glm::vec2 point_px) const {
    return importance_frame_ == ImGui::GetFrameCount() &&
           glm::clamp(point_px, importance_min_px_, importance_max_px_) == point_px;
}

}  // namespace talus::viewer
