// The views of detail draw the triangles a second time, because depth alone does not tell what they are.
#include "render/frame.hpp"
#include "render/model_drawing.hpp"
#include "render/patch_lists.hpp"

namespace talus::render {

void draw_overlay(FrameContext& frame) {
    const Show show = frame.technique.show;
    if (!is_overlay(show)) return;
    const auto draw_over = [&](PatchLists& lists) {
        const shader::Variant variant = lists.technique.with_shading(lists.technique.mesh_variant(), show);
        draw_patches(frame, lists, VertexOutputs::overlay,
                     frame.in_hosts_pass({.pixel = frame.shaders.find("overlay_pixel"),
                                          .specialisation = specialise(variant),
                                          .culling = gpu::Culling::back,
                                          .is_wireframe = show == Show::wireframe,
                                          .is_decal = true}),
                     frame.shaders.find("sheer_overlay_pixel"));
    };
    draw_over(frame.ground);
    if (frame.technique.has_water) draw_over(frame.water);
    draw_models(frame, ModelPass::overlay);
}

}  // namespace talus::render
