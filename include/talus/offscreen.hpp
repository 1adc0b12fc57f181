#pragma once

// Drawing with no window. talus/vulkan/offscreen.hpp and talus/d3d12/offscreen.hpp make one.

#include <span>
#include <string>

#include "talus/renderer.hpp"

namespace talus {

namespace render {
class Offscreen;
}

template <class Api>
struct OffscreenSettingsOn {
    BasicRendererSettings<Api> renderer;  ///< Its formats, depth range and render pass are ignored.
    /// An index or part of a name. Empty for the most capable.
    std::string device;
    /// Runs under Vulkan's validation layer with synchronisation checks. Any message fails the call. Direct3D
    /// 12 refuses it.
    bool validate = false;
    DepthKind depth = DepthKind::ray;
    std::span<const std::byte> pipeline_cache;  ///< As in `HostDevice`.
};

/// The same settings for another API.
template <class Api, class Other>
OffscreenSettingsOn<Api> settings_for(const OffscreenSettingsOn<Other>& settings) {
    const auto& [renderer, device, validate, depth, pipeline_cache] = settings;
    return {settings_for<Api>(renderer), device, validate, depth, pipeline_cache};
}

/// A renderer with a device of its own and no window, on any graphics API. The `Offscreen` of either API can
/// be moved into one. Use it from one thread at a time.
class BasicOffscreen {
public:
    static constexpr int max_pending_frames = 3;

    BasicOffscreen(BasicOffscreen&& other) noexcept;
    BasicOffscreen& operator=(BasicOffscreen&& other) noexcept;
    ~BasicOffscreen();

    const std::string& device_name() const;
    bool is_software() const;
    /// Without them, the GPU's times in `FrameStatistics` are zero.
    bool has_timestamps() const;
    /// The one in use: never `automatic`.
    Path path() const;

    const RenderSettings& settings() const;
    /// These are as those of a renderer.
    [[nodiscard]] Result<> change(const RenderSettings& settings);
    [[nodiscard]] Result<> set_pixel_error(double pixel_error);
    [[nodiscard]] Result<std::vector<std::byte>> pipeline_cache() const;
    /// The time that making the renderer has taken so far, without starting the device. It includes the
    /// pipelines, each of which is made by the first frame that needs it.
    double setup_ms() const;

    /// As the members of `BasicView`, for the frames from now on.
    void set_selection_camera(const std::optional<Camera>& camera);
    void set_jitter(glm::dvec2 jitter_px);
    void set_destination(const std::optional<Camera>& camera);
    void set_instances(std::span<const Instance> instances);
    void set_water(const std::optional<Water>& water);
    void set_time(double time_s);
    void set_material_constants(const MaterialConstants& constants);
    void set_times_passes(bool times_passes);

    /// Draws a frame, and waits for it. Unless the settings ask for `Loading::background`, it has every tile
    /// that it needs: on one device, the same camera and look give the same bytes, whatever was drawn before.
    [[nodiscard]] Result<Picture> render(const Camera& camera, const Look& look = {});

    /// The same frame without reading it back, for timing.
    [[nodiscard]] Result<FrameStatistics> measure(const Camera& camera, const Look& look = {});

    /// Starts a frame as `render` would, and returns while the GPU draws it and copies it back. In a loop
    /// that submits the next frame before it receives the last, the caller's work overlaps with the GPU's.
    /// `render` and `measure` need every submitted frame to have been received.
    [[nodiscard]] Result<> submit(const Camera& camera, const Look& look = {});

    /// Waits for the oldest submitted frame, and puts it in `picture`, whose memory it reuses.
    [[nodiscard]] Result<> receive(Picture& picture);

    /// Submitted and not yet received.
    int pending_frames() const;

protected:
    explicit BasicOffscreen(std::unique_ptr<render::Offscreen> state);

private:
    std::unique_ptr<render::Offscreen> state_;
};

template <class Api>
class OffscreenOn : public BasicOffscreen {
public:
    [[nodiscard]] static Result<OffscreenOn> create(const World& world,
                                                    const OffscreenSettingsOn<Api>& settings = {});
    /// Each frame draws the world as it stands when that is submitted.
    [[nodiscard]] static Result<OffscreenOn> create(const LiveWorld& world,
                                                    const OffscreenSettingsOn<Api>& settings = {});

    const typename Api::DeviceInfo& device() const { return device_; }

    // NOLINTNEXTLINE(bugprone-derived-method-shadowing-base-method): the same, in this API's types.
    BasicRendererSettings<Api> settings() const { return settings_for<Api>(BasicOffscreen::settings()); }
    [[nodiscard]] Result<> change(const BasicRendererSettings<Api>& settings) {
        return BasicOffscreen::change(settings_for<AnyApi>(settings));
    }

private:
    static OffscreenOn open(std::optional<LiveWorld> live, World world,
                            const OffscreenSettingsOn<Api>& settings);
    OffscreenOn(std::unique_ptr<render::Offscreen> state, typename Api::DeviceInfo device);

    typename Api::DeviceInfo device_;
};

}  // namespace talus
