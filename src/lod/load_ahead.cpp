#include "lod/load_ahead.hpp"

#include <algorithm>

namespace talus {
namespace {

constexpr std::chrono::milliseconds forecast_period(100);
constexpr double lead_s = 1;

}  // namespace

void LoadAhead::update(const TileSupply& supply, const FrameRequest& request, const Heading& heading,
                       Clock::time_point now) {
    const bool looks_ahead = heading.guesses || heading.velocity_m_per_s;
    const bool is_redirected = heading.destination != last_destination_;
    if (!is_redirected && last_ && now - last_->time < forecast_period) return;

    const Camera& camera = request.camera;
    const std::optional<Sighting> before = std::exchange(last_, Sighting{camera, now});
    const bool has_moved = !before || before->camera != camera || heading.velocity_m_per_s;
    if (!is_redirected && awaited_tiles_ == 0 && !(looks_ahead && has_moved)) return;
    last_destination_ = heading.destination;

    // The cache has 2.8 blocks for each slot of a pool. One holds the heights that are on the GPU, and the
    // frame's own tiles pass through what these leave.
    const std::size_t most = supply.slot_count() * 3 / 2;
    const auto is_in_ram = [&](TileId tile) { return supply.world().store().find(tile) != nullptr; };
    tiles_.clear();
    if (heading.destination)
        forecast_.add(supply, request, *heading.destination, Forecast::Reach::exact, most, tiles_);
    awaited_tiles_ = static_cast<int>(std::ssize(tiles_) - std::ranges::count_if(tiles_, is_in_ram));
    if (looks_ahead) {
        const double elapsed_s = before ? std::chrono::duration<double>(now - before->time).count() : 0;
        const glm::dvec3 seen_m_per_s =
            elapsed_s > 0 ? (camera.eye_m - before->camera.eye_m) / elapsed_s : glm::dvec3(0);
        Camera ahead = camera;
        ahead.eye_m = glm::clamp(camera.eye_m + lead_s * heading.velocity_m_per_s.value_or(seen_m_per_s),
                                 -max_coordinate_m, max_coordinate_m);
        forecast_.add(supply, request, ahead, Forecast::Reach::generous, most, tiles_);
        forecast_.add(supply, request, camera, Forecast::Reach::all_around, most, tiles_);
    }
    std::erase_if(tiles_, is_in_ram);  // Which also keeps them there.
    supply.world().loader().wish(this, Urgency::soon, tiles_);
}

}  // namespace talus
