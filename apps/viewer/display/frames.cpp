#include "viewer/display/frames.hpp"

namespace talus::viewer {

Frames::Frames(const Gpu& gpu)
    : gpu_(gpu),
      pool_(gpu.device.createCommandPoolUnique({.flags = vk::CommandPoolCreateFlagBits::eResetCommandBuffer,
                                                .queueFamilyIndex = gpu.queue_family})) {
    for (Slot& slot : slots_)
        slot = {allocate_commands(),
                gpu.device.createFenceUnique({.flags = vk::FenceCreateFlagBits::eSignaled}),
                gpu.device.createSemaphoreUnique({})};
}

vk::UniqueCommandBuffer Frames::allocate_commands() const {
    return std::move(
        gpu_.device.allocateCommandBuffersUnique({.commandPool = *pool_, .commandBufferCount = 1})[0]);
}

Frame Frames::numbers() const {
    std::uint64_t finished = submitted_ > count ? submitted_ - count : 0;
    while (finished < submitted_ &&
           gpu_.device.getFenceStatus(*slot_of(finished + 1).finished) == vk::Result::eSuccess)
        ++finished;
    return {submitted_ + 1, finished};
}

vk::Semaphore Frames::wait_for_turn() {
    const Slot& slot = slot_of(submitted_ + 1);
    vk::resultCheck(gpu_.device.waitForFences(*slot.finished, VK_TRUE, UINT64_MAX), "vkWaitForFences");
    return *slot.acquired;
}

vk::CommandBuffer Frames::begin() {
    const vk::CommandBuffer commands = *slot_of(submitted_ + 1).commands;
    commands.begin({.flags = vk::CommandBufferUsageFlagBits::eOneTimeSubmit});
    return commands;
}

void Frames::submit(vk::Semaphore drawn) {
    const Slot& slot = slot_of(++submitted_);
    slot.commands->end();
    // The window's image is first touched by a copy.
    const vk::PipelineStageFlags first_use = vk::PipelineStageFlagBits::eTransfer;
    gpu_.device.resetFences(*slot.finished);
    gpu_.queue.submit(vk::SubmitInfo{.waitSemaphoreCount = 1,
                                     .pWaitSemaphores = &*slot.acquired,
                                     .pWaitDstStageMask = &first_use,
                                     .commandBufferCount = 1,
                                     .pCommandBuffers = &*slot.commands,
                                     .signalSemaphoreCount = 1,
                                     .pSignalSemaphores = &drawn},
                      *slot.finished);
}

void Frames::run_now(const std::function<void(vk::CommandBuffer)>& record) const {
    const vk::UniqueCommandBuffer commands = allocate_commands();
    commands->begin({.flags = vk::CommandBufferUsageFlagBits::eOneTimeSubmit});
    record(*commands);
    commands->end();
    gpu_.queue.submit(vk::SubmitInfo{.commandBufferCount = 1, .pCommandBuffers = &*commands});
    gpu_.queue.waitIdle();
}

}  // namespace talus::viewer
