#pragma once

// talus/offscreen.hpp has each contract.

#include "talus/offscreen.hpp"
#include "talus/vulkan/renderer.hpp"

namespace talus::vulkan {

using OffscreenSettings = OffscreenSettingsOn<Api>;
using Offscreen = OffscreenOn<Api>;

}  // namespace talus::vulkan
