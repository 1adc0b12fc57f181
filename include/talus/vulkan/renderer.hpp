#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "talus/basic_view.hpp"
#include "talus/instance.hpp"
#include "talus/live_world.hpp"
#include "talus/renderer_settings.hpp"
#include "talus/vulkan/devices.hpp"
#include "talus/vulkan/material_shaders.hpp"
#include "talus/water.hpp"
#include "talus/world.hpp"

namespace talus::vulkan {

using talus::Frame;
using talus::min_memory_bytes;
using talus::Tuning;

struct Api {
    using Format = VkFormat;
    using SampleCount = VkSampleCountFlagBits;
    using RenderPass = VkRenderPass;
    static constexpr Format usual_color_format = VK_FORMAT_R8G8B8A8_SRGB;
    static constexpr Format usual_depth_format = VK_FORMAT_D32_SFLOAT;
};

using RendererSettings = BasicRendererSettings<Api>;

/// Says whether these settings could work on any device.
[[nodiscard]] Result<> validate(const RendererSettings& settings);

inline constexpr std::size_t max_host_shadow_maps = 4;

/// The host's shadow maps of the sun, which then darken the terrain.
struct HostShadows {
    /// A 2D array view of depths. It must be in `layout` whenever `prepare`'s or `draw`'s commands run. A
    /// change of either makes the view's targets anew, so keep to one image. If that is destroyed, take a new
    /// `View`: its successor may get the same handle.
    VkImageView depths = VK_NULL_HANDLE;
    VkImageLayout layout = VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL;
    /// One for each layer of the array, the finest first. Clip space has y up, as in
    /// `Camera::clip_from_world`.
    std::vector<glm::dmat4> clip_from_world;
    bool reversed_depth = true;  ///< Whether greater is nearer to the sun.
    /// A point is looked up this far along its normal. If the terrain is in the maps too, give about a texel.
    double normal_offset_m = 0;
};

/// Makes a view draw only depth, into one of the host's shadow maps. `View::camera` is then the main camera:
/// its eye and focal length set the detail, but all that is within the light's sides is drawn.
struct CasterPass {
    /// Orthographic or not. With an orthographic one, ground beyond its depth range is pressed onto the ends.
    glm::dmat4 clip_from_world{1};
    glm::ivec2 size_px{2048, 2048};
    VkFormat depth_format = VK_FORMAT_D32_SFLOAT;  ///< The pass has no other attachment, and one sample.
    bool reversed_depth = true;
    double pixel_error = 4;                     ///< As the main camera would see it, in any direction.
    VkRenderPass render_pass = VK_NULL_HANDLE;  ///< As in `RendererSettings`.
    std::uint32_t subpass = 0;
};

/// What `prepare` leaves for the host's own passes, in VK_IMAGE_LAYOUT_GENERAL and ready for any shader to
/// sample. They are the size of the picture, and good until the view's next `prepare`. Null unless asked for.
struct ViewImages {
    struct Target {
        VkImage image = VK_NULL_HANDLE;
        VkImageView view = VK_NULL_HANDLE;
    };
    Target albedo_roughness;  ///< R16G16B16A16_SFLOAT, as in `SurfacePixel`.
    Target normal_layer;      ///< The same.
    Target motion_px;         ///< R32G32_SFLOAT, to the right and down, without the jitter.
};

inline constexpr std::size_t max_instances = 65'535;

using MaterialConstants = std::array<glm::vec4, 8>;

class ViewState;

/// One camera's picture. It keeps its own GPU targets, made when it is first prepared and again when its size
/// changes. It belongs to the first renderer that prepares it. Destroy it only once its frames have finished.
class View : public BasicView {
public:
    /// What motion vectors start from. If it is empty, the camera that this view was last prepared with.
    std::optional<Camera> previous_camera;
    std::optional<HostShadows> host_shadows;
    std::optional<CasterPass> caster;
    /// A model goes to the GPU with its first frame, and stays for as long as any copy of it lives.
    std::vector<Instance> instances;
    std::optional<Water> water;
    double time_s = 0;  ///< Of the waves and the animations: within `max_time_s` of zero.
    MaterialConstants material_constants{};  ///< For `RendererSettings::material`.

    View();
    View(View&& other) noexcept;
    View& operator=(View&& other) noexcept;
    ~View();

    /// Of this view's latest frame that is no later than `finished_frame`, if there is one yet.
    std::optional<FrameStatistics> statistics(std::uint64_t finished_frame);
    /// Of the frame that was last prepared, at once.
    MissingTiles missing_tiles() const;
    ViewImages images() const;

private:
    friend class Renderer;
    std::unique_ptr<ViewState> state_;
};

/// Draws a world by recording into the host's command buffers. It never submits, waits for the GPU or
/// presents. Use it from one thread at a time, and submit everything it records, in the order recorded, to
/// one queue. Destroy it only once its frames have finished.
class Renderer {
public:
    /// Waits for the world's coarsest tiles, at most 12, which then stay on the GPU.
    [[nodiscard]] static Result<Renderer> create(const HostDevice& device, const World& world,
                                                 const RendererSettings& settings = {});
    /// Each frame draws the world as it stands at that frame's first `prepare`.
    [[nodiscard]] static Result<Renderer> create(const HostDevice& device, const LiveWorld& world,
                                                 const RendererSettings& settings = {});

    Renderer(Renderer&& other) noexcept;
    Renderer& operator=(Renderer&& other) noexcept;
    ~Renderer();

    /// The one in use: never `automatic`.
    Path path() const;

    /// As given, with any `automatic` still in them.
    const RendererSettings& settings() const;

    /// Anything but `memory_bytes` may change between frames, and takes effect with the next `prepare`. The
    /// first frame of a new path, kind of rule or view waits for its pipelines. On failure nothing changes.
    [[nodiscard]] Result<> change(const RendererSettings& settings);
    [[nodiscard]] Result<> set_pixel_error(double pixel_error);

    /// Outside the host's pass: asks for the tiles that the view lacks, uploads those that have come, and
    /// selects patches. With deferred shading it also draws their depth and shades it. It records all the
    /// barriers that takes; on failure, nothing. While a view needs no new tile, Talus allocates no memory
    /// for it.
    [[nodiscard]] Result<> prepare(VkCommandBuffer commands, Frame frame, View& view);

    /// Inside the host's pass, once for each `prepare` and in the same frame: draws what that made into the
    /// top left of the attachments, with a nearer-or-equal depth test. It changes the pipeline, descriptor
    /// sets 0 to 2, the push constants, the index buffer, the viewport and the scissor. With forward shading,
    /// or a `Show` of detail or error, the view's tiles must still be on the GPU: it fails if another view's
    /// `prepare` has pushed them out since.
    [[nodiscard]] Result<> draw(VkCommandBuffer commands, View& view);

private:
    struct State;
    explicit Renderer(std::unique_ptr<State> state);
    std::unique_ptr<State> state_;
};

}  // namespace talus::vulkan
