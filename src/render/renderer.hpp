#pragma once

#include "render/view_state.hpp"

namespace talus::render {

/// The renderer of every graphics API. `RendererOn` has each contract. Its functions throw.
class Renderer {
public:
    /// The settings have passed `check_settings`.
    Renderer(Backend backend, std::optional<LiveWorld> live, World world, Settings settings);

    gpu::Device& device() const { return *backend_.device; }
    const Jobs& jobs() const { return planner_.world().jobs(); }
    const Settings& settings() const { return settings_; }
    Path path() const { return choose_path(settings_, device().capabilities()); }

    /// Those of a shaded view with no scenery, so that a game's first frame does not wait for them.
    void make_first_pipelines();
    void change(const Settings& settings);
    void set_pixel_error(double pixel_error);

    void prepare(gpu::NativeCommands commands, Frame frame, BasicView& view, const HostPasses& host);
    /// With `own_pass`, it begins and ends a pass into those itself.
    void draw(gpu::NativeCommands commands, BasicView& view, const gpu::PassTargets* own_pass = nullptr);
    /// Of the view's last `prepare`.
    static ViewImages images_of(const BasicView& view);

private:
    /// Fails unless the device can draw with them.
    Settings suited(Settings settings) const;
    Technique technique_for(const BasicView& view, const HostPasses& host) const;
    ViewState& state_of(BasicView& view) const;
    ViewImages write_frame(const Technique& technique, const BasicView& view, const HostPasses& host,
                           ViewState& state, FrameInFlight& frame);

    Backend backend_;
    Settings settings_;  // Before the planner, which waits for tiles, so that a mistake is told at once.
    FramePlanner planner_;
    SharedResources shared_;
};

}  // namespace talus::render
