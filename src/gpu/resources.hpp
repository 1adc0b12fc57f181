#pragma once

// Buffers, textures and samplers, as any graphics API has them.

#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include <glm/common.hpp>
#include <glm/vec2.hpp>

#include "core/alignment.hpp"

namespace talus::gpu {

enum class Format : std::uint8_t {
    undefined,
    r16_unorm,
    r32_float,
    r32_sint,
    r32_uint,
    rg16_float,
    rg32_float,
    rg32_uint,
    rgba8_srgb,
    rgba8_unorm,
    rgba16_float,
    rgba16_unorm,
    bgra8_srgb,
    bgra8_unorm,
    rgb10a2_unorm,
    rg11b10_float,
    bc3_srgb,
    bc3_unorm,
    depth24_stencil8,  ///< This and the next only in a host's images.
    depth32_stencil8,
    depth32_float,
};

inline constexpr std::size_t format_count = static_cast<std::size_t>(Format::depth32_float) + 1;

/// The format with the same bits that compute shaders can write.
constexpr Format without_srgb(Format format) {
    if (format == Format::rgba8_srgb) return Format::rgba8_unorm;
    return format == Format::bgra8_srgb ? Format::bgra8_unorm : format;
}

/// In texels: 4 for a compressed format, and otherwise 1.
constexpr int block_side(Format format) {
    return format == Format::bc3_srgb || format == Format::bc3_unorm ? 4 : 1;
}

/// The bytes of some texels of one format, with no padding. A compressed format has rows of 4x4 blocks.
struct Footprint {
    Footprint(Format format, glm::ivec2 size);

    std::size_t size_bytes() const { return row_bytes * rows; }

    std::size_t row_bytes;
    std::size_t rows;
};

enum class BufferKind : std::uint8_t {
    constants,
    storage,   ///< Shaders read and write it. It may also hold 16-bit indices, or indirect arguments.
    upload,    ///< The CPU writes it, and copies read it.
    readback,  ///< Copies write it, and the CPU reads it.
};

enum class TextureKind : std::uint8_t {
    sampled,  ///< Copies write it.
    storage,  ///< Compute shaders write it.
    target,   ///< Draws write it.
};

struct TextureDescription {
    glm::ivec2 size{1, 1};
    Format format{};
    TextureKind kind{};
    int array_layers = 0;  ///< 0 for a plain texture.
    int mip_levels = 1;
    int samples = 1;
    bool is_read_as_float = false;  ///< For `r32_uint`: by shaders that do not write it.

    bool operator==(const TextureDescription&) const = default;

    int layer_count() const { return array_layers > 0 ? array_layers : 1; }
    glm::ivec2 size_at(int mip_level) const { return glm::max(size >> mip_level, 1); }
};

/// It remembers how the commands recorded so far have used it, which is why those must run in that order. It
/// may outlive its `Device`, but not the API's own device.
class Resource : public std::enable_shared_from_this<Resource> {
public:
    Resource(const Resource&) = delete;
    Resource& operator=(const Resource&) = delete;
    virtual ~Resource() = default;

    std::size_t size_bytes() const { return size_bytes_; }
    /// Null for a buffer.
    virtual const TextureDescription* as_texture() const { return nullptr; }

    /// The first `CommandList` that uses it uploads these. A texture's run layer by layer, and within a layer
    /// from the finest mip level.
    std::vector<std::byte> initial_contents;

protected:
    Resource() = default;

    std::size_t size_bytes_ = 0;

private:
    friend class CommandList;

    // Serial numbers of the device's, with which a list finds what it has seen without a search.
    std::uint64_t identity_ = 0;
    std::uint64_t last_list_ = 0;
    std::uint64_t last_step_ = 0;
    std::size_t place_in_step_ = 0;
};

class Buffer : public Resource {
public:
    /// Of an upload buffer, or of a readback buffer whose commands have finished.
    virtual std::byte* bytes() = 0;
    BufferKind kind() const { return kind_; }

protected:
    explicit Buffer(BufferKind kind) : kind_(kind) {}

private:
    BufferKind kind_;
};

class Texture : public Resource {
public:
    const TextureDescription& description() const { return description_; }
    const TextureDescription* as_texture() const final { return &description_; }

protected:
    explicit Texture(const TextureDescription& description) : description_(description) {}

private:
    TextureDescription description_;
};

/// A rectangle of a texture, and where it lies in a buffer.
struct TextureRegion {
    std::size_t offset_bytes = 0;
    std::size_t row_bytes = 0;
    glm::ivec2 size{0, 0};
    glm::ivec2 first{0, 0};
    int layer = 0;
    int mip_level = 0;
};

enum class Wrap : std::uint8_t { repeat, clamp, mirror };

enum class Filter : std::uint8_t {
    bilinear,
    anisotropic,  ///< Trilinear on a CPU, where it would cost several times all the rest of shading.
    pixelated,    ///< The nearest texel when magnified, and otherwise trilinear.
};

struct Sampler {
    static constexpr std::size_t kind_count = 27;
    static constexpr int max_anisotropy = 8;

    Filter filter = Filter::bilinear;
    Wrap along_u = Wrap::clamp;
    Wrap along_v = Wrap::clamp;

    static Sampler at(std::size_t index) {
        return {static_cast<Filter>(index / 9), static_cast<Wrap>(index / 3 % 3),
                static_cast<Wrap>(index % 3)};
    }
    /// Below `kind_count`.
    std::size_t index() const {
        return static_cast<std::size_t>(filter) * 9 + static_cast<std::size_t>(along_u) * 3 +
               static_cast<std::size_t>(along_v);
    }
};

/// What the host owns, and itself keeps ready: a 2D array that shaders read, a 2D image that they write, or a
/// depth buffer that a copy writes. It is a VkImageView (for a copy, a VkImage), or an ID3D12Resource.
struct HostTexture {
    void* handle = nullptr;
    std::uint32_t layout = 0;  ///< The VkImageLayout of one that is read.
    Format format{};           ///< Of one that is written.
};

}  // namespace talus::gpu
