#pragma once

#include <array>
#include <functional>

#include "talus/vulkan/renderer.hpp"
#include "viewer/display/gpu.hpp"

namespace talus::viewer {

/// The frames in flight: the CPU records one while the GPU draws the one before.
class Frames {
public:
    static constexpr std::uint32_t count = 2;

    explicit Frames(const Gpu& gpu);

    /// The frame to be recorded next, and the last that the GPU has finished.
    Frame numbers() const;

    /// Waits until the next frame's command buffer is free. Gives the semaphore for acquiring its image.
    vk::Semaphore wait_for_turn();
    vk::CommandBuffer begin();
    void submit(vk::Semaphore drawn);

    /// Outside any frame: records, submits and waits.
    void run_now(const std::function<void(vk::CommandBuffer)>& record) const;

private:
    struct Slot {
        vk::UniqueCommandBuffer commands;
        vk::UniqueFence finished;
        vk::UniqueSemaphore acquired;
    };

    const Slot& slot_of(std::uint64_t frame) const { return slots_[frame % count]; }
    vk::UniqueCommandBuffer allocate_commands() const;

    Gpu gpu_;
    vk::UniqueCommandPool pool_;
    std::array<Slot, count> slots_;
    std::uint64_t submitted_ = 0;
};

}  // namespace talus::viewer
