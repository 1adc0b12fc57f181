#pragma once

#include "render/frame_context.hpp"

namespace talus::render {

inline constexpr gpu::Format model_surface_format = gpu::Format::rg32_uint;

enum class ModelPass : std::uint8_t {
    shadow,   ///< Into one of Talus's own cascades.
    surface,  ///< Deferred shading's depth and material.
    // In the host's pass.
    caster,
    forward,
    overlay,
};

/// Binds a model's mesh, and gives the constants that all its draws and dispatches share.
shader::ModelDraw bind_model(FrameContext& frame, const ModelPlan::Batch& batch);

/// Every material of every batch that is seen in the view, or for `shadow` in that cascade.
void draw_models(FrameContext& frame, ModelPass pass, int cascade = 0);

}  // namespace talus::render
