#pragma once

#include "viewer/tools/toolbox.hpp"

namespace talus::viewer {

/// The left panel's rows for the tools. Buttons that have a key add to `actions`.
void tool_rows(const Document& document, Toolbox& toolbox, Actions& actions);

}  // namespace talus::viewer
