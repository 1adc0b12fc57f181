#pragma once

#include "gpu/d3d12/system.hpp"
#include "gpu/device.hpp"

namespace talus::d3d12 {

/// A device and its direct queue, for drawing with no host.
class OwnDevice : public gpu::Queue {
public:
    explicit OwnDevice(const std::string& choice);

    const DeviceInfo& info() const { return open_.info; }
    ID3D12Device& get() const { return *open_.device; }
    ID3D12CommandQueue& queue() const { return *queue_; }
    HostDevice host() const;

    const std::string& device_name() const override { return info().name; }
    std::unique_ptr<gpu::Submission> create_submission() const override;

private:
    OpenDevice open_;
    Com<ID3D12CommandQueue> queue_;
};

/// A command list, and the fence that says when it has run.
class Submission final : public gpu::Submission {
public:
    explicit Submission(const OwnDevice& device);
    ~Submission() override;

    /// As `record`. It drops anything that was recorded and not submitted.
    Commands& begin();
    gpu::NativeCommands record() override { return &begin(); }
    void submit() override;
    void wait() override;

private:
    ID3D12CommandQueue& queue_;
    Com<ID3D12CommandAllocator> allocator_;
    Com<Commands> commands_;
    Com<ID3D12Fence> fence_;
    std::uint64_t submitted_ = 0;
    bool is_open_ = true;
    bool is_running_ = false;
};

}  // namespace talus::d3d12
