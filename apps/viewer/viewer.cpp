#include "viewer/viewer.hpp"

#include "viewer/panels/gui.hpp"
#include "viewer/workbench.hpp"

namespace talus::viewer {
namespace {

/// The frame loop. It sleeps while nothing happens, waking now and then to look at the files.
class FrameLoop {
public:
    FrameLoop(const vulkan::StandaloneDevice& device, Window& window, Gui& gui, Display& display,
              Opening opening, const ViewerSettings& settings)
        : device_(device),
          window_(window),
          gui_(gui),
          display_(display),
          notices_(settings.on_notice),
          document_(
              std::move(opening), settings.open_terrain,
              [&display](const Scene& scene, const std::optional<LiveWorld>& world) {
                  return display.show(scene, world);
              },
              notices_),
          workbench_(document_, notices_, window, device.info(), settings) {}

    Result<> run(const std::function<bool()>& should_stop) {
        Result<> status = display_.show(document_.scene(), document_.editor.world());
        while (status && !workbench_.prompt().lets_window_close() && !should_stop())
            status = step().and_then([&] { return device_.check_validation(); });
        const Result<> recorded = workbench_.stop_recording();
        window_.hide();  // A file that is still being read takes a while to let go of.
        if (!workbench_.prompt().are_changes_discarded()) document_.rescue();
        return status ? recorded : status;
    }

private:
    using Clock = std::chrono::steady_clock;
    static constexpr double sleep_s = 0.2;
    /// Panels take a frame or two to settle, and statistics come as late.
    static constexpr int settling_frames = 4;

    Result<> step() {
        const bool is_moving = controls_.is_moving() || workbench_.is_active();
        const bool sleeps = !is_seen_ || (frames_to_settle_ == 0 && !is_moving && window_.events().empty());
        const Clock::time_point before = Clock::now();
        Window::poll(sleeps ? sleep_s : 0);
        const Clock::time_point now = Clock::now();
        const Elapsed elapsed{.in_all_s = std::chrono::duration<double>(now - last_step_).count(),
                              .awake_s = std::chrono::duration<double>(before - last_step_).count()};
        last_step_ = now;
        frames_to_settle_ = document_.poll() ? settling_frames : std::max(frames_to_settle_ - 1, 0);
        return display_.fit_window().and_then([&](std::optional<glm::ivec2> size_px) {
            is_seen_ = size_px.has_value();
            return size_px ? draw(*size_px, elapsed) : Result<>();
        });
    }

    Result<> draw(glm::ivec2 size_px, Elapsed elapsed) {
        const std::vector<Event> events = window_.events().take(claims_.keyboard);
        if (!events.empty()) frames_to_settle_ = settling_frames;
        claims_ = gui_.begin_frame(events, size_px);
        const Result<Shot> shot = workbench_.update(
            controls_.read(events, claims_, size_px.y, workbench_.toolbox().tool().has_value()), elapsed,
            size_px);
        for (const Event& event : events)
            if (event.kind == Event::Kind::drop) workbench_.drop(event);
        ImGui::Render();

        return shot.and_then([&](const Shot& cameras) { return display_.present(cameras); })
            .map([&](const Presented& presented) {
                if (presented.terrain_drawn || presented.refused || !presented.reached_window)
                    frames_to_settle_ = settling_frames;
                if (presented.terrain_drawn) document_.confirm_drawn();
                if (presented.refused) document_.take_back(*presented.refused);
                if (presented.reached_window && !presented.refused) workbench_.take_results(display_);
            });
    }

    const vulkan::StandaloneDevice& device_;
    Window& window_;
    Gui& gui_;
    Display& display_;
    Notices notices_;
    Document document_;
    Workbench workbench_;
    Controls controls_;
    Claims claims_;
    bool is_seen_ = true;
    int frames_to_settle_ = settling_frames;
    Clock::time_point last_step_ = Clock::now();
};

/// A software device pays for every pixel.
glm::ivec2 first_size_px(const Desktop& desktop, const vulkan::DeviceInfo& device) {
    return device.kind == "software" ? glm::ivec2(1024, 576) : desktop.work_area_px() * 4 / 5;
}

Result<> run_in_window(const vulkan::StandaloneDevice& device, Window& window, Opening opening,
                       const ViewerSettings& settings) {
    Gui gui(window);
    return Display::create(device, window, settings.memory_bytes).and_then([&](Display&& display) {
        return FrameLoop(device, window, gui, display, std::move(opening), settings)
            .run(settings.should_stop);
    });
}

}  // namespace

Result<> run_viewer(const Desktop& desktop, Opening opening, const ViewerSettings& settings) {
    const auto device = vulkan::StandaloneDevice::create(
        {settings.device, settings.validate, desktop.vulkan_extensions(), {VK_KHR_SWAPCHAIN_EXTENSION_NAME}});
    if (!device) return tl::unexpected(device.error());
    const glm::ivec2 size_px = opening.scene.camera.size_px.value_or(first_size_px(desktop, device->info()));
    return Window::open(desktop, size_px)
        .and_then([&](const std::unique_ptr<Window>& window) {
            return run_in_window(*device, *window, std::move(opening), settings);
        })
        .and_then([&] { return device->check_validation(); });
}

}  // namespace talus::viewer
