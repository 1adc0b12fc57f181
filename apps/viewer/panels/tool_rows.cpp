#include "viewer/panels/tool_rows.hpp"

#include <fmt/core.h>
#include <glm/geometric.hpp>

#include "talus/legend.hpp"
#include "viewer/panels/widgets.hpp"

namespace talus::viewer {
namespace {

void tool_buttons(std::optional<Tool> in_hand, Actions& actions) {
    constexpr int across = 4;
    constexpr int count = tool_infos.size();
    for (int index = 0; index < count; ++index) {
        const ToolInfo& info = tool_infos[index];
        const auto tool = static_cast<Tool>(index);
        if (row_button(info.name, std::min(across - index % across, count - index), in_hand == tool))
            actions.toggled_tools.push_back(tool);
        tooltip(fmt::format("{} ({}{})", info.help, info.with_shift ? "Shift+" : "", info.key));
    }
}

void command_button(const std::string& words, int count, bool is_enabled, Command command, const char* help,
                    Actions& actions) {
    ImGui::BeginDisabled(!is_enabled);
    if (row_button(words.c_str(), count)) actions.commands.push_back(command);
    ImGui::EndDisabled();
    tooltip(help);
}

void layer_row(const World& world, int& layer) {
    const Legend layers = legend_of(Show::layers, 1, world.appearance_info().layers);
    if (layer >= std::ssize(layers.entries)) return;
    label("Layer");
    if (!ImGui::BeginCombo("##paint", layers.entries[layer].label.c_str())) return;
    for (int option = 0; option < std::ssize(layers.entries); ++option)
        if (ImGui::Selectable(layers.entries[option].label.c_str(), option == layer)) layer = option;
    ImGui::EndCombo();
}

void size_row(const char* words, double& size_m, const BrushSettings& settings) {
    slider(words, size_m,
           {settings.least_radius_m, settings.greatest_radius_m,
            settings.least_radius_m < 1 ? "%.3f m" : "%.1f m", true});
    tooltip("The keys - and = change it too");
}

void brush_rows(Tool tool, const World& world, BrushSettings& settings) {
    size_row("Radius", settings.radius_m, settings);
    if (tool == Tool::hole || tool == Tool::mend) return;
    if (tool == Tool::crater) {
        slider("Depth", settings.strength, {0.01, 1, "%.2f radii"});
        return;
    }
    slider("Strength", settings.strength, {0.01, 1});
    slider("Softness", settings.softness, {0, 1});
    if (tool == Tool::paint) layer_row(world, settings.layer);
}

void stamp_rows(Sculptor& sculptor) {
    BrushSettings& settings = sculptor.settings;
    label("Heightmap");
    wrapped_text(sculptor.stamp ? sculptor.stamp->name : "none yet", accent_color);
    size_row("Radius", settings.radius_m, settings);
    slider("Height", settings.strength, {0.01, 1, "%.2f radii"});
    slider("Softness", settings.softness, {0, 1});
    slider("Turn", settings.turn_degrees, {-180, 180, "%.0f\u00b0"});
}

void road_rows(const World& world, Sculptor& sculptor, Actions& actions) {
    BrushSettings& settings = sculptor.settings;
    size_row("Width", settings.road_width_m, settings);
    ImGui::Checkbox("Paint its bed", &settings.paints_road);
    if (settings.paints_road) layer_row(world, settings.layer);
    const std::size_t count = sculptor.road_points_m().size();
    command_button("Lay it", 2, count > 1, Command::lay_road, "Along a curve through the points (Enter)",
                   actions);
    command_button("Take a point back", 1, count > 0, Command::take_back, "The last one (Backspace)",
                   actions);
}

void agent_state_row(const Navigator& navigator) {
    const std::deque<glm::dvec3>& way_m = navigator.way_m();
    double left_m = 0;
    for (std::size_t end = 1; end < way_m.size(); ++end) left_m += glm::distance(way_m[end - 1], way_m[end]);
    if (navigator.state() == Navigator::State::searching) text("Searching for a way...", accent_color);
    if (navigator.state() == Navigator::State::walking) text(fmt::format("Walking, {:.0f} m to go", left_m));
    if (navigator.state() == Navigator::State::stuck) wrapped_text(navigator.trouble(), problem_color);
}

void navigation_rows(Navigator& navigator, Actions& actions) {
    if (bool shows_mesh = navigator.shows_mesh; ImGui::Checkbox("Show the navmesh", &shows_mesh))
        actions.commands.push_back(Command::toggle_navmesh);
    tooltip("Where the agent can walk, around the middle of the view (Shift+N)");
    if (navigator.shows_mesh && navigator.mesh().is_building()) {
        ImGui::SameLine();
        text("building...", accent_color);
    }
    Agent agent = navigator.agent();
    bool is_changed = slider("Agent's radius", agent.radius_m, {0.1, 10, "%.2f m", true});
    is_changed = slider("Highest step", agent.step_m, {0.05, 1.5, "%.2f m"}) || is_changed;
    is_changed = slider("Steepest slope", agent.slope_degrees, {1, 85, "%.0f\u00b0"}) || is_changed;
    if (is_changed) navigator.set_agent(agent);
    slider("Speed", navigator.speed_m_per_s, {0.5, 1000, "%.1f m/s", true});
    agent_state_row(navigator);
}

}  // namespace

void tool_rows(const Document& document, Toolbox& toolbox, Actions& actions) {
    const std::optional<Tool> tool = toolbox.tool();
    ImGui::PushID("tools");
    if (section("Tools")) {
        tool_buttons(tool, actions);
        wrapped_text(
            tool ? fmt::format("{}. Right drag looks around.", tool_infos[static_cast<int>(*tool)].help)
                 : "Choose a tool. Hover over one for its key.");
        if (tool == Tool::road) {
            road_rows(document.world(), toolbox.sculptor, actions);
        } else if (tool == Tool::stamp) {
            stamp_rows(toolbox.sculptor);
        } else if (tool && tool != Tool::agent) {
            brush_rows(*tool, document.world(), toolbox.sculptor.settings);
        }
        const Editor& editor = document.editor;
        command_button("Undo", 2, editor.undo_count() > 0, Command::undo, "The last stroke (Ctrl+Z)",
                       actions);
        command_button("Redo", 1, editor.redo_count() > 0, Command::redo, "What was undone (Ctrl+Y)",
                       actions);
    }
    if (section("Navigation")) navigation_rows(toolbox.navigator, actions);
    ImGui::PopID();
}

}  // namespace talus::viewer
