#pragma once

// All that a back end gives. It knows nothing of what is drawn.

#include <string>
#include <utility>

#include "core/jobs.hpp"
#include "gpu/encoder.hpp"

namespace talus::gpu {

enum class DeviceKind : std::uint8_t { discrete, software, other };

struct Capabilities {
    DeviceKind kind = DeviceKind::other;
    bool has_tessellation = true;
    bool has_wireframe = true;
    bool has_block_compression = true;
    bool filters_16_bit_unorm = true;
    bool has_timestamps = false;
    bool specialises = false;    ///< Specialisation constants drop the code that they rule out.
    bool writes_inline = false;  ///< Small writes and clears need no upload buffer.
    bool copies_depth_beside_stencil = false;
    bool compiles_in_parallel = false;
    int subpixel_bits = 8;  ///< To which its rasteriser rounds vertices.
    int max_texture_side = 0;
    int max_array_layers = 0;
    std::size_t max_buffer_bytes = 0;
    /// Of a texture's region in a buffer.
    std::size_t offset_alignment_bytes = 0;
    std::size_t row_alignment_bytes = 0;
};

/// Use it from one thread at a time. Its functions fail with a message that names the cause.
class Device {
public:
    Device(const Device&) = delete;
    Device& operator=(const Device&) = delete;
    virtual ~Device() = default;

    const Capabilities& capabilities() const { return capabilities_; }

    virtual std::shared_ptr<Buffer> create_buffer(std::size_t size_bytes, BufferKind kind) = 0;
    virtual std::shared_ptr<Texture> create_texture(const TextureDescription& description) = 0;
    virtual std::unique_ptr<Encoder> create_encoder() = 0;

    /// Made when it is first asked for, and kept. It has its slots at once, but is compiled later.
    const Pipeline& pipeline(const PipelineDescription& description);
    /// All that have been asked for since the last call: side by side, if it is given jobs. On failure they
    /// are all dropped.
    void compile_pipelines(const Jobs* jobs);
    /// The time that those two have spent on making pipelines.
    double pipeline_ms() const { return pipeline_ms_; }
    /// What lets a later device make the same pipelines sooner.
    virtual std::vector<std::byte> save_pipeline_cache() const = 0;

    virtual std::uint32_t native_format(Format format) const = 0;
    /// Undefined for one that has no name here.
    Format format_of(std::uint32_t native) const;
    /// Whether compute shaders can write that.
    virtual bool stores(Format format) const = 0;
    /// Fails if the API can tell that a picture of that size cannot be written there. `name` is for the
    /// message.
    virtual void check_written(const HostTexture& /*texture*/, glm::ivec2 /*size*/,
                               const char* /*name*/) const {}
    /// Fail unless the device can draw into those, record into that, or have a texture so large.
    virtual void check_attachments(const Attachments& attachments) const = 0;
    virtual void check_commands(NativeCommands commands) const = 0;
    void check_texture_size(glm::ivec2 size) const;

    /// The same small number for the same name of a slot.
    int name_id(std::string_view name);
    std::size_t name_count() const { return name_ids_.size(); }
    /// Never the same twice, and never 0.
    std::uint64_t next_serial() { return ++last_serial_; }

protected:
    Device() = default;

    /// With its slots, but for their `name_id`.
    virtual std::unique_ptr<Pipeline> create_pipeline(const PipelineDescription& description) = 0;

    std::span<const std::unique_ptr<Pipeline>> pipelines() const { return pipelines_; }
    std::span<const std::unique_ptr<Pipeline>> compiled_pipelines() const {
        return pipelines().first(compiled_count_);
    }

    Capabilities capabilities_;

private:
    std::vector<std::unique_ptr<Pipeline>> pipelines_;
    std::size_t compiled_count_ = 0;
    double pipeline_ms_ = 0;
    // A frame makes about a hundred searches, with cold caches, so what they compare lies together.
    std::vector<const std::uint32_t*> first_shaders_;    // Of each pipeline.
    std::vector<std::pair<std::size_t, int>> name_ids_;  // By a 64-bit hash of the name, in order.
    std::uint64_t last_serial_ = 0;
};

/// A storage buffer that starts with these bytes.
std::shared_ptr<Buffer> create_filled_buffer(Device& device, std::span<const std::byte> bytes);

/// A command buffer with a fence, for where no host submits. It waits for the GPU before it is destroyed.
class Submission {
public:
    Submission() = default;
    Submission(const Submission&) = delete;
    Submission& operator=(const Submission&) = delete;
    virtual ~Submission() = default;

    /// Waits for the last submission, and starts recording afresh.
    virtual NativeCommands record() = 0;
    virtual void submit() = 0;
    virtual void wait() = 0;
};

/// The API's own device and one queue of it, for where no host brings them.
class Queue {
public:
    Queue() = default;
    Queue(const Queue&) = delete;
    Queue& operator=(const Queue&) = delete;
    virtual ~Queue() = default;

    virtual const std::string& device_name() const = 0;
    virtual std::unique_ptr<Submission> create_submission() const = 0;
};

/// Whether a user's choice is a device's index, or a part of its name in either case.
bool names_device(const std::string& choice, int index, const std::string& name);

}  // namespace talus::gpu
