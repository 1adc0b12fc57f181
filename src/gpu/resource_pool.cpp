#include "gpu/resource_pool.hpp"

#include <algorithm>

namespace talus::gpu {

ResourcePool::Entry& ResourcePool::ask_for(std::string_view name) {
    const int id = device_.name_id(name);
    auto found = std::ranges::find(entries_, id, &Entry::name_id);
    if (found == entries_.end()) found = entries_.insert(found, {.name_id = id});
    found->last_asked = frame_;
    return *found;
}

Buffer& ResourcePool::buffer(std::string_view name, std::size_t size_bytes, BufferKind kind) {
    Entry& entry = ask_for(name);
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
    Entry& entry = ask_for(name);
    if (!entry.resource || *entry.resource->as_texture() != description) {
        entry.resource.reset();
        entry.resource = device_.create_texture(description);
    }
    return static_cast<Texture&>(*entry.resource);
}

void ResourcePool::age(std::uint64_t frame_count) {
    ++frame_;
    std::erase_if(entries_, [&](const Entry& entry) { return frame_ - entry.last_asked > frame_count; });
}

std::size_t ResourcePool::size_bytes() const {
    std::size_t sum = 0;
    for (const Entry& entry : entries_) sum += entry.resource ? entry.resource->size_bytes() : 0;
    return sum;
}

}  // namespace talus::gpu
