#pragma once

#include "lod/scenery_plan.hpp"
#include "render/report.hpp"
#include "residency/tile_transfers.hpp"
#include "residency/upload_allowance.hpp"
#include "residency/view_streaming.hpp"

namespace talus::render {

/// What a view remembers from frame to frame on the CPU. No change of settings wipes it.
struct ViewHistory {
    ViewStreaming streaming;
    std::optional<Camera> last_camera;
};

/// The CPU's half of a renderer: the world that it follows, which tiles are on the GPU, and what each view is
/// to draw.
///
/// For each view: `follow_edits`, `make_plan`, staging the transfers, and `commit` once nothing can fail.
class FramePlanner {
public:
    /// `world` is how `live` stands, if there is one. It waits for the coarsest tiles.
    FramePlanner(std::optional<LiveWorld> live, World world, std::size_t memory_bytes, PoolLimits limits);

    const WorldData& world() const { return world_.data(); }
    bool is_live() const { return live_.has_value(); }
    const TileTransfers& transfers() const { return transfers_; }
    const FramePlan& plan() const { return plan_; }
    const SceneryPlan& scenery() const { return scenery_; }

    /// It acts once a frame, so that all its views draw the same ground.
    void follow_edits(std::uint64_t frame);

    FrameReport make_plan(const Settings& settings, const Technique& technique, const BasicView& view,
                          const HostPasses& host, ViewHistory& history);

    void pause_growth() { transfers_.residency().pause_growth(); }

    /// The pools now count as holding what was staged.
    void commit() { transfers_.residency().commit(); }

    /// Fails if the frame reads heights in the host's pass, and they are gone. A tile for shading that is
    /// lost only gives way to a coarser one.
    void check_still_held(const FrameReport& report) const;

private:
    int plan_tiles(const Settings& settings, const BasicView& view, const FrameRequest& request,
                   ViewStreaming& streaming);
    FrameReport report_of(const Technique& technique, const FrameRequest& request) const;

    std::optional<LiveWorld> live_;
    World world_;
    std::uint64_t frame_ = 0;
    TileTransfers transfers_;
    FramePlan plan_;
    SceneryPlan scenery_;
    UploadAllowance allowance_;
};

}  // namespace talus::render
