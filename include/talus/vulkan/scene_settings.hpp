#pragma once

#include "talus/scene.hpp"
#include "talus/vulkan/renderer.hpp"

namespace talus::vulkan {

/// `settings` with all that a scene decides. The memory, the tuning and the formats stay as they are.
inline RendererSettings renderer_settings(const Scene& scene, const RendererSettings& settings = {}) {
    return settings_for(render_settings(scene, settings_for<AnyApi>(settings)), settings);
}

}  // namespace talus::vulkan
