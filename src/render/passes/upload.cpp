// Brings the CPU's plan and the new tiles to the GPU, and binds what every shader may read.
#include "lod/factor_grid.hpp"
#include "render/frame.hpp"

namespace talus::render {
namespace {

/// Shaders name these even where their variant never reads them. The pass that makes one binds it again.
void bind_stand_ins(FrameContext& frame) {
    gpu::Texture& plain = frame.shared.scratch.texture("stand_in", {.format = gpu::Format::r32_float});
    for (const char* name : {"water_bed", "water_depth", "model_depth", "model_shadow_maps"})
        frame.commands.bind(name, plain);
    frame.commands.bind("model_surface",
                        frame.shared.scratch.texture("surface_stand_in", {.format = gpu::Format::rg32_uint}));
    frame.commands.bind("host_shadow_maps",
                        frame.shared.scratch.texture("array_stand_in",
                                                     {.format = gpu::Format::r32_float, .array_layers = 1}));
}

void upload_plan(FrameContext& frame) {
    const FramePlan& plan = frame.plan;
    frame.upload_constants("View", plan.constants);
    frame.upload("DisplacementTable", std::as_bytes(std::span(plan.displacement_table)),
                 sizeof(shader::DisplacementEntry) * shader::displacement_table_size,
                 gpu::BufferKind::constants);
    frame.upload("importance_table", std::as_bytes(plan.importance),
                 std::size_t{max_patches_across} * max_patches_across);
    frame.upload("reference_pages", std::as_bytes(plan.reference_pages),
                 sizeof(shader::uint) * frame.world.layout().tile_count());
    const bool has_scenery = frame.technique.has_water || frame.technique.has_models;
    frame.upload("Scenery", std::as_bytes(std::span(&frame.scenery.constants, has_scenery ? 1 : 0)),
                 sizeof frame.scenery.constants, gpu::BufferKind::constants);
}

}  // namespace

void upload_inputs(FrameContext& frame) {
    frame.shared.tiles.update(frame.commands);
    upload_plan(frame);
    bind_stand_ins(frame);
    frame.commands.bind("albedo_maps", *frame.shared.layers.albedo);
    frame.commands.bind("normal_maps", *frame.shared.layers.normals);
    frame.commands.bind("linear_clamp", gpu::Sampler{});
    frame.commands.bind("repeating",
                        gpu::Sampler{gpu::Filter::anisotropic, gpu::Wrap::repeat, gpu::Wrap::repeat});
    if (frame.host.shadows && !frame.technique.casts)
        frame.commands.bind("host_shadow_maps", frame.host.shadows->depths);
}

}  // namespace talus::render
