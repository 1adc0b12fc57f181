#include "render/offscreen.hpp"

#include <algorithm>

#include "core/failure.hpp"

namespace talus::render {
namespace {

Settings for_canvas(const gpu::Device& device, const RenderSettings& given) {
    Settings settings{given, Canvas::attachments(device, given.samples)};
    settings.depth_range = {};
    if (given.samples == 1 && shades_best_in_compute(given, device.capabilities()))
        settings.native_target_format = settings.attachments.color_format;
    if (settings.loading == Loading::automatic) settings.loading = Loading::blocking;
    check_settings(settings);
    return settings;
}

/// With no host, nothing needs depth to end at 1, so ground before the near plane keeps its true distance.
Camera with_early_clip(Camera camera) {
    camera.near_m = camera.ground_near_m();
    camera.ground_near_share = 1;
    return camera;
}

}  // namespace

Offscreen::Offscreen(OwnedBackend owned, std::optional<LiveWorld> live, World world,
                     const RenderSettings& settings, DepthKind depth_kind)
    : owned_(std::move(owned)),
      depth_kind_(depth_kind),
      renderer_(owned_.backend, std::move(live), std::move(world),
                for_canvas(*owned_.backend.device, settings)) {
    for (Slot& slot : slots_) slot.submission = queue().create_submission();
    creating_ms_ = owned_.since_queue.elapsed_ms();
}

void Offscreen::change(const RenderSettings& settings) {
    renderer_.change(for_canvas(renderer_.device(), settings));
}

bool Offscreen::needs_pass(const Look& look) const {
    return renderer_.settings().native_target_format == 0 || is_overlay(look.show);
}

Offscreen::Slot& Offscreen::free_slot(const Camera& camera, const Look& look) {
    if (pending_count_ == std::ssize(slots_))
        fail("{} frames are pending already; receive one first", pending_count_);
    value_or_fail(validate(camera));
    Slot& slot = slots_[pending_count_];
    // Its last frame may have failed before it finished.
    slot.submission->wait();
    if (!slot.canvas || !slot.canvas->suits(camera.size_px, renderer_.settings(), needs_pass(look))) {
        slot.canvas.reset();
        slot.canvas = std::make_unique<Canvas>(renderer_.device(), camera.size_px, renderer_.settings(),
                                               needs_pass(look));
    }
    return slot;
}

void Offscreen::submit(const Camera& camera, const Look& look, bool reads_back) {
    Slot& slot = free_slot(camera, look);
    slot.camera = view_.camera = with_early_clip(camera);
    slot.camera.centre_px += view_.jitter_px;
    view_.look = look;

    HostPasses host;
    if (!needs_pass(look)) host.targets = {.are_own = true};
    gpu::NativeCommands commands = slot.submission->record();
    renderer_.prepare(commands, {finished_frame_ + pending_count_ + 1, finished_frame_}, view_, host);
    if (!host.targets) {
        const gpu::PassTargets pass = slot.canvas->targets();
        renderer_.draw(commands, view_, &pass);
    }
    if (reads_back) slot.canvas->record_readback(commands, Renderer::images_of(view_));
    slot.submission->submit();
    ++pending_count_;
}

void Offscreen::receive(Picture& picture, bool reads_back) {
    if (pending_count_ == 0) fail("no frame is pending; submit one first");
    if (reads_back) slots_.front().canvas->reserve(picture);
    // It becomes the first free slot, so a loop uses only as many canvases as it overlaps frames.
    std::rotate(slots_.begin(), slots_.begin() + 1, slots_.begin() + pending_count_--);
    const Slot& slot = slots_[pending_count_];
    ++finished_frame_;
    slot.submission->wait();
    picture.statistics = view_.statistics(finished_frame_).value_or(FrameStatistics());
    if (reads_back) slot.canvas->read(slot.camera, depth_kind_, picture, renderer_.jobs());
}

Picture Offscreen::draw(const Camera& camera, const Look& look, bool reads_back) {
    if (pending_count_ > 0) fail("submitted frames are still pending; receive them first");
    Picture picture;
    if (reads_back) free_slot(camera, look).canvas->reserve(picture);
    submit(camera, look, reads_back);
    receive(picture, reads_back);
    return picture;
}

}  // namespace talus::render
