#include "vulkan/pipelines.hpp"

#include <array>

#include "shared/scenery.hlsli"
#include "spirv/shaders.hpp"

namespace talus::vulkan {
namespace {

static_assert(max_layers == shader::layer_capacity && max_point_lights == shader::lamp_capacity &&
              max_host_shadow_maps == shader::host_shadow_capacity);

static_assert(water_label == shader::layer_of_water && model_label == shader::layer_of_models);

constexpr MaterialShaders own_material{spirv::shade,
                                       spirv::water_shade,
                                       spirv::shaded_composite_pixel,
                                       spirv::water_shaded_composite_pixel,
                                       spirv::forward_ground_pixel,
                                       spirv::forward_sheer_pixel};

const MaterialShaders& material_of(const Technique& technique) {
    return technique.material ? *technique.material : own_material;
}

GraphicsSettings with_hosts_depth(GraphicsSettings drawing, const Technique& technique) {
    if (!technique.reversed_depth) drawing.depth_test = VK_COMPARE_OP_LESS_OR_EQUAL;
    drawing.depth_format = technique.depth_format;
    drawing.render_pass = technique.render_pass;
    drawing.subpass = technique.subpass;
    return drawing;
}

/// What draws the water's list.
Technique for_water(Technique technique) {
    technique.mesh = GroundMesh::error_patches;
    technique.morphs = technique.holed = false;
    technique.draws_water = true;
    return technique;
}

/// What a mesh's vertices carry.
enum class Purpose : std::uint8_t { depth, forward, overlay };

/// Up to the rasteriser, and into Talus's own depth target. The compute path's mesh is the grid path's.
GraphicsSettings mesh_drawing(const Technique& technique, Purpose purpose) {
    GraphicsSettings drawing{.pixel = technique.holed ? Code(spirv::hole_pixel) : Code(),
                             .variant = mesh_variant(technique),
                             .culling = VK_CULL_MODE_BACK_BIT,
                             .depth_format = own_depth_format};
    const auto pick = [&](Code depth, Code forward, Code overlay) {
        return std::array{depth, forward, overlay}[static_cast<std::size_t>(purpose)];
    };
    if (technique.mesh == GroundMesh::chunks) {
        drawing.vertex = pick(spirv::chunk_vertex, spirv::forward_chunk_vertex, spirv::overlay_chunk_vertex);
    } else if (technique.mesh == GroundMesh::factor_patches) {
        const std::array<Code, 3> hulls{spirv::integer_factor_hull, spirv::odd_factor_hull,
                                        spirv::even_factor_hull};
        drawing.vertex = spirv::factor_vertex;
        drawing.hull = hulls[static_cast<std::size_t>(technique.spacing)];
        drawing.domain =
            pick(spirv::factor_domain, spirv::forward_factor_domain, spirv::overlay_factor_domain);
    } else if (technique.path == Path::tessellation) {
        drawing.vertex = spirv::patch_vertex;
        drawing.hull = spirv::patch_hull;
        drawing.domain = pick(spirv::patch_domain, spirv::forward_patch_domain, spirv::overlay_patch_domain);
    } else {
        drawing.vertex = pick(spirv::grid_vertex, spirv::forward_grid_vertex, spirv::overlay_grid_vertex);
    }
    return drawing;
}

GraphicsSettings sheer_drawing(const Technique& technique, Purpose purpose) {
    return {.vertex = purpose == Purpose::overlay ? Code(spirv::overlay_sheer_vertex) : spirv::sheer_vertex,
            .pixel = spirv::sheer_pixel,
            .variant = mesh_variant(technique),
            .culling = VK_CULL_MODE_BACK_BIT,
            .depth_format = own_depth_format};
}

MeshPipelines shaded_mesh(PipelineLibrary& library, const Technique& technique, Show show, Code ordinary,
                          Code sheer) {
    const Purpose purpose = is_overlay(show) ? Purpose::overlay : Purpose::forward;
    MeshPipelines mesh{
        library.graphics(in_hosts_pass(mesh_drawing(technique, purpose), ordinary, technique, show))};
    if (technique.slow_path_patches() != shader::slow_path_never)
        mesh.sheer =
            library.graphics(in_hosts_pass(sheer_drawing(technique, purpose), sheer, technique, show));
    return mesh;
}

VkPipeline kernel_pipeline(PipelineLibrary& library, const Technique& technique, Kernel kernel) {
    const Variant selection = selection_variant(technique);
    switch (kernel) {
        case Kernel::split_patches:
            return library.compute(spirv::split_patches, selection);
        case Kernel::list_patches:
            return library.compute(spirv::list_patches, selection);
        case Kernel::list_factor_patches:
            return library.compute(spirv::list_factor_patches);
        case Kernel::weigh_patches:
            return library.compute(spirv::weigh_patches, selection);
        case Kernel::fit_budget:
            return library.compute(spirv::fit_budget);
        case Kernel::relax_patches:
            return library.compute(spirv::relax_patches, selection);
        case Kernel::list_weighed_patches:
            return library.compute(spirv::list_weighed_patches, selection);
        case Kernel::sky_table:
            return library.compute(spirv::sky_table);
        case Kernel::sweep_shadows:
            return library.compute(spirv::sweep_shadows, {.displaced = technique.displaced ? 1 : 0});
        case Kernel::join_shadows:
            return library.compute(spirv::join_shadows);
    }
    return VK_NULL_HANDLE;
}

void add_kernels(PipelineLibrary& library, Pipelines& pipelines) {
    const Technique& technique = pipelines.technique;
    for (const Kernel kernel : kernels_of(technique, pipelines.show))
        pipelines[kernel] = kernel_pipeline(library, technique, kernel);
    if (!technique.culls_hidden) return;
    pipelines.raise_horizon = library.compute(spirv::raise_horizon);
    pipelines.sweep_horizon = library.compute(spirv::sweep_horizon);
    if (!technique.weighs_patches) pipelines.cull_patches = library.compute(spirv::cull_patches);
}

void add_scenery(PipelineLibrary& library, Pipelines& pipelines) {
    const Technique& technique = pipelines.technique;
    if (technique.has_water) pipelines.list_water = library.compute(spirv::list_water_patches);
    if (technique.has_water && technique.weighs_water) {
        pipelines.weigh_water = library.compute(spirv::list_water_patches, {.budgeted = 1});
        pipelines.fit_water_budget = library.compute(spirv::fit_budget, {.draws_water = 1});
    }
    if (!technique.has_models) return;
    VkPipelineLayout layout = pipelines.model_layout = library.model_layouts().pipeline.get();
    pipelines.pose_models = library.compute(spirv::pose_models, {}, layout);
    pipelines.measure_models = library.compute(spirv::measure_model_patches, {}, layout);
    pipelines.fit_model_budget = library.compute(spirv::models_fit_budget, {}, layout);
}

void add_depth(PipelineLibrary& library, const Technique& technique, PatchPipelines& pipelines) {
    if (technique.path != Path::compute) {
        pipelines.depth.ordinary = library.graphics(mesh_drawing(technique, Purpose::depth));
        if (technique.slow_path_patches() != shader::slow_path_never)
            pipelines.depth.sheer = library.graphics(sheer_drawing(technique, Purpose::depth));
        return;
    }
    Variant variant = mesh_variant(technique);
    pipelines.rasterise_clipped_patches = library.compute(spirv::rasterise_clipped_patches, variant);
    variant.run_length = technique.cells_per_thread();
    pipelines.rasterise_patches = library.compute(spirv::rasterise_patches, variant);
    pipelines.rasterise_bands = library.compute(spirv::rasterise_bands, {.holed = variant.holed});
}

PatchPipelines patch_pipelines(PipelineLibrary& library, const Technique& technique, Show show) {
    PatchPipelines pipelines{technique.mesh};
    if (technique.shading == Shading::deferred) {
        add_depth(library, technique, pipelines);
    } else {
        pipelines.forward = shaded_mesh(library, technique, is_overlay(show) ? Show::plain : show,
                                        technique.draws_water ? Code(spirv::forward_water_pixel)
                                                              : material_of(technique).forward_ground_pixel,
                                        material_of(technique).forward_sheer_pixel);
    }
    if (is_overlay(show))
        pipelines.overlay =
            shaded_mesh(library, technique, show, spirv::overlay_pixel, spirv::sheer_overlay_pixel);
    return pipelines;
}

void add_shading(PipelineLibrary& library, Pipelines& pipelines, Show show) {
    const Technique& technique = pipelines.technique;
    const MaterialShaders& material = material_of(technique);
    const auto full_screen = [&](Code pixel_shader, Show shown) {
        return library.graphics(
            in_hosts_pass({.vertex = spirv::full_screen_vertex}, pixel_shader, technique, shown));
    };
    if (technique.shading == Shading::forward) {
        if (show == Show::shaded) pipelines.sky = full_screen(spirv::forward_sky_pixel, show);
    } else if (technique.shades_in_compute()) {
        const Variant outputs{.describes = technique.describes ? 1 : 0,
                              .tracks_motion = technique.tracks_motion ? 1 : 0};
        pipelines.shade = library.compute(technique.has_water ? material.water_shade : material.shade,
                                          with_shading(outputs, technique, show));
        if (technique.fxaa) pipelines.fxaa = library.compute(spirv::fxaa);
        pipelines.composite = full_screen(spirv::composite_pixel, Show::plain);
    } else {
        pipelines.composite = full_screen(
            technique.has_water ? material.water_shaded_composite_pixel : material.shaded_composite_pixel,
            show);
    }
}

VkPipeline caster_pipeline(PipelineLibrary& library, const Technique& technique) {
    GraphicsSettings drawing = mesh_drawing(technique, Purpose::forward);
    if (technique.holed) drawing.pixel = spirv::forward_hole_pixel;
    return library.graphics(for_hosts_shadows(drawing, technique));
}

}  // namespace

GraphicsSettings in_hosts_pass(GraphicsSettings drawing, Code pixel_shader, const Technique& technique,
                               Show show) {
    drawing.pixel = pixel_shader;
    drawing.variant = with_shading(drawing.variant, technique, show);
    drawing.polygon_mode = show == Show::wireframe ? VK_POLYGON_MODE_LINE : VK_POLYGON_MODE_FILL;
    drawing.is_overlay = is_overlay(show);
    drawing.blends = technique.draws_water && !drawing.is_overlay;
    drawing.color_format = technique.color_format;
    drawing.stencil_format = technique.stencil_format;
    drawing.samples = technique.samples;
    return with_hosts_depth(drawing, technique);
}

GraphicsSettings for_hosts_shadows(GraphicsSettings drawing, const Technique& technique) {
    // The host's matrix may mirror, and the map's edge shows the ground's back to a low sun.
    drawing.culling = VK_CULL_MODE_NONE;
    return with_hosts_depth(drawing, technique);
}

Pipelines find_pipelines(PipelineLibrary& library, const Technique& technique, Show show) {
    Pipelines pipelines{.technique = technique, .show = show, .layout = library.layout()};
    add_kernels(library, pipelines);
    add_scenery(library, pipelines);
    if (technique.casts) {
        pipelines.ground = {.mesh = technique.mesh, .forward = {caster_pipeline(library, technique)}};
        return pipelines;
    }
    if (technique.path == Path::compute && technique.tuning == Tuning::gpu)
        pipelines.clear_depth = library.compute(spirv::clear_depth);
    pipelines.ground = patch_pipelines(library, technique, show);
    if (technique.has_water) pipelines.water = patch_pipelines(library, for_water(technique), show);
    add_shading(library, pipelines, is_overlay(show) ? Show::plain : show);
    return pipelines;
}

}  // namespace talus::vulkan
