#pragma once

#include "viewer/display/frames.hpp"

namespace talus::viewer {

/// The terrain's picture, kept apart from the window's. The panels can then be drawn again without the
/// terrain, and a screenshot has none of them.
class Backdrop {
public:
    static constexpr vk::Format depth_format = vk::Format::eD32Sfloat;

    /// The sRGB twin of a window's format: Talus writes linear colour, and a copy keeps the encoded bytes.
    static vk::Format color_format(vk::Format window_format);

    Backdrop(const Gpu& gpu, glm::ivec2 size_px, vk::Format window_format, vk::SampleCountFlagBits samples);

    glm::ivec2 size_px() const { return size_px_; }
    vk::SampleCountFlagBits samples() const { return samples_; }

    /// The pass that Talus draws in. It clears the picture.
    void begin_pass(vk::CommandBuffer commands) const;
    void end_pass(vk::CommandBuffer commands) const;

    /// Leaves the window's image in the layout for copies.
    void copy_to(vk::CommandBuffer commands, vk::Image window_image) const;
    Picture read(const Frames& frames) const;

private:
    struct Attachment {
        vk::UniqueDeviceMemory memory;
        vk::UniqueImage image;
        vk::UniqueImageView view;
    };

    Attachment create_attachment(vk::Format format, vk::ImageUsageFlags usage,
                                 vk::SampleCountFlagBits samples) const;
    vk::Extent3D extent() const { return {extent_of(size_px_).width, extent_of(size_px_).height, 1}; }

    Gpu gpu_;
    glm::ivec2 size_px_;
    vk::Format format_;
    vk::SampleCountFlagBits samples_;
    Attachment color_;
    Attachment depth_;
    Attachment color_samples_;  // Only with MSAA.
};

}  // namespace talus::viewer
