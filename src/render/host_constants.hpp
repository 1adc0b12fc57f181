#pragma once

#include "render/inputs.hpp"
#include "shared/constants.hlsli"

namespace talus::render {

/// What ties a view to the host's own rendering: its depth, its material, its shadow maps and its frame
/// before.
void add_host_constants(const Settings& settings, const BasicView& view, const HostPasses& host,
                        const std::optional<Camera>& last_camera, shader::ViewConstants& constants);

}  // namespace talus::render
