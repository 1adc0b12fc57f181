#include "gpu/resource_pool.hpp"

#include <algorithm>

namespace talus::gpu {

Buffer& ResourcePool::buffer(std::string_view name, std::size_t size_bytes, BufferKind kind) {
    Entry& entry = entries_[name];
    entry.last_asked = frame_;
    if (!entry.resource || entry.resource->size_bytes() < size_bytes) {
        // One that has grown may grow again.
        if (entry.resource)
            size_bytes =
                std::min(aligned(size_bytes + size_bytes / 4, 16), device_.capabilities().max_buffer_bytes);
        entry.resource.reset();
        entry.resource = device_.create_buffer(size_bytes, kind);
    }
    return static_cast<Buffer&>(*entry.resource);
}

Texture& ResourcePool::texture(std::string_view name, const TextureDescription& description) {
    Entry& entry = entries_[name];
    entry.last_asked = frame_;
    if (!entry.resource || *entry.resource->as_texture() != description) {
        entry.resource.reset();
        entry.resource = device_.create_texture(description);
    }
    return static_cast<Texture&>(*entry.resource);
}

void ResourcePool::age(std::uint64_t frame_count) {
    ++frame_;
    std::erase_if(entries_,
                  [&](const auto& named) { return frame_ - named.second.last_asked > frame_count; });
}

std::size_t ResourcePool::size_bytes() const {
    std::size_t sum = 0;
    for (const auto& [name, entry] : entries_) sum += entry.resource ? entry.resource->size_bytes() : 0;
    return sum;
}

}  // namespace talus::gpu
