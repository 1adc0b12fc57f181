#include "vulkan/pipelines.hpp"

#include "shared/constants.hlsli"
#include "spirv/shaders.hpp"
#include "vulkan/bindings.hpp"
#include "vulkan/pipeline_maker.hpp"

namespace talus::vulkan {
namespace {

static_assert(static_cast<int>(Show::shaded) == gpu::show_shaded &&
              static_cast<int>(Show::normals) == gpu::show_normals &&
              static_cast<int>(Show::plain) == gpu::show_plain);

using Code = std::span<const std::uint32_t>;

/// Up to the rasteriser, and into Talus's own depth target.
GraphicsSettings patch_drawing(const RendererSettings& settings) {
    const bool forward = settings.shading == Shading::forward;
    GraphicsSettings drawing{.culling = VK_CULL_MODE_BACK_BIT, .depth_format = own_depth_format};
    if (settings.path == Path::grid) {
        drawing.stages.push_back(
            {VK_SHADER_STAGE_VERTEX_BIT, forward ? Code(spirv::forward_grid_vertex) : spirv::grid_vertex});
    } else {
        drawing.topology = VK_PRIMITIVE_TOPOLOGY_PATCH_LIST;
        drawing.stages.push_back({VK_SHADER_STAGE_VERTEX_BIT, spirv::patch_vertex});
        drawing.stages.push_back({VK_SHADER_STAGE_TESSELLATION_CONTROL_BIT, spirv::patch_hull});
        drawing.stages.push_back({VK_SHADER_STAGE_TESSELLATION_EVALUATION_BIT,
                                  forward ? Code(spirv::forward_patch_domain) : spirv::patch_domain});
    }
    return drawing;
}

GraphicsSettings sheer_drawing() {
    return {.stages = {{VK_SHADER_STAGE_VERTEX_BIT, spirv::sheer_vertex}},
            .culling = VK_CULL_MODE_BACK_BIT,
            .depth_format = own_depth_format};
}

GraphicsSettings full_screen() {
    return {.stages = {{VK_SHADER_STAGE_VERTEX_BIT, spirv::full_screen_vertex}}};
}

GraphicsSettings in_hosts_pass(GraphicsSettings drawing, Code pixel_shader,
                               const RendererSettings& settings) {
    drawing.stages.push_back({VK_SHADER_STAGE_FRAGMENT_BIT, pixel_shader});
    drawing.color_format = settings.color_format;
    drawing.depth_format = settings.depth_format;
    drawing.stencil_format = settings.stencil_format;
    drawing.samples = settings.samples;
    return drawing;
}

}  // namespace

Pipelines::Pipelines(VkDevice host_device, const RendererSettings& chosen)
    : device(host_device),
      settings(chosen),
      set_layout(make_set_layout(device)),
      layout(make_pipeline_layout(device, set_layout.get())) {
    PipelineMaker make(device, layout.get());
    PipelineMaker make_selection(device, layout.get(), patches_per_thread());
    split_patches = make_selection.compute(spirv::split_patches);
    list_patches = make_selection.compute(spirv::list_patches);
    if (settings.occlusion_culling) {
        raise_horizon = make.compute(spirv::raise_horizon);
        sweep_horizon = make.compute(spirv::sweep_horizon);
        cull_patches = make.compute(spirv::cull_patches);
    }
    // Now, so that a game's first frame does not wait for it. A software driver compiles on first use anyway.
    prepare_shading(Show::shaded);
    if (settings.shading == Shading::forward) {
        sky = make.graphics(in_hosts_pass(full_screen(), spirv::forward_sky_pixel, settings));
        return;
    }

    if (shades_in_compute())
        composite = make.graphics(in_hosts_pass(full_screen(), spirv::composite_pixel, settings));
    if (settings.path == Path::compute) {
        if (settings.tuning == Tuning::gpu) clear_depth = make.compute(spirv::clear_depth);
        rasterise_patches =
            PipelineMaker(device, layout.get(), cells_per_thread()).compute(spirv::rasterise_patches);
        rasterise_clipped_patches = make.compute(spirv::rasterise_clipped_patches);
        rasterise_bands = make.compute(spirv::rasterise_bands);
    } else {
        GraphicsSettings sheer = sheer_drawing();
        sheer.stages.push_back({VK_SHADER_STAGE_FRAGMENT_BIT, spirv::sheer_pixel});
        patch_depth = {make.graphics(patch_drawing(settings)), make.graphics(sheer)};
    }
}

void Pipelines::prepare_shading(Show show) {
    const auto index = static_cast<std::size_t>(show);
    if (shade[index] || forward[index].ordinary) return;
    PipelineMaker make(device, layout.get(), static_cast<std::int32_t>(show));
    if (settings.shading == Shading::deferred) {
        shade[index] =
            shades_in_compute()
                ? make.compute(spirv::shade)
                : make.graphics(in_hosts_pass(full_screen(), spirv::shaded_composite_pixel, settings));
        return;
    }
    if (awkward_patches() != gpu::awkward_never)
        forward[index].sheer =
            make.graphics(in_hosts_pass(sheer_drawing(), spirv::forward_sheer_pixel, settings));
    forward[index].ordinary =
        make.graphics(in_hosts_pass(patch_drawing(settings), spirv::forward_ground_pixel, settings));
}

std::uint32_t Pipelines::awkward_patches() const {
    if (settings.path == Path::compute) return gpu::awkward_if_clipped;
    if (settings.shading == Shading::deferred) return gpu::awkward_if_sheer;
    return settings.samples == VK_SAMPLE_COUNT_1_BIT ? gpu::awkward_if_sheer_or_near : gpu::awkward_never;
}

}  // namespace talus::vulkan
