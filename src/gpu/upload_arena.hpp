#pragma once

#include <algorithm>
#include <functional>
#include <utility>

#include "gpu/device.hpp"

namespace talus::gpu {

/// Room in an upload buffer.
struct Staged {
    Buffer* buffer;
    std::size_t offset_bytes;
    std::byte* bytes;
};

/// The upload buffers of one frame in flight, filled from the front.
class UploadArena {
public:
    explicit UploadArena(Device& device) : device_(device) {}

    /// Aligned as a texture's region must be.
    Staged take(std::size_t size_bytes) {
        size_bytes = aligned(size_bytes, device_.capabilities().offset_alignment_bytes);
        taken_bytes_ += size_bytes;
        while (current_ < buffers_.size() && used_bytes_ + size_bytes > buffers_[current_]->size_bytes()) {
            ++current_;
            used_bytes_ = 0;
        }
        if (current_ == buffers_.size())
            buffers_.push_back(device_.create_buffer(size_bytes + spare_bytes, BufferKind::upload));
        Buffer& buffer = *buffers_[current_];
        used_bytes_ += size_bytes;
        return {&buffer, used_bytes_ - size_bytes, buffer.bytes() + used_bytes_ - size_bytes};
    }

    /// Once the GPU has read it all.
    void reset() {
        if (taken_bytes_ == 0) return;
        // A first frame or a jump can stage hundreds of megabytes, which are not worth keeping. What two
        // frames in a row have needed is, and a large buffer serves small pieces too.
        const std::size_t steady_bytes = std::min(taken_bytes_, last_taken_bytes_);
        const std::size_t max_kept_bytes = always_kept_bytes + 2 * steady_bytes;
        last_taken_bytes_ = std::exchange(taken_bytes_, 0);
        std::ranges::sort(buffers_, std::greater(), [](const auto& buffer) { return buffer->size_bytes(); });
        std::size_t kept_bytes = 0;
        std::erase_if(buffers_, [&](const std::shared_ptr<Buffer>& buffer) {
            const bool is_kept = kept_bytes + buffer->size_bytes() <= max_kept_bytes;
            if (is_kept) kept_bytes += buffer->size_bytes();
            return !is_kept;
        });
        current_ = 0;
        used_bytes_ = 0;
    }

private:
    static constexpr std::size_t spare_bytes = std::size_t{4} << 20;
    static constexpr std::size_t always_kept_bytes = std::size_t{24} << 20;

    Device& device_;
    std::vector<std::shared_ptr<Buffer>> buffers_;
    std::size_t current_ = 0;
    std::size_t used_bytes_ = 0;  // Of the current buffer.
    std::size_t taken_bytes_ = 0;
    std::size_t last_taken_bytes_ = 0;
};

}  // namespace talus::gpu
