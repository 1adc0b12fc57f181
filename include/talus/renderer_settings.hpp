#pragma once

#include <variant>

#include "talus/camera.hpp"
#include "talus/rendering.hpp"

namespace talus {

struct MaterialShaders;

/// What a renderer's settings need to know of a graphics API, for those that name none. `vulkan::Api` and
/// `d3d12::Api` have the same members.
struct AnyApi {
    using Format = std::monostate;
    using SampleCount = int;
    using RenderPass = std::monostate;
    static constexpr Format usual_color_format{};
    static constexpr Format usual_depth_format{};
};

/// Hosts name it `vulkan::RendererSettings` or `d3d12::RendererSettings`.
template <class Api>
struct BasicRendererSettings {
    /// How far, in pixels, the picture may be from the surface. Triangles go roughly as its inverse square.
    double pixel_error = 1;
    /// The most that tiles may take on the GPU; the layers' textures are extra. The pools grow to it as views
    /// need. No world takes more than its `WorldSettings::cache_bytes`, since heights stay in RAM
    /// while they are on the GPU.
    std::size_t memory_bytes = std::size_t{1024} << 20;
    Path path = Path::automatic;
    Shading shading = Shading::deferred;
    Tuning tuning = Tuning::automatic;
    /// Skips patches that are behind the terrain itself. It changes no pixel. A world with holes does
    /// without.
    bool occlusion_culling = true;
    /// The attachments of the host's pass, which has one of colour and no multiview: 8-bit sRGB and 32-bit
    /// floats unless set. Talus writes linear colour. With deferred shading the depth format may be
    /// undefined, for a pass with none.
    typename Api::Format color_format = Api::usual_color_format;
    typename Api::Format depth_format = Api::usual_depth_format;
    typename Api::Format stencil_format{};  ///< Only Vulkan names it apart. Talus leaves the stencil alone.
    /// Only forward shading smooths the terrain's own outline; deferred shading gives all samples one value.
    typename Api::SampleCount samples = static_cast<typename Api::SampleCount>(1);
    Detail detail;
    Loading loading = Loading::automatic;
    /// For all views together, when loading in the background. From 1. A tile is 0.3 MB, and copying it costs
    /// the thread that draws about 0.1 ms.
    int max_uploads_per_frame = 8;
    Normals normals = Normals::smooth;
    /// These four need deferred shading. `View::images` has the results of the last two.
    bool fxaa = false;
    double sharpen = 0;  ///< From 0 to 1: how much contrast fine detail gains.
    bool surface_images = false;
    bool motion_vectors = false;
    /// The host projects its own objects with `camera.clip_from_world(depth_range)`. Nothing shows beyond the
    /// far plane, though it costs as much as if it did.
    DepthRange depth_range;
    /// Only for Vulkan, and null for dynamic rendering. The subpass has the formats and samples above.
    /// Pipelines are kept by this handle, so it must outlive the renderer; `draw` works in any pass that is
    /// compatible with it.
    typename Api::RenderPass render_pass{};
    std::uint32_t subpass = 0;
    /// The host's material function. It and its code must stay as they are while the renderer lives.
    const MaterialShaders* material = nullptr;
    /// The format of the colour in any `View::targets`: RGBA8 or BGRA8, plain or sRGB; RGB10A2; R11G11B10; or
    /// RGBA16F. Leave it undefined if no view has targets, since it decides which pipelines `create` makes.
    typename Api::Format target_format{};

    /// Of the passes that rework the shaded colour.
    int filter_count() const { return (fxaa ? 1 : 0) + (sharpen > 0 ? 1 : 0); }
    bool needs_deferred_shading() const { return filter_count() > 0 || surface_images || motion_vectors; }
};

/// The settings of a scene, or of a renderer with no window, which need no formats.
using RenderSettings = BasicRendererSettings<AnyApi>;

/// The same settings for another API. The formats and the render pass are those of `base`, and so is the
/// material if these have none.
template <class Api, class Other>
BasicRendererSettings<Api> settings_for(const BasicRendererSettings<Other>& settings,
                                        const BasicRendererSettings<Api>& base = {}) {
    // This stops compiling when the struct gains a member, so that none is forgotten.
    const auto& [pixel_error, memory_bytes, path, shading, tuning, occlusion_culling, color_format,
                 depth_format, stencil_format, samples, detail, loading, max_uploads_per_frame, normals, fxaa,
                 sharpen, surface_images, motion_vectors, depth_range, render_pass, subpass, material,
                 target_format] = settings;
    return {pixel_error,
            memory_bytes,
            path,
            shading,
            tuning,
            occlusion_culling,
            base.color_format,
            base.depth_format,
            base.stencil_format,
            static_cast<typename Api::SampleCount>(samples),
            detail,
            loading,
            max_uploads_per_frame,
            normals,
            fxaa,
            sharpen,
            surface_images,
            motion_vectors,
            depth_range,
            base.render_pass,
            base.subpass,
            material ? material : base.material,
            base.target_format};
}

}  // namespace talus
