#include "core/failure.hpp"
#include "render/offscreen.hpp"

namespace talus {

BasicOffscreen::BasicOffscreen(std::unique_ptr<render::Offscreen> state) : state_(std::move(state)) {}
BasicOffscreen::BasicOffscreen(BasicOffscreen&&) noexcept = default;
BasicOffscreen& BasicOffscreen::operator=(BasicOffscreen&&) noexcept = default;
BasicOffscreen::~BasicOffscreen() = default;

const std::string& BasicOffscreen::device_name() const {
    return state_->queue().device_name();
}

bool BasicOffscreen::is_software() const {
    return state_->renderer().device().capabilities().kind == gpu::DeviceKind::software;
}

bool BasicOffscreen::has_timestamps() const {
    return state_->renderer().device().capabilities().has_timestamps;
}

Path BasicOffscreen::path() const {
    return state_->renderer().path();
}

const RenderSettings& BasicOffscreen::settings() const {
    return state_->renderer().settings();
}

Result<> BasicOffscreen::change(const RenderSettings& settings) {
    return guarded([&] { state_->change(settings); });
}

Result<> BasicOffscreen::set_pixel_error(double pixel_error) {
    return guarded([&] { state_->renderer().set_pixel_error(pixel_error); });
}

Result<std::vector<std::byte>> BasicOffscreen::pipeline_cache() const {
    return guarded([&] { return state_->renderer().device().save_pipeline_cache(); });
}

double BasicOffscreen::setup_ms() const {
    return state_->setup_ms();
}

void BasicOffscreen::set_selection_camera(const std::optional<Camera>& camera) {
    state_->view().selection_camera = camera;
}

void BasicOffscreen::set_jitter(glm::dvec2 jitter_px) {
    state_->view().jitter_px = jitter_px;
}

void BasicOffscreen::set_destination(const std::optional<Camera>& camera) {
    state_->view().destination = camera;
}

void BasicOffscreen::set_instances(std::span<const Instance> instances) {
    state_->view().instances.assign(instances.begin(), instances.end());
}

void BasicOffscreen::set_water(const std::optional<Water>& water) {
    state_->view().water = water;
}

void BasicOffscreen::set_time(double time_s) {
    state_->view().time_s = time_s;
}

void BasicOffscreen::set_material_constants(const MaterialConstants& constants) {
    state_->view().material_constants = constants;
}

void BasicOffscreen::set_times_passes(bool times_passes) {
    state_->view().times_passes = times_passes;
}

Result<Picture> BasicOffscreen::render(const Camera& camera, const Look& look) {
    return guarded([&] { return state_->draw(camera, look, true); });
}

Result<FrameStatistics> BasicOffscreen::measure(const Camera& camera, const Look& look) {
    return guarded([&] { return state_->draw(camera, look, false).statistics; });
}

Result<> BasicOffscreen::submit(const Camera& camera, const Look& look) {
    return guarded([&] { state_->submit(camera, look, true); });
}

Result<> BasicOffscreen::receive(Picture& picture) {
    return guarded([&] { state_->receive(picture, true); });
}

int BasicOffscreen::pending_frames() const {
    return state_->pending_frames();
}

}  // namespace talus
