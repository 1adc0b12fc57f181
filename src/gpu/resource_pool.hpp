#pragma once

#include "gpu/device.hpp"

namespace talus::gpu {

/// Buffers and textures by name, each made when it is first asked for and again when it no longer suits. A
/// `CommandList` holds on to the old one for as long as it needs it.
class ResourcePool {
public:
    explicit ResourcePool(Device& device) : device_(device) {}

    /// Of at least that size.
    Buffer& buffer(std::string_view name, std::size_t size_bytes, BufferKind kind = BufferKind::storage);
    Texture& texture(std::string_view name, const TextureDescription& description);

    /// Counts a frame, and lets go of what the last `frame_count` of them did not ask for.
    void age(std::uint64_t frame_count);
    std::size_t size_bytes() const;

private:
    struct Entry {
        std::shared_ptr<Resource> resource;
        std::uint64_t last_asked = 0;
        int name_id = 0;
    };

    Entry& ask_for(std::string_view name);

    Device& device_;
    std::vector<Entry> entries_;
    std::uint64_t frame_ = 0;
};

}  // namespace talus::gpu
