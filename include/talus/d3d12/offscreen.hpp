#pragma once

// talus/offscreen.hpp has each contract.

#include "talus/d3d12/renderer.hpp"
#include "talus/offscreen.hpp"

namespace talus::d3d12 {

using OffscreenSettings = OffscreenSettingsOn<Api>;
using Offscreen = OffscreenOn<Api>;

}  // namespace talus::d3d12
