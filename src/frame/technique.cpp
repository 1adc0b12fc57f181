#include "frame/technique.hpp"

#include "lod/factor_grid.hpp"

namespace talus {
namespace {

GroundMesh mesh_of(Lod lod) {
    if (lod == Lod::error) return GroundMesh::error_patches;
    return lod == Lod::chunks ? GroundMesh::chunks : GroundMesh::factor_patches;
}

}  // namespace

FrameTechnique frame_technique(const FrameSettings& settings, DeviceChoices choices, const WorldData& world,
                               bool is_live) {
    const Detail& detail = settings.detail;
    const bool by_error = detail.lod == Lod::error;
    // A ray that goes through a hole can come up again behind any horizon.
    const bool holed = world.info().voids == Voids::hole;
    return {.mesh = mesh_of(detail.lod),
            .path = choices.path,
            .tuning = choices.tuning,
            .culls_hidden = by_error && choices.occlusion_culling && !holed,
            .morphs = by_error && detail.morph,
            .holed = holed,
            .displaced = world.appearance().displaces(),
            .weighs_patches = by_error && detail.max_triangles != 0,
            .weighs_water = detail.max_triangles != 0,
            .spacing = spacing_in_effect(detail.factors),
            .shading_cost = detail.shading_cost,
            .layer_count = static_cast<int>(world.appearance().layers().size()),
            .color_mapped = world.appearance().materials().color_size.x != 0,
            // From the start, so that the first crater waits for no pipeline.
            .has_decals = is_live || world.tile_source().has_decals(),
            .reversed_depth = settings.depth_range.reversed};
}

shader::uint FrameTechnique::slow_path_patches() const {
    if (mesh != GroundMesh::error_patches || casts) return shader::slow_path_never;
    if (path == Path::compute) return shader::slow_path_if_clipped;
    if (draws_water) return shader::slow_path_never;
    if (shading == Shading::deferred) return shader::slow_path_if_sheer;
    return is_multisampled ? shader::slow_path_never : shader::slow_path_if_sheer_or_near;
}

}  // namespace talus
