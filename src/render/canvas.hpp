#pragma once

#include "core/jobs.hpp"
#include "render/frame_context.hpp"

namespace talus::render {

/// The colour and depth attachments that a host would bring, and the means to read them back, or else the
/// images that compute has filled in their place.
class Canvas {
public:
    /// With room to read back the images that `settings` ask for.
    Canvas(gpu::Device& device, glm::ivec2 size_px, const RenderSettings& settings = {},
           bool has_attachments = true);

    static gpu::Attachments attachments(const gpu::Device& device, int samples = 1);
    bool suits(glm::ivec2 size_px, const RenderSettings& settings, bool has_attachments) const;

    gpu::PassTargets targets() const;

    /// It clears both to zero.
    void begin_pass(gpu::NativeCommands commands) const;
    void clear_depth(float depth) const { encoder_->clear_depth({size_px_}, depth); }
    void end_pass() const { encoder_->end_pass(); }
    /// After `end_pass`.
    void record_readback(const ViewImages& images = {}) const;
    /// After a frame that has not begun the pass here.
    void record_readback(gpu::NativeCommands commands, const ViewImages& images) const;

    /// For before a frame is taken, so that it is not lost for want of memory.
    void reserve(Picture& picture) const;
    /// Once the readback has finished. The camera is the one that drew.
    void read(const Camera& camera, DepthKind kind, Picture& picture, const Jobs& jobs = Jobs()) const;

private:
    /// A picture on its way to the CPU.
    struct Readback {
        std::shared_ptr<gpu::Buffer> buffer;  // Null if it is not wanted.
        std::size_t row_bytes = 0;
    };
    struct Rows;

    std::size_t pixel_count() const { return static_cast<std::size_t>(size_px_.x) * size_px_.y; }

    glm::ivec2 size_px_;
    std::unique_ptr<gpu::Encoder> encoder_;
    std::shared_ptr<gpu::Texture> color_;
    std::shared_ptr<gpu::Texture> color_samples_;  // With MSAA: what is drawn to, and then resolved.
    std::shared_ptr<gpu::Texture> depth_;
    Readback read_color_, read_depth_, read_albedo_, read_normals_, read_motion_;
};

}  // namespace talus::render
