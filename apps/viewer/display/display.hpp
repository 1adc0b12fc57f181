#pragma once

#include <memory>
#include <optional>

#include "talus/live_world.hpp"
#include "talus/scenery.hpp"
#include "talus/vulkan/standalone_device.hpp"
#include "viewer/window/window.hpp"

namespace talus::viewer {

/// The cameras of one frame, and what stands on the terrain in it.
struct Shot {
    Camera camera;
    std::optional<Camera> selection_camera;
    bool always_draw = false;  ///< Otherwise the terrain is drawn only if its picture would change.
    std::shared_ptr<const Scenery> scenery;  ///< Never null.
    double time_s = 0;
};

struct Presented {
    bool reached_window = true;  ///< False if the window had no image to give, and nothing was drawn.
    bool terrain_drawn = false;
    std::optional<Error> refused;  ///< Why it could not be. The panels were drawn all the same.
};

/// All of the viewer that is on the GPU. The device, the window and a `Gui` must outlive it.
/// An error from any call but `show` and `read_picture` means that nothing more can be drawn.
class Display {
public:
    [[nodiscard]] static Result<Display> create(const vulkan::StandaloneDevice& device, const Window& window,
                                                std::size_t memory_bytes);

    Display(Display&& other) noexcept;
    Display& operator=(Display&& other) noexcept;
    ~Display();

    /// What to draw from now on. Without a world, the last one stays. On failure nothing changes.
    [[nodiscard]] Result<> show(const Scene& scene, const std::optional<LiveWorld>& world);

    /// The size of the next frame, or nothing while the window cannot be drawn on.
    [[nodiscard]] Result<std::optional<glm::ivec2>> fit_window();

    /// Draws the terrain and then the `Gui`'s last frame, and hands them to the window.
    [[nodiscard]] Result<Presented> present(const Shot& shot);

    /// Of the terrain's latest finished frame.
    const std::optional<FrameStatistics>& statistics() const;

    /// Both are of the terrain as last drawn.
    MissingTiles missing_tiles() const;
    [[nodiscard]] Result<Picture> read_picture() const;

private:
    class State;
    explicit Display(std::unique_ptr<State> state);
    std::unique_ptr<State> state_;
};

}  // namespace talus::viewer
