#include "residency/forecaster.hpp"

namespace talus {

void Forecaster::run(const FrameRequest& request, std::span<const Outlook> outlooks) {
    outlooks_.assign(outlooks.begin(), outlooks.end());
    look_ = request.look;
    detail_ = request.detail;
    request_ = std::make_unique<FrameRequest>(request.seen_by(camera_, no_camera_, look_, detail_));
    likely_tiles_ = 0;
    has_finished_ = false;
    task_->start([this] { foresee(); });
    is_running_ = true;
}

void Forecaster::foresee() {
    for (const Outlook& outlook : outlooks_) {
        camera_ = outlook.camera;
        request_->frustum_scale = outlook.frustum_scale;
        forecast_.add(*request_);
        if (outlook.is_likely) likely_tiles_ = forecast_.tiles().size();
    }
    forecast_.request(Urgency::later);
    has_finished_ = true;
}

void Forecaster::collect(std::vector<TileId>& uploads) {
    is_running_ = false;
    task_->wait();
    forecast_.end();
    uploads.clear();
    for (std::size_t index = likely_tiles_; index-- > 0;)
        if (const Forecast::Tile& tile = forecast_.tiles()[index]; tile.is_in_ram && tile.is_drawn)
            uploads.push_back(tile.id);
}

void Forecaster::close() {
    task_.reset();
    forecast_.end();
}

}  // namespace talus
