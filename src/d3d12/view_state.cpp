#include "d3d12/view_state.hpp"

namespace talus::d3d12 {

FrameRecord::FrameRecord(const HostDevice& host)
    : timer(host), counters(*host.device, sizeof(shader::uint) * shader::counter_count) {}

FrameStatistics FrameRecord::read() const {
    return finished(counters.read_as<std::array<shader::uint, shader::counter_count>>().data(), timer.read());
}

void FrameRecord::release() {
    targets.reset();
    texture_staging = {};
    staging.release();
}

View::View() = default;
View::View(View&&) noexcept = default;
View& View::operator=(View&&) noexcept = default;
View::~View() = default;

std::optional<FrameStatistics> View::statistics(std::uint64_t finished_frame) {
    if (!state_) return std::nullopt;
    state_->retire(finished_frame);
    return state_->latest_statistics();
}

MissingTiles View::missing_tiles() const {
    return state_ ? state_->streaming.missing_tiles() : MissingTiles();
}

}  // namespace talus::d3d12
