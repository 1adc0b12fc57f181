#pragma once

// What the pointer can do on the ground.

#include <array>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>

#include "talus/edits.hpp"

namespace talus::viewer {

enum class Tool : std::uint8_t {
    crater,
    raise,
    lower,
    flatten,
    smooth,
    paint,
    hole,
    mend,
    road,
    stamp,
    agent
};

struct ToolInfo {
    const char* name;
    char key;
    bool with_shift;
    const char* help;
};

/// In the order of `Tool`.
inline constexpr auto tool_infos = std::to_array<ToolInfo>({
    {"Crater", 'C', false, "Click to dig a crater"},
    {"Raise", 'U', false, "Drag or hold to raise the ground"},
    {"Lower", 'J', false, "Drag or hold to lower the ground"},
    {"Flatten", 'G', false, "Drag to level the ground with the point where you start"},
    {"Smooth", 'O', false, "Drag or hold to smooth the ground"},
    {"Paint", 'B', false, "Drag to paint a layer"},
    {"Hole", 'X', false, "Drag to cut a hole"},
    {"Mend", 'X', true, "Drag along a hole's edge to close it"},
    {"Road", 'K', false, "Click its points. Enter lays it, and Backspace takes a point back"},
    {"Stamp", 'I', false, "Drop a heightmap on the window, then click to add it to the ground"},
    {"Agent", 'N', false, "Click to place an agent, then where it should walk. Backspace removes it"},
});

struct ReadStamp {
    Stamp shape;
    std::vector<std::filesystem::path> files;  ///< Every file that was read.
};

/// Reads a heightmap's extent and samples, with its heights stretched from 0 to 1. It runs on another thread.
using OpenStamp = std::function<Result<ReadStamp>(const std::filesystem::path&)>;

/// The pointer and its first button, in one frame.
struct Pointing {
    std::optional<glm::dvec2> at_px;  ///< Empty over a panel, or outside the window.
    bool is_pressed = false;          ///< Just now.
    bool is_held = false;
};

}  // namespace talus::viewer
