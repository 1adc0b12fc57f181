#pragma once

#include "render/inputs.hpp"
#include "shared/constants.hlsli"
#include "shared/variant.hlsli"
#include "terrain/stream/world_data.hpp"

namespace talus::render {

enum class GroundMesh : std::uint8_t { error_patches, factor_patches, chunks };

struct AutomaticPath {
    Path path;
    const char* grounds;  ///< Why, as a phrase for a user.
};

/// What `Path::automatic` means on a device, under a rule that runs on every path.
AutomaticPath automatic_path(const gpu::Capabilities& device, Shading shading);
/// Fails if the settings need what the device lacks.
Path choose_path(const RenderSettings& settings, const gpu::Capabilities& device);

/// Whether deferred shading is a compute pass even for a view with no targets.
bool shades_best_in_compute(const RenderSettings& settings, const gpu::Capabilities& device);

/// The views that draw the triangles a second time.
inline bool is_overlay(Show show) {
    return show == Show::wireframe || show == Show::factors || show == Show::levels;
}

/// How one frame of one view is drawn: what follows from the settings, the device, the world and the view
/// together, with nothing left automatic. What a rule cannot use is off.
struct Technique {
    Technique(const Settings& settings, const gpu::Capabilities& device, const WorldData& world, bool is_live,
              const BasicView& view, const HostPasses& host);

    /// The same for the water's patches.
    Technique for_water() const;

    /// Which patches are drawn from the slow-path list.
    shader::uint slow_path_patches() const;
    /// Only a tessellator draws halved patches among the others at no cost.
    bool lists_halved_apart() const {
        return mesh == GroundMesh::error_patches && path != Path::tessellation && !draws_water;
    }
    int patches_per_thread() const { return tuning == Tuning::cpu ? shader::tile_patches : 1; }
    int cells_per_thread(int cells_in_row) const { return tuning == Tuning::cpu ? cells_in_row : 1; }
    /// What is under an overlay is plain.
    Show shown_beneath() const { return is_overlay(show) ? Show::plain : show; }
    bool draws_patches_in_hosts_pass() const { return shading == Shading::forward || is_overlay(show); }

    // Each has only what its shaders read, so that other changes need no new pipeline.
    shader::Variant selection_variant() const;
    shader::Variant mesh_variant() const;
    shader::Variant depths_variant() const {
        return {.has_water = shading_.has_water, .has_models = shading_.has_models};
    }
    shader::Variant with_shading(shader::Variant variant, Show shown) const;

    GroundMesh mesh;
    Path path;
    Tuning tuning;
    Shading shading;
    Show show;
    gpu::Attachments attachments;  ///< Of the pass that the host draws this view in.
    bool reversed_depth;
    bool casts;  ///< The picture is a light's.
    bool holed;
    bool morphs;
    bool culls_hidden;
    bool weighs_patches;  ///< The `error` rule has a budget.
    bool shades_in_compute;
    bool divides_models;
    bool has_water;
    bool has_models;
    bool draws_water = false;

private:
    shader::Variant shading_;
};

}  // namespace talus::render
