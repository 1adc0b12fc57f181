#pragma once

#include "viewer/tools/toolbox.hpp"

namespace talus::viewer {

/// Draws on the ground: the navmesh, the agent and its way, a road's points, and the brush.
void show_tool_marks(const Toolbox& toolbox, const Camera& camera);

}  // namespace talus::viewer
