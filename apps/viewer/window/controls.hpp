#pragma once

#include <optional>
#include <set>
#include <span>

#include "viewer/document/camera_rig.hpp"
#include "viewer/tools/tools.hpp"
#include "viewer/window/window.hpp"

namespace talus::viewer {

enum class Command : std::uint8_t {
    fly,
    orbit,
    walk,
    go_home,
    next_view,
    previous_view,
    next_rule,
    previous_rule,
    finer,
    coarser,
    toggle_morph,
    toggle_freeze,
    toggle_pause,
    screenshot,
    copy_command,
    save,
    save_as,
    toggle_recording,
    toggle_panels,
    toggle_keys,
    toggle_tools,
    toggle_navmesh,
    narrower,
    wider,
    lay_road,
    take_back,
    undo,
    redo,
    save_world,
    save_world_as,
    discard,
    dismiss,
    quit,
};

struct KeyHelp {
    const char* keys;
    const char* action;
};

std::span<const KeyHelp> key_help();

/// What the panels have claimed in this frame.
struct Claims {
    bool pointer = false;
    bool keyboard = false;
};

struct Actions {
    Steering steering;
    Pointing pointing;
    std::vector<Command> commands;
    std::vector<Tool> toggled_tools;
};

/// Turns keys and the mouse into steering and commands.
class Controls {
public:
    /// With a tool in hand, the first button is the tool's and does not turn the camera.
    Actions read(std::span<const Event> events, Claims claims, int picture_height_px, bool has_tool);

    /// Whether the camera moves on without any further event.
    bool is_moving() const { return movement() != glm::dvec3(0); }

private:
    void read_key(const Event& event, Claims claims, Actions& actions);
    void read_button(const Event& event, Claims claims, bool has_tool, Actions& actions);
    glm::dvec3 movement() const;

    std::set<int> held_keys_;
    std::optional<int> dragging_button_;
    bool holds_tool_ = false;
    glm::dvec2 pointer_px_{0, 0};
    bool has_pointer_ = false;
};

}  // namespace talus::viewer
