#pragma once

// What a `CommandList` writes down: each stands for a call of an `Encoder`.

#include "gpu/encoder.hpp"

namespace talus::gpu {

/// Among the bytes that a list keeps.
struct ByteRange {
    std::size_t offset_bytes;
    std::size_t size_bytes;
};

namespace command {

struct Synchronise {
    std::size_t first_use;
    std::size_t use_count;
};
struct CopyToTexture {
    Buffer* from;
    Texture* to;
    TextureRegion region;
};
struct CopyToHost {
    Buffer* from;
    HostTexture to;
    TextureRegion region;
};
struct CopyLayers {
    Texture* from;
    Texture* to;
};
struct Write {
    Buffer* to;
    ByteRange bytes;
};
struct ClearBuffer {
    Buffer* buffer;
    std::size_t size_bytes;
};
struct ClearTexture {
    Texture* texture;
};
struct ClearDepth {
    Area area;
};
struct SetViewport {
    Area area;
};
struct EndPass {};
struct Bind {
    std::size_t set;
};
struct Push {
    ByteRange constants;
};
struct Dispatch {
    glm::uvec3 groups;
};
struct DispatchIndirect {
    Indirect arguments;
};
struct DrawIndirect {
    Indirect arguments;
};

}  // namespace command

using Command =
    std::variant<command::Synchronise, BufferCopy, command::CopyToTexture, command::CopyLayers,
                 command::CopyToHost, command::Write, command::ClearBuffer, command::ClearTexture,
                 PassTargets, command::ClearDepth, command::SetViewport, command::EndPass, command::Bind,
                 command::Push, command::Dispatch, command::DispatchIndirect, Draw, command::DrawIndirect>;

}  // namespace talus::gpu
