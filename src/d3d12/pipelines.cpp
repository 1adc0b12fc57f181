#include "d3d12/pipelines.hpp"

#include "dxbc/shaders.hpp"

namespace talus::d3d12 {
namespace {

Drawing mesh_drawing(const Technique& technique, bool is_overlay) {
    const auto pick = [&](Code depth, Code overlay) { return is_overlay ? overlay : depth; };
    Drawing drawing{.pixel = pick(technique.holed ? Code(dxbc::hole_pixel) : Code(), dxbc::overlay_pixel)};
    if (technique.mesh == GroundMesh::chunks) {
        drawing.vertex = pick(dxbc::chunk_vertex, dxbc::overlay_chunk_vertex);
    } else if (technique.mesh == GroundMesh::factor_patches) {
        const std::array<Code, 3> hulls{dxbc::integer_factor_hull, dxbc::odd_factor_hull,
                                        dxbc::even_factor_hull};
        drawing.vertex = dxbc::factor_vertex;
        drawing.hull = hulls[static_cast<std::size_t>(technique.spacing)];
        drawing.domain = pick(dxbc::factor_domain, dxbc::overlay_factor_domain);
    } else {
        drawing.vertex = dxbc::patch_vertex;
        drawing.hull = dxbc::patch_hull;
        drawing.domain = pick(dxbc::patch_domain, dxbc::overlay_patch_domain);
    }
    return drawing;
}

Drawing in_hosts_pass(Drawing drawing, const Technique& technique) {
    drawing.reversed_depth = technique.reversed_depth;
    drawing.color_format = technique.color_format;
    drawing.depth_format = technique.depth_format;
    drawing.samples = technique.samples;
    return drawing;
}

Code code_of(Kernel kernel) {
    switch (kernel) {
        case Kernel::split_patches:
            return dxbc::split_patches;
        case Kernel::list_patches:
            return dxbc::list_patches;
        case Kernel::list_factor_patches:
            return dxbc::list_factor_patches;
        case Kernel::weigh_patches:
            return dxbc::weigh_patches;
        case Kernel::fit_budget:
            return dxbc::fit_budget;
        case Kernel::relax_patches:
            return dxbc::relax_patches;
        case Kernel::list_weighed_patches:
            return dxbc::list_weighed_patches;
        case Kernel::sky_table:
            return dxbc::sky_table;
        case Kernel::sweep_shadows:
            return dxbc::sweep_shadows;
        case Kernel::join_shadows:
            return dxbc::join_shadows;
    }
    return {};
}

Code shading_code(const Technique& technique, Show show) {
    if (show == Show::plain || is_overlay(show)) return dxbc::plain_shade;
    return technique.layer_count == 0 ? Code(dxbc::built_in_shade) : dxbc::shade;
}

}  // namespace

Pipelines find_pipelines(PipelineLibrary& library, const Technique& technique, Show show) {
    Pipelines pipelines{.technique = technique, .show = show};
    for (const Kernel kernel : kernels_of(technique, show))
        pipelines.kernels[static_cast<std::size_t>(kernel)] = library.compute(code_of(kernel));
    const bool has_sheer = technique.slow_path_patches() != shader::slow_path_never;
    pipelines.depth.ordinary = library.graphics(mesh_drawing(technique, false));
    if (has_sheer)
        pipelines.depth.sheer = library.graphics({.vertex = dxbc::sheer_vertex, .pixel = dxbc::sheer_pixel});
    pipelines.shade = library.compute(shading_code(technique, show));
    pipelines.composite = library.graphics(in_hosts_pass(
        {.vertex = dxbc::full_screen_vertex, .pixel = dxbc::composite_pixel, .culling = D3D12_CULL_MODE_NONE},
        technique));
    if (!is_overlay(show)) return pipelines;

    const auto overlay = [&](Drawing drawing) {
        drawing.fill = show == Show::wireframe ? D3D12_FILL_MODE_WIREFRAME : D3D12_FILL_MODE_SOLID;
        drawing.is_overlay = true;
        return library.graphics(in_hosts_pass(drawing, technique));
    };
    pipelines.overlay.ordinary = overlay(mesh_drawing(technique, true));
    if (has_sheer)
        pipelines.overlay.sheer =
            overlay({.vertex = dxbc::overlay_sheer_vertex, .pixel = dxbc::sheer_overlay_pixel});
    return pipelines;
}

}  // namespace talus::d3d12
