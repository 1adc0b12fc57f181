#include "residency/load_ahead.hpp"

#include <algorithm>
#include <utility>

#include <boost/container/static_vector.hpp>
#include <glm/gtc/quaternion.hpp>

namespace talus {
namespace {

constexpr std::chrono::milliseconds forecast_period(100);
/// After this the thread that draws does the job itself, since a host's job system may have refused it.
constexpr std::chrono::milliseconds longest_forecast(500);

/// The frames to come whose tiles are uploaded early, and those whose tiles are loaded with a margin.
constexpr std::array likely_leads_s{0.15, 0.3};
constexpr std::array generous_leads_s{0.2, 0.6, 1.0};
/// Few turns go on for long.
constexpr double most_turn_radians = 0.8;

/// It needs all that a camera near by would.
Camera sharper(Camera camera) {
    constexpr double margin = 1.15;
    camera.size_px = glm::dvec2(camera.size_px) * margin;
    camera.focal_px *= margin;
    camera.centre_px *= margin;
    return camera;
}

glm::dvec3 shorter(glm::dvec3 a, glm::dvec3 b) {
    return glm::dot(a, a) < glm::dot(b, b) ? a : b;
}

}  // namespace

void LoadAhead::update(Residency& residency, const FrameRequest& request, const Heading& heading) {
    ++frames_in_round_;
    if (forecaster_ && forecaster_->is_closed()) forecaster_.reset();
    const auto since_round = last_ ? heading.now - last_->time : forecast_period;
    if (forecaster_ && forecaster_->is_running() &&
        (forecaster_->has_finished() || since_round >= longest_forecast)) {
        forecaster_->collect(early_uploads_);
        // They are not due until two rounds on.
        const int frames = 2 * frames_in_last_round_;
        uploads_per_frame_ = (static_cast<int>(early_uploads_.size()) + frames - 1) / frames;
    }

    const bool is_due = since_round >= forecast_period && !(forecaster_ && forecaster_->is_running());
    const bool is_moving =
        heading.velocity_m_per_s || (heading.guesses && (!last_ || last_->camera != request.camera));
    if (heading.destination != last_destination_ ||
        (heading.destination && is_due && (is_moving || awaited_tiles_ > 0)))
        look_at_destination(residency, request, heading);
    if (!is_due) return;

    frames_in_last_round_ = std::exchange(frames_in_round_, 0);
    Motion motion = follow_camera({request.camera, heading.now});
    motion.m_per_s = heading.velocity_m_per_s.value_or(motion.m_per_s);
    if (is_moving) start_forecast(residency, request, motion);
}

/// On this thread, since a host may ask at once whether it can jump.
void LoadAhead::look_at_destination(const Residency& residency, const FrameRequest& request,
                                    const Heading& heading) {
    if (!at_destination_) at_destination_ = std::make_unique<Forecast>();
    residency.start_forecast(*at_destination_, 0);
    if (heading.destination)
        at_destination_->add(request.seen_by(*heading.destination, {}, request.look, request.detail));
    awaited_tiles_ = at_destination_->request(Urgency::soon);
    at_destination_->end();
    last_destination_ = heading.destination;
}

/// The lesser of the last two rounds' motions, so that a jump is not taken for a speed.
LoadAhead::Motion LoadAhead::follow_camera(const Sighting& now) {
    Motion seen;
    if (last_) {
        const double elapsed_s = std::chrono::duration<double>(now.time - last_->time).count();
        glm::dquat turn =
            glm::normalize(now.camera.world_from_view * glm::inverse(last_->camera.world_from_view));
        if (turn.w < 0) turn = -turn;
        // The sine of half the angle, which is near enough to half the angle.
        seen = {(now.camera.eye_m - last_->camera.eye_m) / elapsed_s,
                2.0 * glm::dvec3(turn.x, turn.y, turn.z) / elapsed_s};
    }
    last_ = now;
    const Motion before = std::exchange(last_motion_, seen);
    return {shorter(seen.m_per_s, before.m_per_s), shorter(seen.radians_per_s, before.radians_per_s)};
}

void LoadAhead::start_forecast(Residency& residency, const FrameRequest& request, Motion motion) {
    const auto camera_after = [&](double lead_s) {
        Camera camera = request.camera;
        camera.eye_m =
            glm::clamp(camera.eye_m + lead_s * motion.m_per_s, -max_coordinate_m, max_coordinate_m);
        if (const double rate = glm::length(motion.radians_per_s); rate > 0)
            camera.world_from_view =
                glm::angleAxis(std::min(lead_s * rate, most_turn_radians), motion.radians_per_s / rate) *
                camera.world_from_view;
        return camera;
    };
    boost::container::static_vector<Forecaster::Outlook, likely_leads_s.size() + generous_leads_s.size() + 1>
        outlooks;
    // A light sees what no forecast knows of.
    if (!request.caster && !request.selection_camera)
        for (const double lead_s : likely_leads_s) outlooks.push_back({camera_after(lead_s), 1, true});
    for (const double lead_s : generous_leads_s) outlooks.push_back({sharper(camera_after(lead_s)), 1.5f});
    outlooks.push_back({request.camera, INFINITY});

    if (!forecaster_) forecaster_ = residency.add_forecaster();
    residency.start_forecast(forecaster_->forecast(), at_destination_ ? at_destination_->tiles().size() : 0);
    forecaster_->run(request, {outlooks.data(), outlooks.size()});
}

void LoadAhead::upload_early(Residency& residency) {
    // Starting a job has taken this frame's spare time.
    if (frames_in_round_ == 0 && frames_in_last_round_ > 2) return;
    while (!early_uploads_.empty() && residency.admit_early(early_uploads_.back(), uploads_per_frame_))
        early_uploads_.pop_back();
}

}  // namespace talus
