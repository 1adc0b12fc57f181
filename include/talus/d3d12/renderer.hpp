#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include "talus/basic_view.hpp"
#include "talus/d3d12/api.hpp"
#include "talus/live_world.hpp"
#include "talus/rendering.hpp"

namespace talus::d3d12 {

struct HostDevice {
    /// Of feature level 11_1, or 11_0 with resource binding tier 2. What Talus makes with it holds a
    /// reference to it.
    ID3D12Device* device = nullptr;
    /// From the queue's `GetTimestampFrequency`. With 0, passes are not timed.
    std::uint64_t timestamp_ticks_per_s = 0;
    /// For WARP and its like: `Tuning::automatic` means `cpu`, and layers get no anisotropic filter.
    bool is_software = false;
};

/// Those that `vulkan::RendererSettings` has too mean the same. Shading is deferred, and patches go through
/// hull and domain shaders, with no occlusion culling.
struct RendererSettings {
    double pixel_error = 1;
    std::size_t memory_bytes = std::size_t{1024} << 20;
    /// Of the host's one render target and its depth, which may be unknown if there is none. Talus writes
    /// linear colour, and leaves any stencil alone.
    DXGI_FORMAT color_format = DXGI_FORMAT_R8G8B8A8_UNORM_SRGB;
    DXGI_FORMAT depth_format = DXGI_FORMAT_D32_FLOAT;
    int samples = 1;  ///< All of a pixel's get one value.
    Detail detail;
    Loading loading = Loading::automatic;
    int max_uploads_per_frame = 8;
    DepthRange depth_range;
    Tuning tuning = Tuning::automatic;
};

/// Says whether these settings could work on any device.
[[nodiscard]] Result<> validate(const RendererSettings& settings);

class ViewState;

/// One camera's picture. It keeps its own GPU targets, made when it is first prepared and again when its size
/// changes. It belongs to the first renderer that prepares it. Destroy it only once its frames have finished.
class View : public BasicView {
public:
    View();
    View(View&& other) noexcept;
    View& operator=(View&& other) noexcept;
    ~View();

    /// Of this view's latest frame that is no later than `finished_frame`, if there is one yet.
    std::optional<FrameStatistics> statistics(std::uint64_t finished_frame);
    /// Of the frame that was last prepared, at once.
    MissingTiles missing_tiles() const;

private:
    friend class Renderer;
    std::unique_ptr<ViewState> state_;
};

/// Draws a world by recording into the host's direct command lists. It never executes them, waits for the GPU
/// or presents. Use it from one thread at a time, and execute everything it records, in the order recorded,
/// on one queue. Destroy it only once its frames have finished.
///
/// `prepare` and `draw` both change the descriptor heaps, the root signatures, the pipeline, the topology,
/// the index buffer, the viewport and the scissor.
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

    const RendererSettings& settings() const;
    /// Anything but `memory_bytes` may change between frames, and takes effect with the next `prepare`. On
    /// failure nothing changes.
    [[nodiscard]] Result<> change(const RendererSettings& settings);

    /// Outside any render pass: asks for the tiles that the view lacks, uploads those that have come, selects
    /// patches, draws their depth and shades it. It leaves no render target of the host's set. On failure it
    /// records nothing.
    [[nodiscard]] Result<> prepare(ID3D12GraphicsCommandList* commands, Frame frame, View& view);

    /// Once for each `prepare` and in the same frame, with the host's targets set: draws what that made into
    /// their top left, with a nearer-or-equal depth test. It records no barrier and no copy. With a `Show` of
    /// detail it fails if another view's `prepare` has pushed this one's tiles off the GPU since.
    [[nodiscard]] Result<> draw(ID3D12GraphicsCommandList* commands, View& view);

private:
    struct State;
    explicit Renderer(std::unique_ptr<State> state);
    std::unique_ptr<State> state_;
};

}  // namespace talus::d3d12
