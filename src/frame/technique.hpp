#pragma once

#include "frame/settings.hpp"
#include "shared/constants.hlsli"
#include "terrain/stream/world_data.hpp"

namespace talus {

enum class GroundMesh : std::uint8_t { error_patches, factor_patches, chunks };

/// What a frame's pipelines and targets depend on, on any graphics API, with nothing left automatic. What a
/// rule cannot use is off.
struct FrameTechnique {
    GroundMesh mesh{};
    Path path{};
    Tuning tuning{};
    bool culls_hidden = false;
    bool morphs = false;
    bool holed = false;
    bool displaced = false;
    bool weighs_patches = false;  ///< The `error` rule has a budget.
    bool weighs_water = false;
    FactorSpacing spacing{};
    ShadingCost shading_cost{};
    int layer_count = 0;
    bool color_mapped = false;
    bool has_decals = false;
    bool reversed_depth = true;
    /// A back end sets those that it offers.
    Shading shading = Shading::deferred;
    bool is_multisampled = false;
    bool faceted = false;
    bool describes = false;
    /// A view sets the rest.
    bool has_models = false;
    bool has_water = false;
    bool host_shadowed = false;
    bool casts = false;
    bool draws_water = false;  ///< In the copy that the water's pipelines are made for.

    bool operator==(const FrameTechnique&) const = default;

    /// Which patches are drawn from the slow-path list.
    shader::uint slow_path_patches() const;
    bool notes_patches() const { return morphs || weighs_patches; }
    bool fits_budget() const { return weighs_patches || mesh == GroundMesh::factor_patches; }
    int patches_per_thread() const { return tuning == Tuning::cpu ? shader::tile_patches : 1; }
    int cells_per_thread() const { return tuning == Tuning::cpu ? shader::patch_cells : 1; }
};

/// What a back end has decided for its device.
struct DeviceChoices {
    Path path;
    Tuning tuning;
    bool occlusion_culling;
};

inline Tuning tuning_for(Tuning asked, bool is_software) {
    if (asked != Tuning::automatic) return asked;
    return is_software ? Tuning::cpu : Tuning::gpu;
}

FrameTechnique frame_technique(const FrameSettings& settings, DeviceChoices choices, const WorldData& world,
                               bool is_live);

/// The views that draw the triangles a second time.
inline bool is_overlay(Show show) {
    return show == Show::wireframe || show == Show::factors || show == Show::levels;
}

}  // namespace talus
