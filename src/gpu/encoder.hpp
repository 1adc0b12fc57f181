#pragma once

// The commands of a graphics API. Passes do not call these themselves, but go through a `CommandList`.

#include <variant>

#include <glm/vec3.hpp>

#include "gpu/pipeline.hpp"
#include "gpu/resources.hpp"

namespace talus::gpu {

/// A VkCommandBuffer or an ID3D12GraphicsCommandList.
using NativeCommands = void*;

/// The ways to use a resource, a bit each.
using Access = std::uint32_t;
namespace access {
inline constexpr Access copy_read = 1U << 0;
inline constexpr Access copy_write = 1U << 1;
inline constexpr Access arguments = 1U << 2;
inline constexpr Access indices = 1U << 3;
inline constexpr Access compute_read = 1U << 4;
inline constexpr Access compute_write = 1U << 5;
inline constexpr Access draw_read = 1U << 6;
inline constexpr Access color_target = 1U << 7;
inline constexpr Access depth_target = 1U << 8;
inline constexpr Access cpu_read = 1U << 9;
inline constexpr int kind_count = 10;

inline constexpr Access shader_read = compute_read | draw_read;
inline constexpr Access any_write = copy_write | compute_write | color_target | depth_target;
}  // namespace access

struct Use {
    Resource* resource;
    Access access;
};

/// What fills a slot. At first there is nothing.
using Binding = std::variant<std::monostate, Resource*, Sampler, HostTexture>;

/// A pipeline, and where the bindings of its slots start in a list.
struct BindingSet {
    const Pipeline* pipeline;
    std::size_t first_binding;
};

struct SlotInSet {
    std::size_t set;
    std::size_t slot;
};

/// A pass starts its targets afresh.
struct PassTargets {
    Texture* color = nullptr;
    Texture* depth = nullptr;
    Texture* resolved = nullptr;  ///< It gets the mean of the samples of `color`.
    bool clears = true;           ///< To zero. On some cards that costs as much as drawing every pixel.
};

struct Area {
    glm::ivec2 size_px;
    glm::ivec2 corner_px{0, 0};
};

/// Shaders count vertices and instances from 0, since the APIs disagree on any other start.
struct Draw {
    std::uint32_t vertex_count;
    std::uint32_t instance_count = 1;
    Buffer* indices = nullptr;  ///< Of 16 bits, if the draw has any.
    std::uint32_t first_index = 0;
};

/// The arguments of a draw or a dispatch, in a buffer.
struct Indirect {
    Buffer* buffer;
    std::size_t offset_bytes;
    Buffer* indices = nullptr;
};

struct BufferCopy {
    Buffer* from;
    std::size_t from_bytes;
    Buffer* to;
    std::size_t to_bytes;
    std::size_t size_bytes;
};

/// Records into the API's command buffers, and keeps the descriptors and timestamps that those refer to. So
/// it must outlive their execution. Only `write_descriptors` can fail.
class Encoder {
public:
    static constexpr int max_timestamps = 32;

    Encoder() = default;
    Encoder(const Encoder&) = delete;
    Encoder& operator=(const Encoder&) = delete;
    virtual ~Encoder() = default;

    /// Replaces the sets that `bind` chooses from. No command that uses the old ones may be unfinished.
    virtual void write_descriptors(std::span<const BindingSet> sets, std::span<const Binding> bindings) = 0;
    /// The same for one texture in them. The pipeline is that set's.
    virtual void rewrite_descriptor(const Pipeline& pipeline, SlotInSet place, const Binding& binding) = 0;

    /// The calls below then record there. They assume nothing of what is bound.
    virtual void record_into(NativeCommands commands) = 0;

    /// Outside any pass: the barriers after which the next commands can use these resources so.
    virtual void synchronise(std::span<const Use> uses) = 0;
    /// Says that reads which were synchronised earlier happen only now.
    virtual void note_reads(std::span<const Use> /*uses*/) {}

    virtual void copy(const BufferCopy& copy) = 0;
    virtual void copy(Buffer& from, Texture& to, const TextureRegion& region) = 0;
    virtual void copy(Texture& from, Buffer& to, const TextureRegion& region) = 0;
    /// Every layer, to the first layers of an array that is otherwise alike. Neither has mip levels.
    virtual void copy(Texture& from, Texture& to) = 0;
    /// From the start of a buffer, to the top left of a depth buffer.
    virtual void copy(Buffer& from, const HostTexture& to, const TextureRegion& region) = 0;
    /// These three count as copies, and are called only with `Capabilities::writes_inline`.
    virtual void write(Buffer& /*to*/, std::span<const std::byte> /*bytes*/) {}
    virtual void clear(Buffer& /*buffer*/, std::size_t /*size_bytes*/) {}
    virtual void clear(Texture& /*texture*/) {}

    virtual void begin_pass(const PassTargets& targets) = 0;
    /// The same for a colour and a depth, after the barriers that they need.
    void start_pass(const PassTargets& targets) {
        const std::array<Use, 3> uses{{{targets.depth, access::depth_target},
                                       {targets.color, access::color_target},
                                       {targets.resolved, access::color_target}}};
        synchronise(std::span(uses).first(targets.resolved ? 3 : 2));
        begin_pass(targets);
    }
    virtual void clear_depth(const Area& area, float depth) = 0;
    virtual void end_pass() = 0;
    /// With y up in clip space. It sets the scissor too.
    virtual void set_viewport(const Area& area) = 0;

    virtual void bind(const Pipeline& pipeline, std::size_t set) = 0;
    virtual void push(std::span<const std::byte> constants) = 0;
    virtual void dispatch(glm::uvec3 groups) = 0;
    virtual void dispatch(const Indirect& arguments) = 0;
    virtual void draw(const Draw& draw) = 0;
    virtual void draw(const Indirect& arguments) = 0;

    /// For RenderDoc and its like.
    virtual void begin_label(const char* /*name*/) {}
    virtual void end_label() {}

    /// These do nothing on a queue without timestamps. The first goes outside any pass.
    virtual void reset_timestamps() = 0;
    virtual void write_timestamp(int index) = 0;
    /// After the last timestamp of each recording. Returns how many, from the first, can then be read.
    virtual int finish_timestamps(int count, bool is_in_hosts_pass) = 0;
    /// Once they have run: the milliseconds from each timestamp to the next. False if the device is lost.
    virtual bool read_intervals(std::span<double> intervals_ms) = 0;
};

}  // namespace talus::gpu
