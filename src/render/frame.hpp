#pragma once

// The frame: every pass, in order. Each is a file in render/passes, and records nothing where the technique
// has no use for it.

#include "render/frame_context.hpp"

namespace talus::render {

void upload_inputs(FrameContext& frame);
void select_patches(FrameContext& frame);
void cull_hidden_patches(FrameContext& frame);
void fit_triangle_budget(FrameContext& frame);
void draw_ground_depth(FrameContext& frame);
void prepare_water(FrameContext& frame);
void prepare_models(FrameContext& frame);
void prepare_light(FrameContext& frame);
void shade(FrameContext& frame);
void find_motion(FrameContext& frame);
void smooth_edges(FrameContext& frame);
void sharpen(FrameContext& frame);
void hand_over(FrameContext& frame);
void composite(FrameContext& frame);
void draw_forward(FrameContext& frame);
void draw_overlay(FrameContext& frame);

struct Pass {
    const char* name;  ///< For a debugger.
    void (*record)(FrameContext&);
    double PassTimes::* time;
};

/// In `prepare`.
inline constexpr std::array own_passes{
    Pass{"Upload", upload_inputs, &PassTimes::upload_ms},
    Pass{"Select", select_patches, &PassTimes::select_ms},
    Pass{"Occlusion", cull_hidden_patches, &PassTimes::occlusion_ms},
    Pass{"Budget", fit_triangle_budget, &PassTimes::budget_ms},
    Pass{"Depth", draw_ground_depth, &PassTimes::depth_ms},
    Pass{"Water", prepare_water, &PassTimes::water_ms},
    Pass{"Models", prepare_models, &PassTimes::models_ms},
    Pass{"Light", prepare_light, &PassTimes::light_ms},
    Pass{"Shade", shade, &PassTimes::shade_ms},
    Pass{"Motion", find_motion, &PassTimes::shade_ms},
    Pass{"FXAA", smooth_edges, &PassTimes::shade_ms},
    Pass{"Sharpen", sharpen, &PassTimes::shade_ms},
    Pass{"Hand over", hand_over, &PassTimes::shade_ms},
};

/// In `draw`, inside the host's pass.
inline constexpr std::array hosted_passes{
    Pass{"Composite", composite, &PassTimes::composite_ms},
    Pass{"Forward", draw_forward, &PassTimes::composite_ms},
    Pass{"Overlay", draw_overlay, &PassTimes::composite_ms},
};

/// Writes all of them into the frame's list.
void record_frame(FrameContext& frame);
/// Once that list has run.
PassTimes pass_times(const gpu::CommandList& commands, bool shaded_in_compute);

}  // namespace talus::render
