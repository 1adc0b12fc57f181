#pragma once

#include <array>
#include <memory>
#include <optional>
#include <vector>

#include "talus/camera.hpp"
#include "talus/instance.hpp"
#include "talus/rendering.hpp"
#include "talus/water.hpp"

namespace talus {

namespace render {
class Renderer;
class ViewState;
}  // namespace render

inline constexpr std::size_t max_instances = 65'535;

using MaterialConstants = std::array<glm::vec4, 8>;

/// One camera's picture, on any graphics API. It keeps its own GPU targets, made when it is first prepared
/// and again when its size changes. It belongs to the first renderer that prepares it. Destroy it only once
/// its frames have finished. One that outlives its renderer may keep that renderer's GPU memory until then.
class BasicView {
public:
    Camera camera;
    Look look;
    /// If set, detail and culling follow this camera instead, so that `camera` can fly out and look at them.
    std::optional<Camera> selection_camera;
    /// Tiles load a second ahead along it. If it is empty, background loading goes by the camera's last
    /// moves.
    std::optional<glm::dvec3> velocity_m_per_s;
    /// A camera that this view will jump to. Its tiles are brought into RAM, after those that frames need.
    std::optional<Camera> destination;
    /// For temporal anti-aliasing: moves the picture to the right and down, by up to half a pixel each way.
    /// It changes no triangle.
    glm::dvec2 jitter_px{0, 0};
    /// What motion vectors start from. If it is empty, the camera that this view was last prepared with.
    std::optional<Camera> previous_camera;
    /// A model goes to the GPU with its first frame, and stays for as long as any copy of it lives.
    std::vector<Instance> instances;
    std::optional<Water> water;
    double time_s = 0;  ///< Of the waves and the animations: within `max_time_s` of zero.
    MaterialConstants material_constants{};  ///< For `RendererSettings::material`.
    /// A timestamp keeps the passes on its two sides from overlapping. Without this, the statistics have only
    /// `gpu_ms` and `composite_ms`, and the other passes' times are zero.
    bool times_passes = true;

    BasicView();
    BasicView(BasicView&& other) noexcept;
    BasicView& operator=(BasicView&& other) noexcept;
    ~BasicView();

    /// Of this view's latest frame that is no later than `finished_frame`, if there is one yet.
    std::optional<FrameStatistics> statistics(std::uint64_t finished_frame);
    /// Of the frame that was last prepared, at once.
    MissingTiles missing_tiles() const;

private:
    friend class render::Renderer;
    std::unique_ptr<render::ViewState> state_;
};

}  // namespace talus
