#include "vulkan/view_state.hpp"

#include "base/failure.hpp"
#include "vulkan/physical_devices.hpp"

namespace talus::vulkan {
namespace {

constexpr std::size_t max_frames_in_flight = 64;
/// A first frame or a jump can stage hundreds of megabytes, which are not worth keeping.
constexpr std::size_t max_kept_staging_bytes = std::size_t{16} << 20;

FrameStatistics finished_statistics(const FrameRecord& record) {
    FrameStatistics statistics = record.statistics;
    const auto* counters = record.counters.mapped<const gpu::uint>();
    const std::uint64_t patches =
        counters[gpu::drawn_list + gpu::list_length] + counters[gpu::awkward_list + gpu::list_length];
    statistics.triangles = patches * gpu::patch_triangles;
    statistics.hidden_triangles = std::uint64_t{counters[gpu::counter_hidden]} * gpu::patch_triangles;
    statistics.bound_met = statistics.bound_met && counters[gpu::counter_starved] == 0;
    const PassTimes& passes = statistics.passes = record.timer.read(record.shaded_in_compute);
    statistics.gpu_ms =
        passes.upload_ms + passes.select_ms + passes.occlusion_ms + passes.depth_ms + passes.shade_ms;
    return statistics;
}

}  // namespace

FrameRecord::FrameRecord(const HostDevice& host)
    : timer(host),
      counters(host, sizeof(gpu::uint) * gpu::counter_count, VK_BUFFER_USAGE_TRANSFER_DST_BIT,
               Residence::readback) {}

FrameRecord& ViewState::free_record(const Pipelines& pipelines, const TilePools& pools, glm::ivec2 size_px) {
    if (!targets_ || targets_->size_px != size_px) {
        check_picture_size(host_.physical_device, size_px);
        targets_ = std::make_shared<ViewTargets>(host_, pipelines, pools, size_px);
        targets_are_new_ = true;
    }
    const auto found = std::ranges::find(records_, false, &FrameRecord::in_flight);
    if (found == records_.end() && records_.size() == max_frames_in_flight)
        fail("{} frames of one view have not finished; report finished frames in Frame::finished",
             records_.size());
    return found != records_.end() ? *found : records_.emplace_back(host_);
}

void ViewState::start(FrameRecord& record) {
    record.in_flight = true;
    record.targets = targets_;
    record.targets_are_new = std::exchange(targets_are_new_, false);
    prepared_ = &record;
}

void ViewState::retire(std::uint64_t finished_frame) {
    for (FrameRecord& record : records_) {
        if (!record.in_flight || record.statistics.frame > finished_frame) continue;
        if (!latest_ || record.statistics.frame >= latest_->frame) latest_ = finished_statistics(record);
        record.in_flight = false;
        record.targets.reset();
        if (record.staging.size_bytes() > max_kept_staging_bytes) record.staging = {};
        if (prepared_ == &record) prepared_ = nullptr;
    }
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

}  // namespace talus::vulkan
