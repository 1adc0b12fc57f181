#pragma once

#include <algorithm>
#include <memory>
#include <vector>

#include "core/failure.hpp"
#include "talus/rendering.hpp"

namespace talus {

/// The frames that a renderer with no window has submitted and not yet received, each in a `Slot` of its own.
template <class Slot>
class PendingFrames {
public:
    PendingFrames(int most, const auto& device) : slots_(most) {
        for (std::unique_ptr<Slot>& slot : slots_) slot = std::make_unique<Slot>(device);
    }

    int count() const { return count_; }
    /// What the next one to be submitted is counted as.
    Frame next_frame() const { return {finished_ + count_ + 1, finished_}; }

    void check_idle() const {
        if (count_ > 0) fail("submitted frames are still pending; receive them first");
    }

    Slot& free_slot() {
        if (count_ == std::ssize(slots_)) fail("{} frames are pending already; receive one first", count_);
        return *slots_[count_];
    }

    /// Once that slot's frame is submitted.
    void push() { ++count_; }

    Slot& oldest() {
        if (count_ == 0) fail("no frame is pending; submit one first");
        return *slots_.front();
    }

    /// The oldest, for the caller to wait for.
    Slot& pop() {
        Slot& slot = oldest();
        // It becomes the first free slot, so a loop uses only as many canvases as it overlaps frames.
        std::rotate(slots_.begin(), slots_.begin() + 1, slots_.begin() + count_--);
        ++finished_;
        return slot;
    }

private:
    std::vector<std::unique_ptr<Slot>> slots_;  // The pending ones first, oldest first.
    int count_ = 0;
    std::uint64_t finished_ = 0;
};

}  // namespace talus
