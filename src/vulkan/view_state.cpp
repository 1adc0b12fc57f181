#include "vulkan/view_state.hpp"

#include "core/failure.hpp"
#include "vulkan/physical_devices.hpp"

namespace talus::vulkan {

FrameRecord::FrameRecord(const HostDevice& host)
    : timer(host),
      counters(host, 3 * sizeof(shader::uint) * shader::counter_count, VK_BUFFER_USAGE_TRANSFER_DST_BIT,
               Residence::readback) {}

FrameStatistics FrameRecord::read() const {
    return finished(counters.mapped<const shader::uint>(),
                    timer.read(pipelines.technique.shades_in_compute()));
}

void FrameRecord::release() {
    targets.reset();
    texture_staging = {};
    models.retire();
    if (staging.size_bytes() > max_kept_staging_bytes) staging = {};
}

void ViewState::suit(PipelineLibrary& library, const TilePools& pools, const LayerTextures& textures,
                     const TargetShape& shape, Show show) {
    const Technique& technique = shape.technique;
    if (show == Show::wireframe && !host_.enabled.fill_mode_non_solid)
        fail(
            "this device does not have fillModeNonSolid enabled, which the wireframe needs; show factors or "
            "levels");
    if (pipelines_.technique != technique || pipelines_.show != show)
        pipelines_ = find_pipelines(library, technique, show);
    if (!targets_ || *targets_ != shape) {
        check_picture_size(host_.physical_device, shape.size_px);
        targets_ = std::make_shared<ViewTargets>(host_, library, pools, textures, shape);
        targets_are_new_ = true;
    }
}

void ViewState::equip(FrameRecord& record) {
    record.pipelines = pipelines_;
    record.targets = targets_;
    record.targets_are_new = std::exchange(targets_are_new_, false);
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

ViewImages View::images() const {
    const ViewTargets* targets = state_ ? state_->targets() : nullptr;
    if (!targets) return {};
    const auto target = [](const Image& image, bool is_wanted) {
        return is_wanted ? ViewImages::Target{image.handle(), image.view()} : ViewImages::Target();
    };
    return {target(targets->albedo_roughness, targets->technique.describes),
            target(targets->normal_layer, targets->technique.describes),
            target(targets->motion, targets->technique.tracks_motion)};
}

MissingTiles View::missing_tiles() const {
    return state_ ? state_->streaming.missing_tiles() : MissingTiles();
}

}  // namespace talus::vulkan
