#pragma once

#include "residency/load_ahead.hpp"

namespace talus {

/// One view's dealings with the loader.
class ViewStreaming {
public:
    /// Plans a complete frame, and waits for what that takes.
    void plan_blocking(FramePlan& plan, Residency& residency, const FrameRequest& request,
                       const Heading& heading);
    /// Plans a frame from what there is, and asks for the rest.
    void plan_in_background(FramePlan& plan, Residency& residency, const FrameRequest& request,
                            const Heading& heading, int upload_allowance);

    MissingTiles missing_tiles() const { return missing_tiles_; }

private:
    void ask_for_more(Residency& residency, const FrameRequest& request, const Heading& heading);

    LoadAhead load_ahead_;
    MissingTiles missing_tiles_;
};

}  // namespace talus
