#pragma once

#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

namespace talus::gpu {

/// One allocation of the API's, which a back end's own class holds. It has a lock since a view, which may
/// hold a resource's last reference, can be destroyed on another thread than the renderer's.
class MemoryBlock {
public:
    explicit MemoryBlock(std::size_t size_bytes) : size_bytes_(size_bytes) {}
    MemoryBlock(const MemoryBlock&) = delete;
    MemoryBlock& operator=(const MemoryBlock&) = delete;
    virtual ~MemoryBlock() = default;

    std::size_t size_bytes() const { return size_bytes_; }
    /// The offset of a range that is now taken, if there was room.
    std::optional<std::size_t> take(std::size_t size_bytes, std::size_t alignment_bytes);
    void give_back(std::size_t offset_bytes);

private:
    std::size_t size_bytes_;
    std::mutex mutex_;
    std::map<std::size_t, std::size_t> taken_;  // From each range's start to its end.
};

/// A part of a block. A block lives for as long as any part of it does, even beyond its allocator.
class MemoryRange {
public:
    MemoryRange() = default;
    MemoryRange(std::shared_ptr<MemoryBlock> block, std::size_t offset_bytes)
        : block_(std::move(block)), offset_bytes_(offset_bytes) {}
    MemoryRange(MemoryRange&& other) noexcept = default;
    MemoryRange& operator=(MemoryRange&& other) noexcept {
        std::swap(block_, other.block_);
        std::swap(offset_bytes_, other.offset_bytes_);
        return *this;
    }
    ~MemoryRange() {
        if (block_) block_->give_back(offset_bytes_);
    }

    MemoryBlock& block() const { return *block_; }
    std::size_t offset_bytes() const { return offset_bytes_; }

private:
    std::shared_ptr<MemoryBlock> block_;
    std::size_t offset_bytes_ = 0;
};

/// Puts many resources into each of the API's allocations, which are slow, and of which a device may allow
/// only 4,096.
class BlockAllocator {
public:
    /// A new block is as large as all of its kind so far, within these.
    static constexpr std::size_t least_block_bytes = std::size_t{8} << 20;
    static constexpr std::size_t most_block_bytes = std::size_t{128} << 20;
    /// A resource of this size gets a block to itself, so that no small one keeps its memory from being
    /// freed.
    static constexpr std::size_t dedicated_bytes = std::size_t{32} << 20;

    using MakeBlock = std::function<std::shared_ptr<MemoryBlock>(std::size_t size_bytes)>;

    /// Only resources of one `kind`, which is any number of the back end's, share a block.
    MemoryRange allocate(std::uint32_t kind, std::size_t size_bytes, std::size_t alignment_bytes,
                         const MakeBlock& make_block);

private:
    std::map<std::uint32_t, std::vector<std::weak_ptr<MemoryBlock>>> blocks_;  // By kind, the oldest first.
};

}  // namespace talus::gpu
