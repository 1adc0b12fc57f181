#pragma once

#include <algorithm>
#include <deque>
#include <memory>
#include <optional>
#include <utility>

#include "core/failure.hpp"
#include "frame/report.hpp"
#include "residency/view_streaming.hpp"

namespace talus {

/// A first frame or a jump can stage hundreds of megabytes, which are not worth keeping.
inline constexpr std::size_t max_kept_staging_bytes = std::size_t{16} << 20;
/// A staging buffer that grows takes this much more than it needs.
inline constexpr std::size_t staging_growth_bytes = std::size_t{4} << 20;

/// The frames of one view. A `Record` is a `FrameReport` with all that the frame holds on to until the GPU
/// has finished it. Then its `read` gives the statistics, and its `release` lets go.
template <class Record>
class FramesInFlight {
public:
    /// `owner` is anything that lives as long as the renderer.
    explicit FramesInFlight(std::weak_ptr<const void> owner) : owner_(std::move(owner)) {}

    bool belongs_to(const void* owner) const { return owner_.lock().get() == owner; }
    void check_owner(const void* owner) const {
        if (!belongs_to(owner)) fail("this view belongs to another renderer; use a new View");
    }

    /// One that no frame is using. A new one is made for `device`.
    Record& free_record(const auto& device) {
        constexpr std::size_t max_frames = 64;
        if (const auto found = std::ranges::find(slots_, false, &Slot::in_flight); found != slots_.end())
            return *found;
        if (slots_.size() == max_frames)
            fail("{} frames of one view have not finished; report finished frames in Frame::finished",
                 max_frames);
        return slots_.emplace_back(device);
    }

    /// Call it once nothing can stop the frame from being recorded.
    void start(Record& record) {
        static_cast<Slot&>(record).in_flight = true;
        prepared_ = &record;
    }

    void forget_prepared() { prepared_ = nullptr; }

    /// The frame that `draw` composites. It is given out once: drawn again in a later frame, its targets
    /// could be freed too soon.
    static Record& take_prepared(FramesInFlight* frames, const void* owner) {
        if (frames) frames->check_owner(owner);
        if (!frames || !frames->prepared_)
            fail("this view has no frame to draw; call prepare first, outside the pass");
        return *std::exchange(frames->prepared_, nullptr);
    }

    /// Reads the results of the frames that have finished, and frees their records.
    void retire(std::uint64_t finished_frame) {
        for (Slot& slot : slots_) {
            if (!slot.in_flight || slot.statistics.frame > finished_frame) continue;
            if (!latest_ || slot.statistics.frame >= latest_->frame) latest_ = slot.read();
            slot.in_flight = false;
            slot.release();
            if (prepared_ == &slot) prepared_ = nullptr;
        }
    }

    const std::optional<FrameStatistics>& latest_statistics() const { return latest_; }

    ViewStreaming streaming;

private:
    struct Slot : Record {
        using Record::Record;
        bool in_flight = false;
    };

    std::weak_ptr<const void> owner_;
    std::deque<Slot> slots_;
    Record* prepared_ = nullptr;
    std::optional<FrameStatistics> latest_;
};

}  // namespace talus
