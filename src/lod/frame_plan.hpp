#pragma once

#include <optional>

#include "lod/chunk_selection.hpp"
#include "lod/factor_grid.hpp"
#include "lod/reference_selection.hpp"
#include "lod/slope_selection.hpp"

namespace talus {

struct FrameRequest {
    const Camera& camera;
    const std::optional<Camera>& selection_camera;
    const Look& look;
    const Detail& detail;
    double pixel_error;
    bool occlusion_culling;
    gpu::uint awkward_patches;
    int height_capacity;
    int slope_capacity;
};

/// Everything that the CPU decides about one frame of one view, under any rule and for any graphics API.
/// It keeps its memory from frame to frame.
class FramePlan {
public:
    void make(const World& world, const FrameRequest& request);

    /// Turns the indices of stored tiles, in `tiles` and `reference_pages`, into their slots in the pool.
    template <class SlotOf>
    void set_slots(const SlotOf& slot_of) {
        for (gpu::ViewTile& tile : tiles) tile.slot = slot_of(tile.slot);
        for (gpu::uint& page : reference_pages)
            if (page != gpu::no_tile) page = slot_of(page);
    }

    std::span<const int> slope_tiles() const { return slopes_.tiles(); }

    gpu::ViewConstants constants{};                       ///< For selection, and mostly for drawing too.
    std::optional<gpu::ViewConstants> drawing_constants;  ///< If selection has a camera of its own.
    std::vector<gpu::ViewTile> tiles;
    std::vector<int> stored_tiles;
    std::span<const std::uint8_t> importance;
    std::span<gpu::uint> reference_pages;
    ChosenChunks chunks;
    /// Under the `error` rule: the one that the tiles suffice for. A budget may relax it further.
    double selected_error_px = 0;

private:
    void select_geometry(const World& world, const Camera& camera, const FrameRequest& request);

    TileSelection patch_tiles_;
    SlopeSelection slopes_;
    ReferenceSelection reference_;
    ImportanceTable importance_;
};

}  // namespace talus
