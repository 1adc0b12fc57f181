#pragma once

// Drawing inside a host's frame. Hosts include talus/vulkan/renderer.hpp or talus/d3d12/renderer.hpp, which
// give these classes their short names, such as `vulkan::Renderer` and `vulkan::View`.

#include <cstdint>
#include <span>

#include "talus/basic_view.hpp"
#include "talus/live_world.hpp"
#include "talus/material_shaders.hpp"
#include "talus/renderer_settings.hpp"

namespace talus {

/// Says whether these settings could work on any device.
[[nodiscard]] Result<> validate(const RenderSettings& settings);

/// Whether bytes start as a kept pipeline cache does, so that a program can tell its own from a file to leave
/// alone. It reads no more than 16.
bool is_pipeline_cache(std::span<const std::byte> bytes);

inline constexpr std::size_t max_host_shadow_maps = 4;

/// The host's shadow maps of the sun, which then darken the terrain.
template <class Api>
struct HostShadowsOn {
    /// A 2D array of depths. Whenever `prepare`'s or `draw`'s commands run, it must be in `layout` on Vulkan,
    /// and in both states of a shader resource on Direct3D 12.
    typename Api::DepthArray depths{};
    typename Api::Layout layout = Api::readable_layout;
    /// One for each layer of the array, the finest first. Clip space has y up, as in
    /// `Camera::clip_from_world`.
    std::vector<glm::dmat4> clip_from_world;
    bool reversed_depth = true;  ///< Whether greater is nearer to the sun.
    /// A point is looked up this far along its normal. If the terrain is in the maps too, give about a texel.
    double normal_offset_m = 0;
};

/// Makes a view draw only depth, into one of the host's shadow maps. `View::camera` is then the main camera:
/// its eye and focal length set the detail, but all that is within the light's sides is drawn.
template <class Api>
struct CasterPassOn {
    /// Orthographic or not. With an orthographic one, ground beyond its depth range is pressed onto the ends.
    glm::dmat4 clip_from_world{1};
    glm::ivec2 size_px{2048, 2048};
    /// The pass has no other attachment, and one sample.
    typename Api::Format depth_format = Api::usual_depth_format;
    bool reversed_depth = true;
    double pixel_error = 4;                  ///< As the main camera would see it, in any direction.
    typename Api::RenderPass render_pass{};  ///< As in `RendererSettings`.
    std::uint32_t subpass = 0;
};

/// The host's own images, which `prepare` then fills from compute shaders, so that the view needs no `draw`.
/// It takes deferred shading, and `RendererSettings::target_format`. Every pixel is overwritten, with no
/// depth test: where nothing is drawn, by a colour of zeros and the far plane's depth. So draw your own
/// objects afterwards. `draw` may still follow, and then adds only the wireframe, the factors or the levels.
///
/// Each has one sample and is at least as large as the picture, which goes into the top left of its first
/// level and layer. Talus records no barrier for them: they must be in the state below when `prepare`'s
/// commands start, and are still in it when those end.
///
///     | Image        | Vulkan: layout, stage and access           | Direct3D 12: state |
///     | color, depth | GENERAL, compute shader, storage write     | UNORDERED_ACCESS   |
///     | depth_buffer | TRANSFER_DST_OPTIMAL, copy, transfer write | COPY_DEST          |
template <class Api>
struct TargetsOn {
    /// No storage image can be sRGB, so for such a `target_format` Talus encodes the colour itself. Give a
    /// view in the matching UNORM format on Vulkan, and a typeless or UNORM resource on Direct3D 12.
    typename Api::StorageImage color{};
    /// Optional: one 32-bit float a pixel, which gets the depth in `RendererSettings::depth_range`.
    typename Api::StorageImage depth{};
    /// Optional: a depth buffer in `RendererSettings::depth_format`, which gets the same by a copy. That is
    /// 32-bit floats or, only on Vulkan, those or 24 bits beside a stencil, which is left alone. On Direct3D
    /// 12 it must be just the size of the picture.
    typename Api::DepthBuffer depth_buffer{};
};

/// What `prepare` leaves for the host's own passes, ready for any shader to sample: in
/// VK_IMAGE_LAYOUT_GENERAL, or in both states of a shader resource. They are the size of the picture, and
/// good until the view's next `prepare`. Null unless asked for.
template <class Api>
struct ViewImagesOn {
    using Target = typename Api::Image;
    Target albedo_roughness{};  ///< Four 16-bit floats, as in `SurfacePixel`.
    Target normal_layer{};      ///< The same.
    Target motion_px{};         ///< Two 32-bit floats, to the right and down, without the jitter.
};

template <class Api>
class ViewOn : public BasicView {
public:
    std::optional<HostShadowsOn<Api>> host_shadows;
    std::optional<CasterPassOn<Api>> caster;
    std::optional<TargetsOn<Api>> targets;

    ViewImagesOn<Api> images() const;
};

/// Draws a world by recording into the host's command buffers. It never submits, waits for the GPU or
/// presents. Use it from one thread at a time, and submit everything it records, in the order recorded, to
/// one queue. Destroy it only once its frames have finished.
///
/// `prepare` and `draw` change the pipeline, the index buffer, the viewport and the scissor. On Vulkan they
/// also change descriptor set 0 and the push constants; on Direct3D 12 the descriptor heaps, the root
/// signatures and the topology, and `prepare` may leave no render target set.
template <class Api>
class RendererOn {
public:
    using Settings = BasicRendererSettings<Api>;

    /// Waits for the world's coarsest tiles, at most 12, which then stay on the GPU.
    [[nodiscard]] static Result<RendererOn> create(const typename Api::HostDevice& device, const World& world,
                                                   const Settings& settings = {});
    /// Each frame draws the world as it stands at that frame's first `prepare`.
    [[nodiscard]] static Result<RendererOn> create(const typename Api::HostDevice& device,
                                                   const LiveWorld& world, const Settings& settings = {});

    RendererOn(RendererOn&& other) noexcept;
    RendererOn& operator=(RendererOn&& other) noexcept;
    ~RendererOn();

    /// The one in use: never `automatic`.
    Path path() const;

    /// As given, with any `automatic` still in them.
    const Settings& settings() const { return settings_; }

    /// Anything but `memory_bytes` may change between frames, and takes effect with the next `prepare`. The
    /// first frame of a new path, kind of rule or view waits for its pipelines. On failure nothing changes.
    [[nodiscard]] Result<> change(const Settings& settings);
    [[nodiscard]] Result<> set_pixel_error(double pixel_error);

    /// Outside the host's pass: asks for the tiles that the view lacks, uploads those that have come, and
    /// selects patches. With deferred shading it also draws their depth and shades it, into any
    /// `View::targets`. It records all the barriers that takes; on failure, nothing. While a view needs no
    /// new tile, Talus allocates no memory for it, but for the job that looks ahead of a moving camera.
    [[nodiscard]] Result<> prepare(typename Api::Commands commands, Frame frame, ViewOn<Api>& view);

    /// Inside the host's pass, once for each `prepare` and in the same frame: draws what that made into the
    /// top left of the attachments, with a nearer-or-equal depth test. It records no barrier and no copy.
    /// With forward shading, or a `Show` of detail or error, the view's tiles must still be on the GPU: it
    /// fails if another view's `prepare` has pushed them out since.
    [[nodiscard]] Result<> draw(typename Api::Commands commands, ViewOn<Api>& view);

    /// The pipelines compiled so far, for `HostDevice::pipeline_cache` in a later run.
    [[nodiscard]] Result<std::vector<std::byte>> pipeline_cache() const;

private:
    RendererOn(const typename Api::HostDevice& device, std::optional<LiveWorld> live, World world,
               Settings settings);

    Settings settings_;
    std::unique_ptr<render::Renderer> renderer_;
};

}  // namespace talus
