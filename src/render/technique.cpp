#include "render/technique.hpp"

#include "core/failure.hpp"
#include "lod/factor_grid.hpp"
#include "shared/scenery.hlsli"

namespace talus::render {
namespace {

static_assert(static_cast<int>(Show::shaded) == shader::show_shaded &&
              static_cast<int>(Show::normals) == shader::show_normals &&
              static_cast<int>(Show::plain) == shader::show_plain &&
              static_cast<int>(Show::wireframe) == shader::show_wireframe &&
              static_cast<int>(Show::factors) == shader::show_factors &&
              static_cast<int>(Show::levels) == shader::show_levels &&
              static_cast<int>(Show::error) == shader::show_error &&
              static_cast<int>(Show::shadow) == shader::show_shadow &&
              static_cast<int>(Show::ao) == shader::show_ao &&
              static_cast<int>(Show::layers) == shader::show_layers &&
              static_cast<int>(Show::albedo) == shader::show_albedo);
static_assert(static_cast<int>(ShadingCost::low) == shader::cost_low &&
              static_cast<int>(ShadingCost::full) == shader::cost_full);
static_assert(max_layers == shader::layer_capacity && max_point_lights == shader::lamp_capacity &&
              max_host_shadow_maps == shader::host_shadow_capacity);
static_assert(water_label == shader::layer_of_water && model_label == shader::layer_of_models);

GroundMesh mesh_of(Lod lod) {
    if (lod == Lod::error) return GroundMesh::error_patches;
    return lod == Lod::chunks ? GroundMesh::chunks : GroundMesh::factor_patches;
}

Tuning tuning_for(Tuning asked, const gpu::Capabilities& device) {
    if (asked != Tuning::automatic) return asked;
    return device.kind == gpu::DeviceKind::software ? Tuning::cpu : Tuning::gpu;
}

/// Whether it keeps vertices on as fine a grid as the promised error counts on.
bool rasterises_finely(const gpu::Capabilities& device) {
    return device.subpixel_bits >= shader::subpixel_bits;
}

constexpr int flag(bool is_set) {
    return is_set ? 1 : 0;
}

}  // namespace

AutomaticPath automatic_path(const gpu::Capabilities& device, Shading shading) {
    if (shading == Shading::deferred) {
        if (device.kind == gpu::DeviceKind::software)
            return {Path::compute, "a software driver runs it faster than its own vertex pipeline"};
        if (device.kind == gpu::DeviceKind::discrete)
            return {Path::compute, "a discrete GPU draws pixel-sized triangles fastest in its compute units"};
        if (!rasterises_finely(device))
            return {Path::compute, "its own rasteriser rounds vertices too coarsely to keep the error"};
    }
    if (!device.has_tessellation) return {Path::grid, "a hardware path suits it, and it has no tessellation"};
    return {Path::tessellation, shading == Shading::forward
                                    ? "forward shading needs a hardware path"
                                    : "on shared memory, atomics cost more than a depth test"};
}

Path choose_path(const RenderSettings& settings, const gpu::Capabilities& device) {
    const Lod lod = settings.detail.lod;
    Path path = settings.path != Path::automatic ? settings.path : path_needed_by(lod);
    if (path == Path::tessellation && !device.has_tessellation)
        fail("this device does not have tessellationShader enabled; use the {}",
             is_factor_rule(lod) ? "error or chunks rule" : "grid or compute path");
    if (path == Path::automatic) path = automatic_path(device, settings.shading).path;
    if (lod == Lod::error && path != Path::compute && !rasterises_finely(device))
        fail(
            "this device's rasteriser has a subPixelPrecisionBits of {}, and the error rule needs {}; use "
            "the "
            "compute path with deferred shading and no MSAA, or another rule",
            device.subpixel_bits, shader::subpixel_bits);
    return path;
}

bool shades_best_in_compute(const RenderSettings& settings, const gpu::Capabilities& device) {
    // A CPU shades faster during the copy into the host's pass. Without specialisation, that would take as
    // many of the largest shaders again.
    return settings.shading == Shading::deferred &&
           (tuning_for(settings.tuning, device) == Tuning::gpu || !device.specialises ||
            settings.needs_deferred_shading());
}

Technique::Technique(const Settings& settings, const gpu::Capabilities& device, const WorldData& world,
                     bool is_live, const BasicView& view, const HostPasses& host)
    : mesh(mesh_of(settings.detail.lod)),
      path(choose_path(settings, device)),
      tuning(tuning_for(settings.tuning, device)),
      shading(host.caster ? Shading::forward : settings.shading),
      show(host.caster ? Show::plain : view.look.show),
      attachments(host.caster ? host.caster->attachments : settings.attachments),
      reversed_depth(host.caster ? host.caster->reversed_depth : settings.depth_range.reversed),
      casts(host.caster.has_value()),
      holed(world.info().voids == Voids::hole),
      morphs(mesh == GroundMesh::error_patches && settings.detail.morph),
      culls_hidden(mesh == GroundMesh::error_patches && settings.occlusion_culling && !casts),
      weighs_patches(mesh == GroundMesh::error_patches && settings.detail.max_triangles != 0),
      shades_in_compute(!casts && (host.targets || shades_best_in_compute(settings, device))),
      divides_models(device.has_tessellation && settings.path != Path::grid),
      has_water(view.water && !casts),
      has_models(!view.instances.empty()),
      shading_{.shading_cost = static_cast<int>(settings.detail.shading_cost),
               .displaced = flag(world.appearance().displaces()),
               .layer_count = static_cast<int>(world.appearance().layers().size()),
               .faceted = flag(settings.normals == Normals::derivatives),
               .color_mapped = flag(world.appearance().materials().color_size.x != 0),
               .host_shadowed = flag(host.shadows && !casts),
               // From the start, so that the first crater waits for no pipeline.
               .has_decals = flag(is_live || world.tile_source().has_decals()),
               .has_water = flag(has_water),
               .has_models = flag(has_models)} {
    if (casts && path == Path::compute) path = Path::grid;
    if (show == Show::wireframe && !device.has_wireframe)
        fail(
            "this device does not have fillModeNonSolid enabled, which the wireframe needs; show factors or "
            "levels");
}

Technique Technique::for_water() const {
    Technique water = *this;
    water.mesh = GroundMesh::error_patches;
    water.morphs = water.holed = false;
    water.draws_water = true;
    return water;
}

shader::uint Technique::slow_path_patches() const {
    if (mesh != GroundMesh::error_patches || casts) return shader::slow_path_never;
    if (path == Path::compute) return shader::slow_path_if_clipped;
    if (draws_water) return shader::slow_path_never;
    if (shading == Shading::deferred) return shader::slow_path_if_sheer;
    return attachments.samples > 1 ? shader::slow_path_never : shader::slow_path_if_sheer_or_near;
}

shader::Variant Technique::selection_variant() const {
    return {.morphs = flag(morphs),
            .budgeted = flag(weighs_patches),
            .run_length = patches_per_thread(),
            .displaced = shading_.displaced};
}

shader::Variant Technique::mesh_variant() const {
    return {.morphs = flag(morphs),
            .holed = flag(holed),
            .displaced = shading_.displaced,
            .casts = flag(casts),
            .draws_water = flag(draws_water)};
}

shader::Variant Technique::with_shading(shader::Variant variant, Show shown) const {
    variant.shown = static_cast<int>(shown);
    variant.shading_cost = shown == Show::shaded ? shading_.shading_cost : shader::cost_full;
    variant.displaced = shading_.displaced;
    variant.layer_count = shading_.layer_count;
    variant.faceted = shading_.faceted;
    variant.color_mapped = shading_.color_mapped;
    variant.host_shadowed = shading_.host_shadowed;
    variant.has_decals = shading_.has_decals;
    variant.has_water = shading_.has_water;
    variant.has_models = shading_.has_models;
    return variant;
}

}  // namespace talus::render
