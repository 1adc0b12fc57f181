#pragma once

#include <optional>

#include "lod/chunk_selection.hpp"
#include "lod/factor_grid.hpp"
#include "lod/reference_selection.hpp"
#include "lod/slope_selection.hpp"

namespace talus {

/// Its cameras are among the host's positions.
struct FrameRequest {
    const Camera& camera;
    const std::optional<Camera>& selection_camera;
    const Look& look;
    const Detail& detail;
    double pixel_error;
    bool occlusion_culling;
    gpu::uint awkward_patches;
};

/// Everything that the CPU decides about one frame of one view, under any rule and for any graphics API.
/// It keeps its memory from frame to frame.
class FramePlan {
public:
    /// With the tiles that `supply` has. It learns which are missing.
    void make(TileSupply& supply, const FrameRequest& request);

    /// Turns the indices of stored tiles, in `tiles` and `reference_pages`, into their slots in the pool.
    template <class SlotOf>
    void set_slots(const SlotOf& slot_of) {
        for (gpu::ViewTile& tile : tiles) tile.slot = slot_of(tile.slot);
        for (gpu::uint& page : reference_pages)
            if (page != gpu::no_tile) page = slot_of(page);
    }

    gpu::ViewConstants constants{};                       ///< For selection, and mostly for drawing too.
    std::optional<gpu::ViewConstants> drawing_constants;  ///< If selection has a camera of its own.
    std::vector<gpu::ViewTile> tiles;
    std::span<const std::uint8_t> importance;
    std::span<gpu::uint> reference_pages;
    ChosenChunks chunks;
    /// Under the `error` rule: the one that the tiles suffice for. A budget may relax it further.
    double selected_error_px = 0;
    bool is_held_back = false;  ///< Under that rule: whether ground is coarser than that, for want of tiles.
    double lowered_m = 0;       ///< As in `FrameStatistics`.

private:
    void start_constants(const WorldData& world, const Camera& camera, const FrameRequest& request);
    /// It may raise the camera.
    void select_patch_tiles(TileSupply& supply, Camera& camera, const FrameRequest& request);
    void select_factor_grid(TileSupply& supply, const Camera& camera, const FrameRequest& request);
    void select_shading(TileSupply& supply, const FrameRequest& request, gpu::ViewConstants& drawing);

    std::vector<int> stored_tiles_;
    TileSelection patch_tiles_;
    SlopeSelection slopes_;
    ReferenceSelection reference_;
    ImportanceTable importance_;
};

}  // namespace talus
