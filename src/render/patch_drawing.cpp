// From a list of patches to pixels, on each path.
#include "lod/chunk_tables.hpp"
#include "lod/factor_grid.hpp"
#include "render/patch_lists.hpp"

namespace talus::render {
namespace {

void rasterise_in_compute(FrameContext& frame, const PatchLists& lists) {
    frame.buffer("bands", sizeof(shader::Band) * shader::band_capacity, Lifetime::scratch);
    frame.commands.bind("depth_bits", *lists.depth);
    shader::Variant variant = lists.technique.mesh_variant();
    frame.commands.dispatch(frame.kernel("rasterise_clipped_patches", variant),
                            arguments_of(lists, shader::slow_path_list));
    // They write only through atomics, or where one has given them a place.
    frame.commands.overlap();
    variant.run_length = lists.technique.cells_per_thread(shader::patch_cells);
    frame.commands.dispatch(frame.kernel("rasterise_patches", variant),
                            arguments_of(lists, shader::drawn_list));
    if (lists.technique.lists_halved_apart()) {
        frame.commands.overlap();
        variant.run_length = lists.technique.cells_per_thread(shader::halved_cells);
        variant.draws_halved = 1;
        frame.commands.dispatch(frame.kernel("rasterise_patches", variant),
                                arguments_of(lists, shader::halved_list));
    }
    frame.commands.dispatch(frame.kernel("rasterise_bands", {.holed = variant.holed}),
                            arguments_of(lists, shader::band_list));
}

void add_mesh_stages(const FrameContext& frame, const Technique& technique, VertexOutputs outputs,
                     gpu::PipelineDescription& drawing) {
    constexpr std::array<std::string_view, 3> output_macros{"", "FORWARD", "OVERLAY"};
    const auto last_stage = [&](std::string_view file) {
        return frame.shaders.find(file, {output_macros[static_cast<std::size_t>(outputs)]});
    };
    if (technique.mesh == GroundMesh::chunks) {
        drawing.vertex = last_stage("chunk_vertex");
    } else if (technique.mesh == GroundMesh::factor_patches) {
        drawing.vertex = frame.shaders.find("factor_vertex");
        drawing.hull = frame.shaders.find("factor_hull",
                                          {spacing_macro(spacing_in_effect(frame.settings.detail.factors))});
        drawing.domain = last_stage("factor_domain");
    } else if (technique.path == Path::tessellation) {
        drawing.vertex = frame.shaders.find("patch_vertex");
        drawing.hull = frame.shaders.find("patch_hull");
        drawing.domain = last_stage("patch_domain");
    } else {
        drawing.vertex = last_stage("grid_vertex");
    }
}

/// One draw for each table of indices that any chunk takes.
void draw_chunks(FrameContext& frame) {
    shader::uint first_chunk = 0;
    for (shader::uint sides = 0; sides < chunk_table_count; ++sides) {
        const auto count = static_cast<shader::uint>(frame.plan.chunks.by_table[sides]);
        if (count == 0) continue;
        frame.commands.push(first_chunk);
        frame.commands.draw(gpu::Draw{3 * static_cast<shader::uint>(chunk_triangles(sides)), count,
                                      &frame.shared.indices(GroundMesh::chunks), sides * chunk_table_stride});
        first_chunk += count;
    }
}

/// The compute path's lists count their batches for dispatches, so a draw takes its arguments from a copy.
gpu::Indirect draw_arguments(FrameContext& frame, PatchLists& lists, shader::uint list) {
    if (lists.technique.path != Path::compute) return arguments_of(lists, list);
    constexpr std::size_t word_bytes = sizeof(shader::uint);
    if (!lists.redraw_arguments) {
        std::array<shader::uint, shader::counter_count> arguments{};
        set_index_arguments(arguments);
        lists.redraw_arguments = &frame.upload(lists.technique.draws_water ? "water_redraw" : "ground_redraw",
                                               std::as_bytes(std::span(arguments)), sizeof arguments);
        for (const shader::uint copied : {shader::drawn_list, shader::slow_path_list, shader::halved_list}) {
            const std::size_t batches = (copied + shader::list_batches) * word_bytes;
            frame.commands.download({lists.counters, batches, lists.redraw_arguments, batches, word_bytes});
        }
    }
    return {lists.redraw_arguments, list * word_bytes};
}

}  // namespace

void draw_depth(FrameContext& frame, PatchLists& lists) {
    const Technique& technique = lists.technique;
    if (technique.path == Path::compute) {
        rasterise_in_compute(frame, lists);
        return;
    }
    frame.commands.begin_pass({.depth = lists.depth});
    draw_patches(frame, lists, VertexOutputs::depth,
                 frame.in_own_pass({.pixel = technique.holed ? frame.shaders.find("hole_pixel") : gpu::Code(),
                                    .specialisation = specialise(technique.mesh_variant()),
                                    .culling = gpu::Culling::back}),
                 frame.shaders.find("sheer_pixel"));
    frame.commands.end_pass();
}

void draw_patches(FrameContext& frame, PatchLists& lists, VertexOutputs outputs,
                  gpu::PipelineDescription drawing, gpu::Code sheer_pixel) {
    const Technique& technique = lists.technique;
    bind_lists(frame, lists);
    gpu::PipelineDescription mesh = drawing;
    add_mesh_stages(frame, technique, outputs, mesh);
    frame.commands.set_pipeline(frame.device.pipeline(mesh));
    if (technique.mesh == GroundMesh::chunks) {
        draw_chunks(frame);
        return;
    }
    gpu::Indirect arguments = draw_arguments(frame, lists, shader::drawn_list);
    if (!mesh.hull) arguments.indices = &frame.shared.indices(technique.mesh);
    frame.commands.draw(arguments);
    if (technique.lists_halved_apart()) {
        arguments.offset_bytes = arguments_of(lists, shader::halved_list).offset_bytes;
        frame.commands.draw(arguments);
    }
    if (technique.slow_path_patches() == shader::slow_path_never) return;

    drawing.vertex =
        frame.shaders.find("sheer_vertex", {macro_if(outputs == VertexOutputs::overlay, "OVERLAY")});
    drawing.pixel = sheer_pixel;
    frame.commands.set_pipeline(frame.device.pipeline(drawing));
    frame.commands.draw(draw_arguments(frame, lists, shader::slow_path_list));
}

}  // namespace talus::render
