#pragma once

#include "core/stopwatch.hpp"
#include "render/canvas.hpp"
#include "render/renderer.hpp"
#include "talus/offscreen.hpp"

namespace talus::render {

/// A queue that an `Offscreen` owns, and a back end on it, which is destroyed first.
struct OwnedBackend {
    std::unique_ptr<gpu::Queue> queue;
    Backend backend;
    Stopwatch since_queue;  ///< From when the API's own device had started.
};

/// A host of its own for a renderer: a queue, canvases, and the frames that are submitted and not yet
/// received. `BasicOffscreen` has each contract. Its functions throw.
class Offscreen {
public:
    Offscreen(OwnedBackend owned, std::optional<LiveWorld> live, World world, const RenderSettings& settings,
              DepthKind depth_kind);

    const gpu::Queue& queue() const { return *owned_.queue; }
    Renderer& renderer() { return renderer_; }
    BasicView& view() { return view_; }
    double setup_ms() const { return creating_ms_ + renderer_.device().pipeline_ms(); }
    int pending_frames() const { return pending_count_; }

    void change(const RenderSettings& settings);
    void submit(const Camera& camera, const Look& look, bool reads_back);
    /// Leaves the pixels alone unless the frame was read back.
    void receive(Picture& picture, bool reads_back);
    Picture draw(const Camera& camera, const Look& look, bool reads_back);

private:
    struct Slot {
        Camera camera;
        std::unique_ptr<Canvas> canvas;
        // Last, so that it waits for the GPU before the canvas is destroyed.
        std::unique_ptr<gpu::Submission> submission;
    };

    /// The first free one, with a canvas for that frame.
    Slot& free_slot(const Camera& camera, const Look& look);
    /// Otherwise compute leaves the finished picture.
    bool needs_pass(const Look& look) const;

    OwnedBackend owned_;
    DepthKind depth_kind_;
    Renderer renderer_;
    BasicView view_;
    // The pending ones first, oldest first. They are destroyed before the view.
    std::array<Slot, BasicOffscreen::max_pending_frames> slots_;
    double creating_ms_ = 0;
    int pending_count_ = 0;
    std::uint64_t finished_frame_ = 0;
};

}  // namespace talus::render
