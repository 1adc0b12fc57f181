#pragma once

#include <deque>

#include "render/frame_context.hpp"
#include "render/planner.hpp"

namespace talus::render {

/// What one frame of a view holds on to until the GPU has finished it.
struct FrameInFlight {
    explicit FrameInFlight(gpu::Device& device);

    gpu::CommandList commands;
    std::shared_ptr<gpu::Buffer> counters;  ///< The device's counts, read back.
    FrameReport report;
    KeptLight light;
    bool is_running = false;
};

/// A view's own resources, and its frames in flight.
class ViewState {
public:
    explicit ViewState(std::shared_ptr<gpu::Device> device)
        : device_(std::move(device)), resources(*device_) {}

    /// Each renderer has a `gpu::Device` of its own.
    bool belongs_to(const gpu::Device& device) const { return device_.get() == &device; }

    /// One that the GPU is not using, with an empty list.
    FrameInFlight& free_frame();
    /// Reads the results of the frames that have finished, and frees them.
    void retire(std::uint64_t finished_frame);
    const std::optional<FrameStatistics>& latest_statistics() const { return latest_; }

private:
    std::shared_ptr<gpu::Device> device_;  // First, so that it outlives the rest.
    std::deque<FrameInFlight> frames_;
    std::optional<FrameStatistics> latest_;

public:
    gpu::ResourcePool resources;
    ViewHistory history;
    KeptLight light;
    /// The frame that `draw` has yet to draw.
    FrameInFlight* prepared = nullptr;
    ViewImages images;
    gpu::Attachments checked_caster;  ///< So that a steady frame does not ask the device again.
};

}  // namespace talus::render
