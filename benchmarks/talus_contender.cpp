#include "contender.hpp"
#include "core/failure.hpp"
#include "scene.hpp"
#include "talus/vulkan/offscreen.hpp"

namespace talus::compare {
namespace {

class TalusContender final : public Contender {
public:
    TalusContender(const World& world, const vulkan::OffscreenSettings& settings)
        : offscreen_(value_or_fail(vulkan::Offscreen::create(world, settings))) {}

    std::string description() const override {
        return fmt::format("Talus, {} path, on {}", name_of(offscreen_.path()), offscreen_.device().name);
    }

    DrawnFrame draw(const Camera& camera) override {
        const FrameStatistics statistics = value_or_fail(offscreen_.measure(camera, plain_look));
        if (!statistics.bound_met) fail("Talus could not keep to {} px; use a smaller picture", pixel_error);
        DrawnFrame frame{.triangles = statistics.triangles};
        // The baselines draw straight into their targets, so Talus's copy into the canvas has to count.
        if (offscreen_.device().timestamps) frame.gpu_ms = statistics.gpu_ms + statistics.passes.composite_ms;
        return frame;
    }

    Picture picture(const Camera& camera) override {
        return value_or_fail(offscreen_.render(camera, plain_look));
    }

private:
    vulkan::Offscreen offscreen_;
};

}  // namespace

std::unique_ptr<Contender> make_talus(const World& world, const ContenderSettings& settings, Path path) {
    const vulkan::OffscreenSettings offscreen{.renderer = {.pixel_error = pixel_error, .path = path},
                                              .device = settings.device,
                                              .validate = settings.validate};
    return std::make_unique<TalusContender>(world, offscreen);
}

}  // namespace talus::compare
