#pragma once

// What goes into a frame and what is known of it afterwards, on any graphics API.

#include <cstddef>
#include <cstdint>
#include <vector>

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include "talus/detail.hpp"
#include "talus/look.hpp"
#include "talus/result.hpp"

namespace talus {

inline constexpr double min_pixel_error = 0.1;
inline constexpr double max_pixel_error = 1000;
inline constexpr std::size_t min_memory_bytes = std::size_t{8} << 20;

/// The host counts its frames from 1. Talus reuses what a frame used once that frame has finished on the GPU.
struct Frame {
    std::uint64_t current = 1;
    std::uint64_t finished = 0;  ///< Every frame up to this one is done.
};

/// How patches become pixels. All draw the same patches, and keep the same promise.
enum class Path : std::uint8_t {
    automatic,     ///< Chosen by rule and device.
    tessellation,  ///< Hull and domain shaders.
    grid,          ///< Instanced grids, displaced in the vertex shader.
    compute,       ///< Generated and rasterised in compute shaders.
};

/// "auto", "tessellation", "grid" or "compute".
const char* name_of(Path path);

/// The only path that a rule runs on, or `automatic` if it runs on all.
Path path_needed_by(Lod lod);

enum class Shading : std::uint8_t {
    deferred,  ///< Once a pixel, from the depth, in compute; into the host's pass or its images.
    forward,   ///< In a pixel shader, inside the host's pass. Slower, but it works with MSAA. Not on the
               ///< compute path.
};

/// How the work is cut up. The depth is the same either way.
enum class Tuning : std::uint8_t {
    automatic,  ///< By the kind of device.
    gpu,        ///< Many short threads.
    cpu,        ///< For a software driver: few long threads, and deferred shading is done in `draw`.
};

/// For forward shading.
enum class Normals : std::uint8_t {
    smooth,       ///< From the heights, whatever the triangles.
    derivatives,  ///< From the triangles, by screen derivatives: faceted near by, and sparkling far away.
};

/// As the tool's flags spell it.
const char* name_of(Show show);

/// GPU time. Zero where the queue has no timestamps.
struct PassTimes {
    double upload_ms = 0;
    double select_ms = 0;
    double occlusion_ms = 0;
    double depth_ms = 0;
    double shade_ms = 0;      ///< Where shading is done in the host's pass, all of the drawing there.
    double composite_ms = 0;  ///< Deferred shading's copy into the host's pass, if the frame has one.
    double budget_ms = 0;     ///< Fitting the `error` rule to a budget, after occlusion and before depth.
    double light_ms = 0;      ///< What had changed of the sky and the shadows.
    double water_ms = 0;      ///< Selecting it and, with deferred shading, drawing its depth.
    double models_ms = 0;     ///< Posing them, their shadows and, with deferred shading, their surface.
};

/// What a frame does about tiles that are not on the GPU yet.
enum class Loading : std::uint8_t {
    automatic,   ///< `background` in a host's frame, and `blocking` with no window.
    background,  ///< It never waits, and draws coarser ground, without cracks, until they arrive.
    blocking,    ///< It waits for them, so it is complete. A tile that cannot be read fails it.
};

/// The tiles that a frame had to do without.
struct MissingTiles {
    int needed = 0;  ///< On their way, or waiting for their turn to be uploaded.
    /// Those of them whose last try failed, for which `World::load_statistics` has the cause. They are tried
    /// again for as long as they are needed, at first after 0.1 s and in the end every 10 s.
    int failed = 0;
    int at_destination = 0;  ///< Those of the view's destination that are not in RAM, and have not failed.
};

struct FrameStatistics {
    std::uint64_t frame = 0;
    Path path = Path::automatic;  ///< The one that drew.
    Lod lod = Lod::error;
    std::uint64_t triangles = 0;         ///< Those of the terrain that were drawn, counted on the device.
    std::uint64_t hidden_triangles = 0;  ///< Those in the frustum that occlusion culling removed.
    int tiles = 0;
    int uploaded_tiles = 0;
    int draw_calls = 0;
    double cpu_ms = 0;  ///< Spent in `prepare` and `draw`.
    double gpu_ms = 0;  ///< Every pass but the composite. The two add up to the whole frame.
    PassTimes passes;
    std::uint64_t gpu_bytes = 0;  ///< The renderer's pools, layers and models, and this view's targets.
    /// False where the requested error needs more triangles than the budget, more tiles than fit, cells under
    /// 1/65,536 of the spacing, a focal length over 65,536 px, or a tile that is still loading; for an eye
    /// under the ground; and under any rule but `error`. The picture has no crack either way.
    bool bound_met = true;
    /// Under the `error` rule: the eye is below the surface, or below the sheet that spans a hole. The frame
    /// is drawn, but ground is not seen from below, so nothing is promised of it.
    bool is_eye_underground = false;
    /// The requested error, or more if it was relaxed to fit. It holds once no tile is missing. 0 under any
    /// rule but `error`.
    double selected_error_px = 0;
    /// Under those other rules: the share of their factors or split distances that the budget left them.
    double detail_scale = 1;
    MissingTiles missing_tiles;
    /// How far below its place the terrain was drawn, to keep the eye out of ground that is still too coarse.
    double lowered_m = 0;
    std::uint64_t water_triangles = 0;
    std::uint64_t model_triangles = 0;  ///< Without those of their shadows.
    double model_detail_scale = 1;      ///< The share of their factors that the budget left the models.
    int swept_cascades =
        0;  ///< The squares of the terrain's shadows that were made afresh. The rest were kept.
};

enum class DepthKind : std::uint8_t {
    ray,     ///< From the eye along each pixel's ray, as a range finder measures.
    planar,  ///< Along the view axis, as a stereo or depth camera reports.
};

/// What `SurfacePixel::layer` has for all that is not terrain.
inline constexpr int water_label = -2;
inline constexpr int model_label = -3;

struct SurfacePixel {
    glm::vec3 albedo{0, 0, 0};  ///< Linear.
    float roughness = 0;
    glm::vec3 normal{0, 0, 0};
    /// The one of greatest weight, as `Surface::point` has it; -1 where nothing is drawn. The built-in
    /// materials are plants 0, rock 1 and snow 2.
    int layer = -1;
};

/// A finished frame. Rows run from the top.
struct Picture {
    glm::ivec2 size_px{0, 0};
    std::vector<std::uint8_t> color;  ///< Red, green, blue and alpha, in sRGB.
    /// 0 where nothing is drawn. Empty with MSAA, which has no sample at a pixel's centre.
    std::vector<float> distance_m;
    DepthKind depth_kind = DepthKind::ray;
    /// With `surface_images`. The layer is also a simulator's label.
    std::vector<SurfacePixel> surface;
    /// With `motion_vectors`: how far each pixel's point has moved in the picture since the frame before.
    std::vector<glm::vec2> motion_px;
    FrameStatistics statistics;
};

[[nodiscard]] Result<> validate_pixel_error(double pixel_error);
/// Says whether a rule runs on a path.
[[nodiscard]] Result<> validate(Lod lod, Path path);

}  // namespace talus
