#include "viewer/window/controls.hpp"

#include <array>

#include <GLFW/glfw3.h>

namespace talus::viewer {
namespace {

struct Binding {
    int key;
    Command command;
    int modifiers = 0;
};

/// The first that matches counts.
constexpr auto bindings = std::to_array<Binding>({
    {GLFW_KEY_C, Command::copy_command, GLFW_MOD_CONTROL},
    {GLFW_KEY_S, Command::save_as, GLFW_MOD_CONTROL | GLFW_MOD_SHIFT},
    {GLFW_KEY_S, Command::save, GLFW_MOD_CONTROL},
    {GLFW_KEY_E, Command::save_world_as, GLFW_MOD_CONTROL | GLFW_MOD_SHIFT},
    {GLFW_KEY_E, Command::save_world, GLFW_MOD_CONTROL},
    {GLFW_KEY_D, Command::discard, GLFW_MOD_CONTROL},
    {GLFW_KEY_Z, Command::redo, GLFW_MOD_CONTROL | GLFW_MOD_SHIFT},
    {GLFW_KEY_Z, Command::undo, GLFW_MOD_CONTROL},
    {GLFW_KEY_Y, Command::redo, GLFW_MOD_CONTROL},
    {GLFW_KEY_Q, Command::quit, GLFW_MOD_CONTROL},
    {GLFW_KEY_V, Command::previous_view, GLFW_MOD_SHIFT},
    {GLFW_KEY_L, Command::previous_rule, GLFW_MOD_SHIFT},
    {GLFW_KEY_N, Command::toggle_navmesh, GLFW_MOD_SHIFT},
    {GLFW_KEY_1, Command::fly},
    {GLFW_KEY_2, Command::orbit},
    {GLFW_KEY_3, Command::walk},
    {GLFW_KEY_HOME, Command::go_home},
    {GLFW_KEY_V, Command::next_view},
    {GLFW_KEY_L, Command::next_rule},
    {GLFW_KEY_LEFT_BRACKET, Command::finer},
    {GLFW_KEY_RIGHT_BRACKET, Command::coarser},
    {GLFW_KEY_M, Command::toggle_morph},
    {GLFW_KEY_F, Command::toggle_freeze},
    {GLFW_KEY_SPACE, Command::toggle_pause},
    {GLFW_KEY_P, Command::screenshot},
    {GLFW_KEY_R, Command::toggle_recording},
    {GLFW_KEY_T, Command::toggle_tools},
    {GLFW_KEY_MINUS, Command::narrower},
    {GLFW_KEY_EQUAL, Command::wider},
    {GLFW_KEY_ENTER, Command::lay_road},
    {GLFW_KEY_KP_ENTER, Command::lay_road},
    {GLFW_KEY_BACKSPACE, Command::take_back},
    {GLFW_KEY_TAB, Command::toggle_panels},
    {GLFW_KEY_H, Command::toggle_keys},
    {GLFW_KEY_F1, Command::toggle_keys},
    {GLFW_KEY_ESCAPE, Command::dismiss},
});

constexpr auto help_rows = std::to_array<KeyHelp>({
    {"W A S D; E, Q", "Move; rise, sink. Shift is four times as fast"},
    {"Drag", "Look around, or orbit; with a tool, right drag"},
    {"Middle drag", "Pan"},
    {"Wheel", "Change the pace; in orbit, zoom"},
    {"1, 2, 3", "Fly, orbit, walk"},
    {"Home", "Back to the scene's camera"},
    {"V, Shift+V", "Next and previous view"},
    {"L, Shift+L", "Next and previous rule"},
    {"[, ]", "Halve and double the pixel error"},
    {"M", "Morphing on or off"},
    {"F", "Freeze the selection, or let it go"},
    {"Space", "Pause the waves and the animations"},
    {"T", "The tools, with their keys; or the settings"},
    {"-, =", "A narrower and a wider brush"},
    {"Shift+N", "Show or hide the navmesh"},
    {"Ctrl+Z, Ctrl+Y", "Undo and redo an edit of the ground"},
    {"P", "Screenshot"},
    {"R", "Record a camera path, or stop"},
    {"Ctrl+C", "Copy this view as a render command"},
    {"Ctrl+S", "Save everything; with Shift, by a new name"},
    {"Ctrl+E", "The same, but you name the world's file"},
    {"Tab", "Hide or show the panels"},
    {"H, F1", "This list"},
    {"Esc", "Close this list and the messages; put the tool away"},
    {"Ctrl+Q", "Quit"},
});

}  // namespace

std::span<const KeyHelp> key_help() {
    return help_rows;
}

Actions Controls::read(std::span<const Event> events, Claims claims, int picture_height_px, bool has_tool) {
    Actions actions;
    Steering& steering = actions.steering;
    for (const Event& event : events) {
        if (event.kind == Event::Kind::key) {
            read_key(event, claims, actions);
        } else if (event.kind == Event::Kind::button) {
            read_button(event, claims, has_tool, actions);
        } else if (event.kind == Event::Kind::pointer_left) {
            has_pointer_ = false;
        } else if (event.kind == Event::Kind::wheel && !claims.pointer) {
            steering.wheel += event.amount.y;
        } else if (event.kind == Event::Kind::pointer) {
            if (dragging_button_)
                (dragging_button_ == GLFW_MOUSE_BUTTON_MIDDLE ? steering.pan : steering.turn) +=
                    (event.amount - pointer_px_) / static_cast<double>(picture_height_px);
            pointer_px_ = event.amount;
            has_pointer_ = true;
        }
    }
    actions.pointing.is_held = holds_tool_;
    if (has_pointer_ && !claims.pointer) actions.pointing.at_px = pointer_px_;
    steering.move = movement();
    steering.hurry = held_keys_.contains(GLFW_KEY_LEFT_SHIFT) || held_keys_.contains(GLFW_KEY_RIGHT_SHIFT);
    return actions;
}

void Controls::read_button(const Event& event, Claims claims, bool has_tool, Actions& actions) {
    const bool is_ours = event.down && !claims.pointer;
    if (event.code == GLFW_MOUSE_BUTTON_LEFT && (is_ours ? has_tool : holds_tool_)) {
        holds_tool_ = actions.pointing.is_pressed = is_ours;
    } else {
        dragging_button_ = is_ours ? std::optional(event.code) : std::nullopt;
    }
}

void Controls::read_key(const Event& event, Claims claims, Actions& actions) {
    if (!event.down) held_keys_.erase(event.code);
    // Alt+Tab and its like belong to the desktop.
    if (!event.down || claims.keyboard || (event.modifiers & (GLFW_MOD_ALT | GLFW_MOD_SUPER)) != 0) return;
    // Keys move the camera by their place, and give commands by their letter.
    const glm::dvec3 before = movement();
    if ((event.modifiers & GLFW_MOD_CONTROL) == 0) held_keys_.insert(event.code);
    if (movement() != before) return;
    for (const auto& [key, command, modifiers] : bindings) {
        if (key != event.label || (event.modifiers & (modifiers | GLFW_MOD_CONTROL)) != modifiers) continue;
        actions.commands.push_back(command);
        return;
    }
    // GLFW numbers the letters as ASCII does.
    const int modifiers = event.modifiers & (GLFW_MOD_CONTROL | GLFW_MOD_SHIFT);
    for (std::size_t tool = 0; tool < tool_infos.size(); ++tool)
        if (tool_infos[tool].key == event.label &&
            modifiers == (tool_infos[tool].with_shift ? GLFW_MOD_SHIFT : 0))
            actions.toggled_tools.push_back(static_cast<Tool>(tool));
}

glm::dvec3 Controls::movement() const {
    const auto held = [&](int key, int other_key) {
        return held_keys_.contains(key) || held_keys_.contains(other_key) ? 1.0 : 0.0;
    };
    return {held(GLFW_KEY_D, GLFW_KEY_RIGHT) - held(GLFW_KEY_A, GLFW_KEY_LEFT),
            held(GLFW_KEY_E, GLFW_KEY_PAGE_UP) - held(GLFW_KEY_Q, GLFW_KEY_PAGE_DOWN),
            held(GLFW_KEY_W, GLFW_KEY_UP) - held(GLFW_KEY_S, GLFW_KEY_DOWN)};
}

}  // namespace talus::viewer
