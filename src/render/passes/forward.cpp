// Draws the triangles straight into the host's pass: shaded, or as depth alone into its shadow map.
#include "render/frame.hpp"
#include "render/model_drawing.hpp"
#include "render/patch_lists.hpp"

namespace talus::render {
namespace {

void draw_casters(FrameContext& frame) {
    draw_models(frame, ModelPass::caster);
    const Technique& technique = frame.technique;
    // With no culling: the host's matrix may mirror, and the map's edge shows the ground's back to a low sun.
    draw_patches(frame, frame.ground, VertexOutputs::forward,
                 frame.in_hosts_pass(
                     {.pixel = technique.holed ? frame.shaders.find("hole_pixel", {"FORWARD"}) : gpu::Code(),
                      .specialisation = specialise(technique.mesh_variant())}),
                 {});
}

void draw_shaded(FrameContext& frame, PatchLists& lists) {
    const Technique& technique = lists.technique;
    const shader::Variant variant =
        technique.with_shading(technique.mesh_variant(), technique.shown_beneath());
    const gpu::Code pixel = technique.draws_water
                                ? frame.shaders.find("forward_water_pixel")
                                : frame.shaders.find_for_ground("forward_ground_pixel", variant, false);
    draw_patches(frame, lists, VertexOutputs::forward,
                 frame.in_hosts_pass({.pixel = pixel,
                                      .specialisation = specialise(variant),
                                      .culling = gpu::Culling::back,
                                      .blends = technique.draws_water}),
                 frame.shaders.find_for_ground("forward_sheer_pixel", variant, false));
}

}  // namespace

void draw_forward(FrameContext& frame) {
    const Technique& technique = frame.technique;
    if (technique.casts) {
        draw_casters(frame);
    } else if (technique.shading == Shading::forward) {
        draw_models(frame, ModelPass::forward);
        draw_shaded(frame, frame.ground);
        if (technique.show == Show::shaded && frame.view.look.sky)
            frame.draw_full_screen(frame.shaders.find("forward_sky_pixel"),
                                   technique.with_shading({}, Show::shaded));
        if (technique.has_water) draw_shaded(frame, frame.water);
    }
}

}  // namespace talus::render
