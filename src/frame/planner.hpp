#pragma once

#include "frame/report.hpp"
#include "residency/tile_transfers.hpp"
#include "residency/upload_allowance.hpp"
#include "residency/view_streaming.hpp"
#include "talus/live_world.hpp"

namespace talus {

/// It refers to the view, the look and the detail.
FrameRequest request_for(const BasicView& view, const Look& look, const Detail& detail, double pixel_error,
                         const FrameTechnique& technique);

/// All of a renderer that needs no graphics API: the world that it follows, which tiles are on the GPU, and
/// what each view is to draw.
///
/// For each view: `follow_edits`, `make_plan`, staging the transfers, and `commit` once nothing can fail.
class FramePlanner {
public:
    /// `world` is how `live` stands, if there is one. It waits for the coarsest tiles.
    FramePlanner(std::optional<LiveWorld> live, World world, std::size_t memory_bytes, PoolLimits limits);

    const WorldData& world() const { return world_.data(); }
    bool is_live() const { return live_.has_value(); }
    const TileTransfers& transfers() const { return transfers_; }
    FramePlan& plan() { return plan_; }

    /// It acts once a frame, so that all its views draw the same ground. True if the world has got holes or
    /// lost them, which takes another technique.
    bool follow_edits(std::uint64_t frame);

    void make_plan(const FrameSettings& settings, const BasicView& view, const FrameRequest& request,
                   ViewStreaming& streaming);

    /// The pools now count as holding what was staged, and the plan's tiles get their slots. It fills
    /// `report`.
    void commit(const FrameTechnique& technique, const FrameRequest& request, const ViewStreaming& streaming,
                FrameReport& report);

    /// For a frame that reads heights in the host's pass. Fails if they are gone. A tile for shading that is
    /// lost only gives way to a coarser one.
    void check_still_held(const FrameReport& report) const;

private:
    std::optional<LiveWorld> live_;
    World world_;
    std::uint64_t frame_ = 0;
    TileTransfers transfers_;
    FramePlan plan_;
    UploadAllowance allowance_;
    int uploaded_tiles_ = 0;
};

}  // namespace talus
