#pragma once

#include <optional>

#include "lod/chunk_selection.hpp"
#include "lod/displacement_selection.hpp"
#include "lod/eye_level.hpp"
#include "lod/factor_grid.hpp"
#include "lod/page_selection.hpp"
#include "lod/reference_selection.hpp"
#include "lod/shadow_plan.hpp"
#include "lod/view_light.hpp"

namespace talus {

/// Its cameras are among the host's positions.
struct FrameRequest {
    const Camera& camera;
    const std::optional<Camera>& selection_camera;
    const Look& look;
    const Detail& detail;
    double pixel_error;
    bool occlusion_culling;
    shader::uint slow_path_patches;
    bool describes_surface = false;  ///< Materials are needed, whatever is shown.
    /// Clip space from the host's positions, if the picture is a light's.
    const glm::dmat4* caster = nullptr;
    bool has_water = false;
    /// For a forecast: how many times wider the frustum is made. Infinity takes in every direction.
    float frustum_scale = 1;

    /// For a forecast: a frame like this one, but no light's. It refers to the arguments.
    FrameRequest seen_by(const Camera& other, const std::optional<Camera>& selecting, const Look& own_look,
                         const Detail& own_detail) const {
        return {other,       selecting,         own_look,          own_detail,
                pixel_error, occlusion_culling, slow_path_patches, describes_surface,
                nullptr,     has_water};
    }
};

/// Everything that the CPU decides about one frame of one view, under any rule and for any graphics API.
/// It keeps its memory from frame to frame.
class FramePlan {
public:
    /// With the tiles that `provider` has. It learns which are missing.
    void make(TileProvider& provider, const FrameRequest& request);

    /// Moves what is drawn, and nothing that was selected, to the right and down.
    void jitter(glm::dvec2 jitter_px);
    const shader::ViewConstants& drawn() const { return drawing_constants ? *drawing_constants : constants; }
    shader::ViewConstants& drawn() { return drawing_constants ? *drawing_constants : constants; }
    /// If the view has cascades.
    const CascadeKeys& cascade_keys() const { return shadows_.keys(); }

    shader::ViewConstants constants{};                       ///< For selection, and mostly for drawing too.
    std::optional<shader::ViewConstants> drawing_constants;  ///< If selection has a camera of its own.
    std::vector<shader::ViewTile> tiles;
    std::span<const std::uint8_t> importance;
    std::span<shader::uint> reference_pages;
    std::vector<shader::DisplacementEntry> displacement_table;  ///< Empty with no displacement.
    std::vector<shader::HoleTile> hole_tiles;  ///< If the world has holes, and the horizon culls.
    ChosenChunks chunks;
    /// Under the `error` rule: the one that the tiles suffice for. A budget may relax it further.
    double selected_error_px = 0;
    bool uses_fallback = false;  ///< Under that rule: whether ground is coarser than that, for want of tiles.
    double lowered_m = 0;        ///< As in `FrameStatistics`.
    EyeLevel eye_level = EyeLevel::unknown;  ///< It is found under that rule alone.

private:
    void start_constants(const WorldData& world, const Camera& camera, const FrameRequest& request);
    /// Returns the pixel error, relaxed until the tiles that it needs fit their pool.
    double select_displacement(const TileProvider& provider, const Camera& camera, double pixel_error);
    /// It may raise the camera.
    void select_patch_tiles(TileProvider& provider, Camera& camera, const FrameRequest& request);
    void select_factor_grid(TileProvider& provider, const Camera& camera, const FrameRequest& request);
    void select_shading(TileProvider& provider, const Camera& camera, const FrameRequest& request);

    std::vector<int> stored_tiles_;
    TileSelection patch_tiles_;
    DisplacementSelection displacement_;
    std::vector<int> casting_displacement_;
    SlopeSelection slopes_;
    SlopeSelection shaded_heights_;
    PageSelection pages_;
    ShadowPlan shadows_;
    ViewLighting lighting_;
    ReferenceSelection reference_;
    ImportanceTable importance_;
};

}  // namespace talus
