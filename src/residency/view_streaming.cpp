#include "residency/view_streaming.hpp"

#include <limits>

namespace talus {

void ViewStreaming::plan_blocking(FramePlan& plan, Residency& residency, const FrameRequest& request,
                                  const Heading& heading) {
    residency.release();
    // Tiles tell what else is needed, so it can take a few rounds.
    do {
        residency.start(std::numeric_limits<int>::max());
        plan.make(residency, request);
    } while (residency.wait_for_missing());
    ask_for_more(residency, request, heading);
}

void ViewStreaming::plan_in_background(FramePlan& plan, Residency& residency, const FrameRequest& request,
                                       const Heading& heading, int upload_allowance) {
    residency.release();
    residency.start(upload_allowance);
    plan.make(residency, request);
    ask_for_more(residency, request, heading);
    load_ahead_.upload_early(residency);
}

void ViewStreaming::ask_for_more(Residency& residency, const FrameRequest& request, const Heading& heading) {
    const std::span<const TileId> missing = residency.missing();
    // An empty list takes back what the last frame asked for.
    if (!missing.empty() || missing_tiles_.needed > 0)
        missing_tiles_.failed = residency.world().request_tiles(this, Urgency::now, missing);
    missing_tiles_.needed = static_cast<int>(missing.size()) + residency.deferred_count();
    load_ahead_.update(residency, request, heading);
    missing_tiles_.at_destination = load_ahead_.awaited_tiles();
}

}  // namespace talus
