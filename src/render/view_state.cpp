#include "render/view_state.hpp"

#include <algorithm>

#include "core/failure.hpp"
#include "render/frame.hpp"

namespace talus {
namespace render {

FrameInFlight::FrameInFlight(gpu::Device& device)
    : commands(device), counters(device.create_buffer(reported_counter_bytes, gpu::BufferKind::readback)) {}

FrameInFlight& ViewState::free_frame() {
    constexpr std::size_t max_frames = 64;
    if (const auto found = std::ranges::find(frames_, false, &FrameInFlight::is_running);
        found != frames_.end()) {
        found->commands.reset();
        return *found;
    }
    if (frames_.size() == max_frames)
        fail("{} frames of one view have not finished; report finished frames in Frame::finished",
             max_frames);
    return frames_.emplace_back(*device_);
}

void ViewState::retire(std::uint64_t finished_frame) {
    for (FrameInFlight& frame : frames_) {
        const FrameReport& report = frame.report;
        if (!frame.is_running || report.statistics.frame > finished_frame) continue;
        if (!latest_ || report.statistics.frame >= latest_->frame)
            latest_ = report.finished(reinterpret_cast<const shader::uint*>(frame.counters->bytes()),
                                      pass_times(frame.commands, report.shades_in_compute));
        frame.is_running = false;
        frame.commands.release();
        if (prepared == &frame) prepared = nullptr;
    }
}

}  // namespace render

BasicView::BasicView() = default;
BasicView::BasicView(BasicView&&) noexcept = default;
BasicView& BasicView::operator=(BasicView&&) noexcept = default;
BasicView::~BasicView() = default;

std::optional<FrameStatistics> BasicView::statistics(std::uint64_t finished_frame) {
    if (!state_) return std::nullopt;
    state_->retire(finished_frame);
    return state_->latest_statistics();
}

MissingTiles BasicView::missing_tiles() const {
    return state_ ? state_->history.streaming.missing_tiles() : MissingTiles();
}

}  // namespace talus
