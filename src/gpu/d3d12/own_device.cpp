#include "gpu/d3d12/own_device.hpp"

#include <algorithm>
#include <utility>

#include "core/failure.hpp"

namespace talus::d3d12 {

std::size_t choose_adapter(const std::vector<Adapter>& adapters, const std::string& choice) {
    if (adapters.empty()) fail("there is no device for Direct3D 12; install a graphics driver");
    if (choice.empty()) return std::ranges::max_element(adapters, {}, &Adapter::rank) - adapters.begin();
    std::string names;
    for (int index = 0; index < std::ssize(adapters); ++index) {
        const std::string& name = adapters[index].info.name;
        if (gpu::names_device(choice, index, name)) return index;
        names += fmt::format("{}{} '{}'", names.empty() ? "" : ", ", index, name);
    }
    fail("no Direct3D 12 device matches '{}'; choose from {}", choice, names);
}

OwnDevice::OwnDevice(const std::string& choice) : open_(open_device(choice)) {
    const D3D12_COMMAND_QUEUE_DESC direct{D3D12_COMMAND_LIST_TYPE_DIRECT};
    queue_ = create<ID3D12CommandQueue>("create a queue", [&](const IID& id, void** made) {
        return get().CreateCommandQueue(&direct, id, made);
    });
}

HostDevice OwnDevice::host() const {
    UINT64 ticks_per_s = 0;
    return {&get(), SUCCEEDED(queue_->GetTimestampFrequency(&ticks_per_s)) ? ticks_per_s : 0,
            info().is_software};
}

std::unique_ptr<gpu::Submission> OwnDevice::create_submission() const {
    return std::make_unique<Submission>(*this);
}

Submission::Submission(const OwnDevice& device)
    : queue_(device.queue()),
      allocator_(create<ID3D12CommandAllocator>("create a command allocator",
                                                [&](const IID& id, void** made) {
                                                    return device.get().CreateCommandAllocator(
                                                        D3D12_COMMAND_LIST_TYPE_DIRECT, id, made);
                                                })),
      commands_(create<Commands>("create a command list",
                                 [&](const IID& id, void** made) {
                                     return device.get().CreateCommandList(0, D3D12_COMMAND_LIST_TYPE_DIRECT,
                                                                           allocator_.get(), nullptr, id,
                                                                           made);
                                 })),
      fence_(create<ID3D12Fence>("create a fence", [&](const IID& id, void** made) {
          return device.get().CreateFence(0, D3D12_FENCE_FLAG_NONE, id, made);
      })) {}

Submission::~Submission() {
    // A device that is lost uses nothing any more.
    std::ignore = guarded([&] { wait(); });
}

Commands& Submission::begin() {
    wait();
    if (std::exchange(is_open_, false)) check(commands_->Close(), "end a command list");
    check(allocator_->Reset(), "reset a command allocator");
    check(commands_->Reset(allocator_.get(), nullptr), "begin a command list");
    is_open_ = true;
    return *commands_;
}

void Submission::submit() {
    is_open_ = false;
    check(commands_->Close(), "end a command list");
    ID3D12CommandList* list = commands_.get();
    queue_.ExecuteCommandLists(1, &list);
    check(queue_.Signal(fence_.get(), ++submitted_), "submit a frame");
    is_running_ = true;
}

void Submission::wait() {
    if (std::exchange(is_running_, false)) wait_for(queue_, *fence_, submitted_);
}

}  // namespace talus::d3d12
