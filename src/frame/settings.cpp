#include "frame/settings.hpp"

#include <bit>
#include <cmath>

#include "core/failure.hpp"

namespace talus {

void check_settings(const FrameSettings& settings) {
    value_or_fail(validate_pixel_error(settings.pixel_error));
    if (settings.memory_bytes < min_memory_bytes)
        fail("{} bytes are too few for tiles; allow at least {} MB", settings.memory_bytes,
             min_memory_bytes >> 20);
    if (settings.loading > Loading::blocking)
        fail("the way of loading is no known one; use the values of its enum");
    if (settings.max_uploads_per_frame < 1)
        fail("with {} uploads a frame no tile would arrive; allow at least 1",
             settings.max_uploads_per_frame);
    value_or_fail(validate(settings.detail));
    check_depth_range(settings.depth_range, min_near_m);
}

void check_change(const FrameSettings& from, const FrameSettings& to) {
    if (to.memory_bytes != from.memory_bytes) fail("a renderer's memory cannot change; create another");
}

void check_samples(int samples) {
    if (!std::has_single_bit(static_cast<unsigned>(samples)))
        fail("{} samples a pixel are no power of two; give 1, 2, 4 or 8", samples);
}

void check_frame(Frame frame) {
    if (frame.current <= frame.finished)
        fail("frame {} cannot be recorded when frame {} has finished; count frames upwards", frame.current,
             frame.finished);
}

void check_basic_view(const BasicView& view) {
    value_or_fail(validate(view.camera));
    for (const std::optional<Camera>* other : {&view.selection_camera, &view.destination})
        if (*other) value_or_fail(validate(**other));
    if (view.velocity_m_per_s && !std::isfinite(glm::length(*view.velocity_m_per_s)))
        fail("the view's velocity is not finite; give metres a second, or leave it empty");
    if (glm::clamp(view.jitter_px, -0.5, 0.5) != view.jitter_px)
        fail("a jitter of {},{} is too much; give up to half a pixel each way", view.jitter_px.x,
             view.jitter_px.y);
    value_or_fail(validate(view.look));
}

}  // namespace talus
