#pragma once

// The host's own images, which compute fills in place of a draw in its pass.

#include "render/inputs.hpp"

namespace talus::render {

/// These fail, naming the cause, unless the device can fill such images.
void check_target_format(const Settings& settings, const gpu::Device& device);
void check_targets(const HostPasses& host, glm::ivec2 size_px, const Settings& settings,
                   const gpu::Device& device);

}  // namespace talus::render
