#include "talus/vulkan/offscreen.hpp"

#include "base/failure.hpp"
#include "vulkan/canvas.hpp"
#include "vulkan/own_device.hpp"

namespace talus::vulkan {
namespace {

RendererSettings for_canvas(RendererSettings settings) {
    settings.color_format = Canvas::color_format;
    settings.depth_format = Canvas::depth_format;
    return settings;
}

/// Where the near plane cuts the ground, a ray may start above the surface and yet below the mesh, and would
/// never meet it. Clipping well short of the near plane keeps the promise for those rays too.
Camera with_early_clip(Camera camera) {
    camera.near_m = std::max(camera.near_m / 16, min_near_m);
    return camera;
}

}  // namespace

class Offscreen::State {
public:
    State(const World& world, const OffscreenSettings& settings)
        : device_(settings.device, settings.validate),
          renderer_(value_or_fail(Renderer::create(device_.host(), world, for_canvas(settings.renderer)))),
          submission_(device_) {
        device_.check_validation();
    }

    const DeviceInfo& device() const { return device_.info(); }
    Renderer& renderer() { return renderer_; }

    Picture draw(const Camera& camera, const Look& look, bool read_back) {
        value_or_fail(validate(camera));
        view_.camera = with_early_clip(camera);
        view_.look = look;
        if (!canvas_ || canvas_->size_px() != camera.size_px)
            canvas_ = std::make_unique<Canvas>(device_.host(), camera.size_px);

        VkCommandBuffer commands = submission_.begin();
        value_or_fail(renderer_.prepare(commands, {finished_ + 1, finished_}, view_));
        canvas_->begin_pass(commands);
        value_or_fail(renderer_.draw(commands, view_));
        vkCmdEndRendering(commands);
        if (read_back) canvas_->record_readback(commands);
        submission_.submit();
        submission_.wait();

        Picture picture = read_back ? canvas_->read(view_.camera) : Picture();
        picture.statistics = view_.statistics(++finished_).value_or(FrameStatistics());
        return picture;
    }

private:
    OwnDevice device_;
    Renderer renderer_;
    View view_;
    std::unique_ptr<Canvas> canvas_;
    Submission submission_;  // Last, so that it waits for the GPU before anything else is destroyed.
    std::uint64_t finished_ = 0;
};

Offscreen::Offscreen(std::unique_ptr<State> state) : state_(std::move(state)) {}
Offscreen::Offscreen(Offscreen&&) noexcept = default;
Offscreen& Offscreen::operator=(Offscreen&&) noexcept = default;
Offscreen::~Offscreen() = default;

Result<Offscreen> Offscreen::create(const World& world, const OffscreenSettings& settings) {
    return guarded([&] { return Offscreen(std::make_unique<State>(world, settings)); });
}

const DeviceInfo& Offscreen::device() const {
    return state_->device();
}

Result<> Offscreen::set_pixel_error(double pixel_error) {
    return state_->renderer().set_pixel_error(pixel_error);
}

Result<Picture> Offscreen::render(const Camera& camera, const Look& look) {
    return guarded([&] { return state_->draw(camera, look, true); });
}

Result<FrameStatistics> Offscreen::measure(const Camera& camera, const Look& look) {
    return guarded([&] { return state_->draw(camera, look, false).statistics; });
}

}  // namespace talus::vulkan
