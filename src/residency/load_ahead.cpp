#include "residency/load_ahead.hpp"

#include <algorithm>

namespace talus {
namespace {

constexpr std::chrono::milliseconds forecast_period(100);
constexpr double lead_s = 1;

}  // namespace

void LoadAhead::update(const Residency& residency, const FrameRequest& request, const Heading& heading,
                       Clock::time_point now) {
    const bool is_busy = residency.upload_count() > 0;
    const bool is_redirected = heading.destination != last_destination_;
    if (is_redirected || !last_ || now - last_->time >= (is_busy ? 2 : 1) * forecast_period) {
        const std::optional<Sighting> before = std::exchange(last_, Sighting{request.camera, now});
        const bool is_moving =
            heading.velocity_m_per_s || (heading.guesses && (!before || before->camera != request.camera));
        if (is_redirected || is_moving || awaited_tiles_ > 0) {
            start_round(residency, request, heading, before);
            return;
        }
    }
    if (!next_around_ || is_busy) return;
    add(residency, request, request.camera, Forecast::Reach::all_around, *next_around_);
    next_around_ = next_around_ == TileKind::heights ? std::optional(TileKind::slopes) : std::nullopt;
    residency.world().request_tiles(this, Urgency::soon, absent_);
}

void LoadAhead::start_round(const Residency& residency, const FrameRequest& request, const Heading& heading,
                            const std::optional<Sighting>& before) {
    const auto add_both = [&](const Camera& camera, Forecast::Reach reach) {
        add(residency, request, camera, reach, TileKind::heights);
        add(residency, request, camera, reach, TileKind::slopes);
    };
    foreseen_.clear();
    absent_.clear();
    last_destination_ = heading.destination;
    awaited_tiles_ = 0;
    if (heading.destination) {
        add_both(*heading.destination, Forecast::Reach::exact);
        const int failed_tiles = residency.world().request_tiles(this, Urgency::soon, absent_);
        awaited_tiles_ = static_cast<int>(absent_.size()) - failed_tiles;
    }

    if (heading.guesses || heading.velocity_m_per_s) {
        Camera ahead = request.camera;
        glm::dvec3 seen_m_per_s(0);
        if (before && last_ && last_->time > before->time)
            seen_m_per_s = (ahead.eye_m - before->camera.eye_m) /
                           std::chrono::duration<double>(last_->time - before->time).count();
        ahead.eye_m = glm::clamp(ahead.eye_m + lead_s * heading.velocity_m_per_s.value_or(seen_m_per_s),
                                 -max_coordinate_m, max_coordinate_m);
        add_both(ahead, Forecast::Reach::generous);
        next_around_ = TileKind::heights;
    }
    residency.world().request_tiles(this, Urgency::soon, absent_);
}

void LoadAhead::add(const Residency& residency, const FrameRequest& request, const Camera& camera,
                    Forecast::Reach reach, TileKind kind) {
    // The cache has 2.8 blocks for each slot of a pool. One holds the heights that are on the GPU, and the
    // frame's own tiles pass through what these leave.
    const std::size_t most = residency.capacity(TileKind::heights) * 3 / 2;
    const std::size_t earlier = foreseen_.size();
    forecast_.add(residency, request, camera, reach, kind, most, foreseen_);
    // Looking for a tile also keeps it in RAM.
    for (const TileId tile : std::span(foreseen_).subspan(earlier))
        if (!residency.world().find(tile)) absent_.push_back(tile);
}

}  // namespace talus
