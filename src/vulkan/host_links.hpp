#pragma once

// What ties a view to the host's own rendering: its pass, its material, its shadow maps and its frame before.

#include "shared/constants.hlsli"
#include "talus/vulkan/renderer.hpp"

namespace talus::vulkan {

/// Fails, naming the cause, unless everything that the host has set on the view makes sense.
void check_view(const View& view);
void check_subpass(VkRenderPass render_pass, std::uint32_t subpass);
void check_material(const MaterialShaders& shaders);

void link_material(const MaterialConstants& constants, const Camera& camera,
                   shader::ViewHostMaterial& material);
void link_host_shadows(const HostShadows& shadows, const Camera& camera, shader::ViewConstants& constants);
void link_previous_frame(const Camera& previous, const Camera& camera, shader::ViewMotion& motion);

}  // namespace talus::vulkan
