#include "viewer/panels/scene_rows.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "viewer/document/scene_edits.hpp"

namespace talus::viewer {

void time_row(double& time_s, bool& is_paused) {
    label("Time");
    ImGui::SetNextItemWidth(em(7));
    ImGui::DragScalar("##time", ImGuiDataType_Double, &time_s, 0.02f, nullptr, nullptr, "%.2f s");
    time_s = std::clamp(time_s, -max_time_s, max_time_s);
    tooltip("The moment of waves and animations. Drag it.\n--time");
    ImGui::SameLine();
    if (row_button("Pause", 1, is_paused)) is_paused = !is_paused;
    tooltip("Stop the waves and the animations (Space)");
}

void layer_rows(SceneMaterials& materials, const World& world, int& chosen) {
    SettingRows of_all(fields_of(materials), world.info());
    if (!materials.color_map.empty()) of_all.draw_group("Colour map");
    const std::vector<LayerInfo>& layers = world.appearance_info().layers;
    if (layers.empty()) return;
    chosen = std::min(chosen, static_cast<int>(layers.size()) - 1);
    std::vector<std::string> titles;
    titles.reserve(layers.size());
    for (const LayerInfo& layer : layers) titles.push_back(fmt::format("{}: {}", titles.size(), layer.name));
    combo("Layer", chosen, titles);

    const bool is_baked = materials.layers.size() != layers.size();
    if (is_baked) dim_text("Baked in; edit them in their scene");
    SceneLayer baked{.style = layers[chosen].style};
    SceneLayer& layer = is_baked ? baked : materials.layers[chosen];
    SettingRows rows(fields_of(layer), world.info());
    if (!is_baked && !layer.noise_seed && layer.height.empty()) rows.hide("displacement");
    ImGui::BeginDisabled(is_baked);
    rows.draw_group("Style");
    // The first layer has whatever the others leave.
    if (chosen > 0) rows.draw_group("Rule");
    ImGui::EndDisabled();
    if (is_baked) return;
    ImGui::Separator();
    if (world.appearance_info().detail_spacing_m.x == 0) of_all.hide("detail-spacing");
    of_all.draw_group("Materials");
}

bool animation_row(std::string& animation, const Model* model) {
    if (!model || model->info().animations.empty()) return false;
    std::vector<std::string> names{no_animation};
    int chosen = animation == first_animation ? 1 : 0;
    for (const AnimationInfo& own : model->info().animations) {
        const int index = static_cast<int>(names.size()) - 1;
        if (animation == own.name || animation == std::to_string(index)) chosen = index + 1;
        names.push_back(fmt::format("{}: {}", index, own.name));
    }
    if (!combo("Animation", chosen, names)) return false;
    // By number, as a name may be empty or taken.
    animation = chosen == 0 ? no_animation : std::to_string(chosen - 1);
    return true;
}

void model_rows(std::vector<SceneModel>& models, std::span<const MadeModel> made, const WorldInfo& map,
                int& chosen) {
    chosen = std::min(chosen, static_cast<int>(models.size()) - 1);
    std::vector<std::string> titles;
    titles.reserve(models.size());
    for (const SceneModel& model : models)
        titles.push_back(fmt::format("{}: {} \u00d7{}", titles.size(), model.recipe.file.filename().string(),
                                     model.places.size()));
    ImGui::PushID("models");
    combo("Table", chosen, titles);
    SceneModel& model = models[chosen];
    SettingRows rows(fields_of(model), map);
    if (!model.recipe.displaces()) rows.hide_choice("lod", name_of(MeshRule::texels));
    for (const char* group : {"Model", "Detail", "Factors"}) rows.draw_group(group);
    keep_factors_in_order(model.tessellation.factors, rows.changed());
    animation_row(model.animation, find_model(made, model.recipe));
    ImGui::PopID();
}

}  // namespace talus::viewer
