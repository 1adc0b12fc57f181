#pragma once

#include <array>

#include "memory.hpp"
#include "scene.hpp"
#include "talus/vulkan/renderer.hpp"

namespace host {

/// Three frames in flight. Where a game has a swapchain, each has a buffer for both views side by side.
class Frames {
public:
    static constexpr int in_flight = 3;

    Frames(Gpu& gpu, Arena& arena);
    Frames(const Frames&) = delete;
    Frames& operator=(const Frames&) = delete;
    ~Frames() { vkQueueWaitIdle(gpu_.queue()); }

    /// Waits until at most two frames are in flight, and starts to record the next.
    VkCommandBuffer begin();
    /// Of the frame that is being recorded.
    talus::Frame numbers() const { return numbers_; }
    void show(VkImage picture, int view) const;
    void submit() const;

    /// Waits for one of the last three frames.
    talus::Picture picture_of(int frame) const;

private:
    struct Slot {
        VkCommandBuffer commands;
        VkFence done;
        VkBuffer pixels;
        std::unique_ptr<talus::vulkan::Allocation> memory;
    };

    const Slot& current() const { return slots_[numbers_.current % in_flight]; }

    const Gpu& gpu_;
    std::array<Slot, in_flight> slots_{};
    talus::Frame numbers_{0, 0};
};

}  // namespace host
