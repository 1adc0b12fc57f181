#include "gpu/block_allocator.hpp"

#include <algorithm>

#include "core/alignment.hpp"

namespace talus::gpu {

std::optional<std::size_t> MemoryBlock::take(std::size_t size_bytes, std::size_t alignment_bytes) {
    const std::scoped_lock lock(mutex_);
    // From the end, where a block that is still filling has its room.
    std::size_t gap_end = size_bytes_;
    for (auto before = taken_.rbegin();; gap_end = before++->first) {
        const std::size_t offset = before == taken_.rend() ? 0 : aligned(before->second, alignment_bytes);
        if (offset + size_bytes <= gap_end) return taken_.emplace(offset, offset + size_bytes).first->first;
        if (before == taken_.rend()) return std::nullopt;
    }
}

void MemoryBlock::give_back(std::size_t offset_bytes) {
    const std::scoped_lock lock(mutex_);
    taken_.erase(offset_bytes);
}

MemoryRange BlockAllocator::allocate(std::uint32_t kind, std::size_t size_bytes, std::size_t alignment_bytes,
                                     const MakeBlock& make_block) {
    if (size_bytes >= dedicated_bytes) return {make_block(size_bytes), 0};
    std::vector<std::weak_ptr<MemoryBlock>>& blocks = blocks_[kind];
    std::erase_if(blocks, [](const std::weak_ptr<MemoryBlock>& known) { return known.expired(); });
    std::size_t held_bytes = 0;
    for (const std::weak_ptr<MemoryBlock>& known : blocks) {
        std::shared_ptr<MemoryBlock> block = known.lock();
        if (!block) continue;
        if (const auto offset_bytes = block->take(size_bytes, alignment_bytes))
            return {std::move(block), *offset_bytes};
        held_bytes += block->size_bytes();
    }
    std::shared_ptr<MemoryBlock> block =
        make_block(std::max(size_bytes, std::clamp(held_bytes, least_block_bytes, most_block_bytes)));
    blocks.push_back(block);
    block->take(size_bytes, alignment_bytes);
    return {std::move(block), 0};
}

}  // namespace talus::gpu
